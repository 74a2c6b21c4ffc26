"""Words that a player may type in their own language. They are turned into English, which is then read as usual."""

import re
from collections.abc import Mapping

from logik_protocol.notation import unaccented
from logik_protocol.translation import pgettext
from logik_protocol.words import Word


def anglicised(typed: str, spellings: Mapping[str, str]) -> str:
    """`spellings` has, for each English word, those that mean the same, with commas between them."""
    english = {unaccented(own): word for word, listed in spellings.items() for own in listed.split(",")}
    choices = "|".join(map(re.escape, sorted(english, key=len, reverse=True)))
    return re.sub(rf"(?<![^\W\d])({choices})(?![^\W\d])", lambda found: english[found[0]], unaccented(typed))


def begins_yes(typed: str) -> bool:
    """In the player's language, or in English."""
    words = Word.YES.shown, Word.YES.value
    return bool(typed.strip()) and any(unaccented(word).startswith(unaccented(typed)) for word in words)


def yes_and_no_keys() -> tuple[str, str]:
    return Word.YES.shown[0], pgettext("typed word", "no")[0]


def units_of_time() -> dict[str, str]:
    return {
        # Translators: each of these lists what a player may type, with commas between.
        "w": pgettext("spellings", "w, week, weeks"),
        "d": pgettext("spellings", "d, day, days"),
        "h": pgettext("spellings", "h, hour, hours"),
        "m": pgettext("spellings", "m, min, minute, minutes"),
        "s": pgettext("spellings", "s, sec, second, seconds"),
    }
