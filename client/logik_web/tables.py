"""What the browser client takes from the Python definitions, so that it is written only once."""

import msgspec

from logik_protocol import rulebook, settings, text
from logik_protocol.colours import COLOURS
from logik_protocol.pegs import count_codes
from logik_protocol.variants import VARIANTS, Rules


def tables_json() -> bytes:
    return msgspec.json.encode(
        {
            "variants": {name: _variant(rules) for name, rules in VARIANTS.items()},
            "colours": [{"key": each.key, "marker": each.english_marker, "name": each.id} for each in COLOURS],
            "clock": settings.DEFAULT_CLOCK,
            "most": {
                "rows": settings.MAX_ROWS,
                "rounds": settings.MAX_ROUNDS,
                "clock": settings.MAX_CLOCK,
                "chat": text.MAX_CHAT,
                "name": text.MAX_NAME,
            },
            "rulebook": {
                "aim": rulebook.AIM,
                "black": rulebook.BLACK,
                "white": rulebook.WHITE,
                "hintOrder": rulebook.HINT_ORDER,
                "blackLegend": rulebook.BLACK_LEGEND,
                "whiteLegend": rulebook.WHITE_LEGEND,
                "modes": rulebook.MODES,
                "scorings": rulebook.SCORINGS,
            },
        }
    )


def _variant(rules: Rules) -> dict[str, object]:
    phrases = [
        {"message": str(phrase), "key": phrase.key, "parameters": phrase.parameters}
        for phrase in rulebook.code_rules(rules)
    ]
    return {"rules": rules, "codes": count_codes(rules), "codeRules": phrases}
