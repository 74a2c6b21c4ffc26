"""Whom a typed name or tag means. People leave out capitals and accents, and add spaces."""

from collections.abc import Sequence

from logik_protocol.messages.state import Player
from logik_protocol.notation import normalise, unaccented
from logik_protocol.text import printable


def caseless(name: str) -> str:
    return printable(" ".join(normalise(name).split()))


def search_name(name: str) -> str:
    """What all the ways to type a name share. The database stores it, so a change here needs a migration."""
    return unaccented(caseless(name))


def with_name(typed: str, players: Sequence[Player]) -> list[Player]:
    """`Zoe` means Zoé, unless somebody is called Zoe."""
    exact = [each for each in players if caseless(each.name) == caseless(typed)]
    return exact or [each for each in players if search_name(each.name) == search_name(typed)]


def meant_by(typed: str, players: Sequence[Player]) -> list[Player]:
    """By a tag, which goes first, by `Name#tag` or by a name."""
    tag = caseless(caseless(typed).rpartition("#")[2])
    return [each for each in players if caseless(each.tag) == tag] or with_name(typed, players)
