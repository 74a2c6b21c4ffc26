"""What features do inside the store's transactions. They register here, so that the store imports none of them."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from logik_server.match.state import Match
from logik_server.store.database import Transaction

MatchHook = Callable[[Transaction, Mapping[int, Match]], Awaitable[None]]
"""Is given all the matches that end in one commit, by their keys."""

PlayerHook = Callable[[Transaction, int], Awaitable[None]]


@dataclass(frozen=True)
class Hooks:
    """Each list runs in the order of the features, so every node takes their locks in the same order."""

    matches_ended: list[MatchHook] = field(default_factory=list)
    player_banned: list[PlayerHook] = field(default_factory=list)
    player_erased: list[PlayerHook] = field(default_factory=list)
