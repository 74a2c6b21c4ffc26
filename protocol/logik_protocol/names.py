"""Whom a typed name or tag means. People leave out capitals and accents, and add spaces."""

import re
import unicodedata
from collections.abc import Sequence

from logik_protocol.concepts import Level
from logik_protocol.messages.state import Player
from logik_protocol.notation import normalise, unaccented
from logik_protocol.text import printable
from logik_protocol.titles import LEVEL_TITLES, bot_name, title_of

_MARKS_THAT_CASE_CHANGES = re.compile("(?<=i)\u0307|(?<=[α-ω])[\u0300-\u036f]+")


def caseless(name: str) -> str:
    """The same for a name and its capitals, in which Turkish moves the dot of i, and Greek has no accents."""
    letters = unicodedata.normalize("NFD", _folded(name)).replace("ı", "i").replace("եւ", "եվ")
    return _MARKS_THAT_CASE_CHANGES.sub("", letters)


def search_name(name: str) -> str:
    """What all the ways to type a name share. The database stores it, so a change here needs a migration."""
    return unaccented(caseless(name))


def with_name(typed: str, players: Sequence[Player]) -> list[Player]:
    """`Zoe` means Zoé, unless somebody is called Zoe. Capitals mean every name that is written with them."""
    for spelling in caseless if typed.isupper() else _folded, search_name:
        if meant := [each for each in players if spelling(each.name) == spelling(typed)]:
            return meant
    return []


def meant_by(typed: str, players: Sequence[Player]) -> list[Player]:
    """By a tag, which goes first, by `Name#tag`, by a name, or by a bot's level."""
    tag = caseless(caseless(typed).rpartition("#")[2])
    tagged = [each for each in players if caseless(each.tag) == tag]
    if found := tagged or with_name(typed, players):
        return found
    bot = bot_tag(typed)
    return [each for each in players if each.tag == bot]


def bot_tag(typed: str) -> str | None:
    """Of the server's bot with this level or name, in English or in the player's language."""
    padding = _words(f"the level bot {bot_name('')}")
    words = _words(typed) - padding
    for level in Level:
        if any(words == _words(each) for each in (level, level.word, level.tag, title_of(LEVEL_TITLES, level))):
            return level.tag
    return None


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", search_name(text)))


def _folded(name: str) -> str:
    return printable(" ".join(normalise(name).split()))
