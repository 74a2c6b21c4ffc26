"""What the browser client takes from the Python definitions, so that it is written only once."""

import msgspec

from logik_protocol import analysis_words, endings, languages, lesson, rulebook, settings, text, titles, words
from logik_protocol.colours import COLOURS, Colour
from logik_protocol.concepts import LEVEL_BY_TAG, LEVEL_BY_WORD, REASON_OF
from logik_protocol.messages import tournaments
from logik_protocol.notation import AZERTY_DIGITS
from logik_protocol.pegs import count_codes
from logik_protocol.translation import Phrase
from logik_protocol.variants import VARIANTS, Rules
from logik_web.reply_kinds import REPLY_KINDS
from logik_web.shapes import PUSH_KINDS, shapes


def tables_json() -> bytes:
    return msgspec.json.encode(
        {
            "variants": {name: _variant(name, rules) for name, rules in VARIANTS.items()},
            "languages": {code: languages.own_name(code) for code in languages.available()},
            "colours": [_colour(each) for each in COLOURS],
            "clock": settings.DEFAULT_CLOCK,
            "reasonOf": REASON_OF,
            "levelByTag": LEVEL_BY_TAG,
            "levelByWord": LEVEL_BY_WORD,
            "endings": {
                "verdicts": endings.VERDICTS,
                "causes": endings.CAUSES,
                "briefVerdicts": endings.BRIEF_VERDICTS,
                "briefCauses": endings.BRIEF_CAUSES,
                "early": endings.EARLY_ENDS,
            },
            "pause": tournaments.DEFAULT_PAUSE,
            "most": {
                "rows": settings.MAX_ROWS,
                "rounds": settings.MAX_ROUNDS,
                "clock": settings.MAX_CLOCK,
                "chat": text.MAX_CHAT,
                "name": text.MAX_NAME,
                "entrants": tournaments.MAX_PLAYERS,
                "cycles": tournaments.MAX_CYCLES,
                "swissRounds": tournaments.MAX_SWISS_ROUNDS,
                "tournamentName": text.MAX_TOURNAMENT_NAME,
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
            "titles": {
                "tagline": titles.TAGLINE,
                "modes": titles.MODE_TITLES,
                "summaries": titles.MODE_SUMMARIES,
                "scorings": titles.SCORING_TITLES,
                "levels": titles.LEVEL_TITLES,
                "formats": titles.FORMAT_TITLES,
                "attendances": titles.ATTENDANCE_TITLES,
            },
            "lesson": {
                "variant": lesson.VARIANT,
                "tips": lesson.TIPS,
                "cracked": lesson.CRACKED,
                "notCracked": lesson.NOT_CRACKED,
                "finished": lesson.FINISHED,
                "example": _example(VARIANTS["mastermind"]),
            },
            "words": {
                "board": words.BOARD_WORDS,
                "otherSpellings": words.OTHER_SPELLINGS,
                "functionKeys": words.FUNCTION_KEYS,
                "keys": words.BOARD_KEYS,
                "keyNames": words.KEY_NAMES,
            },
            "azertyDigits": AZERTY_DIGITS,
            "analysis": {"whys": analysis_words.WHYS, "remarks": analysis_words.REMARKS},
            "shapes": shapes(),
            "pushKinds": PUSH_KINDS,
            "replyKinds": REPLY_KINDS,
        }
    )


def _colour(colour: Colour) -> dict[str, object]:
    return {
        "key": colour.key,
        "marker": colour.english_marker,
        "name": colour.id,
        "otherNames": colour.other_names.split(),
    }


def _variant(name: str, rules: Rules) -> dict[str, object]:
    return {
        "rules": rules,
        "codes": count_codes(rules),
        "codeRules": [_phrase(each) for each in rulebook.code_rules(rules)],
        **titles.VARIANT_TITLES[name]._asdict(),
        "board": _phrase(titles.board_in_brief(rules)),
    }


def _example(rules: Rules) -> dict[str, object]:
    guesses = [{"guess": each.guess, "reason": _phrase(each.reason)} for each in lesson.examples(rules)]
    return {"code": lesson.example_code(rules), "guesses": guesses}


def _phrase(phrase: Phrase) -> dict[str, object]:
    return {"message": str(phrase), "key": phrase.key, "parameters": phrase.parameters}
