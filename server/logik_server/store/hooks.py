"""What features do inside the store's transactions. They register here, so that the store imports none of them."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field

from logik_server.match.state import Match
from logik_server.store.database import Transaction
from logik_server.store.news import News

MatchHook = Callable[[Transaction, Mapping[int, Match]], Awaitable[None]]
"""Is given all the matches that end in one commit, by their keys. On PostgreSQL, no two have a person in common."""


@dataclass(frozen=True)
class Hooks:
    """`news_of_status` give what is to be told of a match that has just opened, begun or ended."""

    news_of_status: list[Callable[[Match], Iterable[News]]] = field(default_factory=list)
    matches_ended: list[MatchHook] = field(default_factory=list)
