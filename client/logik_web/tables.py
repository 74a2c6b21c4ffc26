"""What the browser client takes from the Python definitions, so that it is written only once."""

import msgspec

from logik_protocol import settings, text
from logik_protocol.colours import COLOURS
from logik_protocol.concepts import Level, Mode, Scoring
from logik_protocol.pegs import count_codes
from logik_protocol.variants import VARIANTS


def tables_json() -> bytes:
    return msgspec.json.encode(
        {
            "variants": {name: {"rules": rules, "codes": count_codes(rules)} for name, rules in VARIANTS.items()},
            "colours": [{"key": each.key, "marker": each.english_marker, "name": each.id} for each in COLOURS],
            "modes": list(Mode),
            "scorings": list(Scoring),
            "levels": list(Level),
            "clock": settings.DEFAULT_CLOCK,
            "most": {
                "rows": settings.MAX_ROWS,
                "rounds": settings.MAX_ROUNDS,
                "clock": settings.MAX_CLOCK,
                "chat": text.MAX_CHAT,
            },
        }
    )
