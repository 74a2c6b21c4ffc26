"""Keeps what people write as text: nothing in it may drive a terminal or reorder a line."""

import re
import unicodedata

from logik_protocol.errors import Refusal
from logik_protocol.translation import _

MAX_NAME = 32
MAX_TOURNAMENT_NAME = 64
MAX_CHAT = 200

_JOINERS = "\u200c\u200d"  # part of Persian spelling and of many emoji
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# The flag of a region such as Wales is a black flag, its code in invisible tag characters, and an end mark.
_FLAG_OR_CHARACTER = re.compile("\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f|.", re.DOTALL)


def _unsafe(piece: str) -> bool:
    return len(piece) == 1 and unicodedata.category(piece) in _UNSAFE_CATEGORIES and piece not in _JOINERS


def printable(text: str) -> str:
    """Replace control and direction characters with a visible mark."""
    if text.isprintable():
        return text
    return "".join("\ufffd" if _unsafe(piece) else piece for piece in _FLAG_OR_CHARACTER.findall(text))


def quoted(text: str, limit: int = 40) -> str:
    """Somebody's input, made fit to repeat in a message."""
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def clean_name(name: str, most: int = MAX_NAME) -> str:
    """Return a name in its one spelling, or refuse with `bad_name`."""
    name = unicodedata.normalize("NFC", name).removeprefix("\ufeff").strip()
    if printable(name) != name:
        raise Refusal("bad_name", _("A name cannot hold control or text-direction characters."))
    name = " ".join(name.split())
    if not any(unicodedata.category(each)[0] in "LNPS" and each not in _BLANK_LETTERS for each in name):
        raise Refusal("bad_name", _("A name needs at least one visible character."))
    if len(name) > most:
        raise Refusal("bad_name", _("A name has at most {most} characters.", most=most))
    return name


def one_line(text: str) -> str:
    return printable(" ".join(unicodedata.normalize("NFC", text).removeprefix("\ufeff").split()))


def clean_chat(text: str) -> str:
    """Return a message as one safe line, or refuse with `bad_chat`."""
    text = one_line(text)
    if not 0 < len(text) <= MAX_CHAT:
        raise Refusal(
            "bad_chat",
            _("A message has 1 to {most} characters, and this has {length}.", most=MAX_CHAT, length=len(text)),
        )
    return text
