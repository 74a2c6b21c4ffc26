"""The names that would pass for the host or for one of the server's bots. Only the host can give them out."""

import re

from logik_protocol.errors import Refusal
from logik_protocol.names import search_name
from logik_protocol.text import clean_name, quoted
from logik_protocol.translation import _

_LOOKALIKES = str.maketrans("авеѕіјкмнорстухԁһαβεηικμνορτυχl|", "abesijkmhopctyxdhabehikmnoptyxii")
_DIGITS_AS_LETTERS = str.maketrans("013457@$", "oieastas")


def _shape(text: str) -> str:
    """What texts that look alike share."""
    return search_name(text).translate(_LOOKALIKES).replace("rn", "m")


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(_shape(words).split())})"


_OFFICE = _any_of(
    "admin administrator host moderator administrateur administratrice hôte modérateur modératrice"
    " админ администратор домакин модератор хост"
)
_SERVER = _any_of("logik server system staff mod erasedplayer serveur système сървър система")
_LEVEL = _any_of("easy medium hard level facile moyen difficile niveau лесен среден труден ниво")
_BOT = _any_of("bot бот")
_BOTS = f"(?:{_LEVEL}+|{_SERVER}){_BOT}|{_BOT}{_any_of('de от')}?{_LEVEL}+"
_WHOLE = re.compile(f"{_any_of('the le l')}?(?:(?:{_OFFICE}|{_SERVER})+|{_BOTS})")


def chosen_name(typed: str, title: str | None) -> str:
    """A name that a player chooses, in its one spelling. `title` is the server's own name."""
    name = clean_name(typed)
    split_at_capitals = re.sub("(?<=[a-z])(?=[A-Z])", " ", name)
    for reading in _shape(name), _shape(split_at_capitals), _shape(name).translate(_DIGITS_AS_LETTERS):
        words = _words(reading)
        is_the_title = bool(words) and title is not None and "".join(words) == "".join(_words(_shape(title)))
        if is_the_title or _WHOLE.fullmatch("".join(words)) or any(re.fullmatch(_OFFICE, word) for word in words):
            complaint = _("The name {name} would pass for the host or for a bot. Choose another.", name=quoted(name))
            raise Refusal("bad_name", complaint)
    return name


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text)
