"""Who sits in a match. The log holds only their keys, because names and ratings change."""

from collections.abc import Sequence
from typing import NamedTuple

from logik_protocol.messages.state import Player, RatingChange
from logik_server.store import players
from logik_server.store.database import Transaction


class Lineup(NamedTuple):
    """The players as they are now, by seat, and what the match did to their ratings."""

    players: tuple[Player, ...]
    ratings: tuple[RatingChange, ...] = ()


async def lineup_of(tx: Transaction, key: int) -> Lineup:
    return (await lineups_of(tx, [key]))[key]


async def lineups_of(tx: Transaction, keys: Sequence[int]) -> dict[int, Lineup]:
    rows = await tx.each(
        f"SELECT matches.key, seat, rating_before, rating_after, seats.provisional, {players.RATED_COLUMNS}"
        " FROM matches JOIN seats ON match = matches.key JOIN players ON players.key = seats.player"
        " LEFT JOIN ratings ON (ratings.player, ratings.variant, ratings.mode)"
        " = (players.key, matches.variant, matches.mode) WHERE matches.key = ? ORDER BY seat",
        [(key,) for key in keys],
    )
    found = dict.fromkeys(keys, Lineup(()))
    for key, seat, before, after, provisional, *player in rows:
        seated, changes = found[key]
        if after is not None:
            changes = (*changes, RatingChange(seat, before, after, bool(provisional)))
        found[key] = Lineup((*seated, players.account(player).player), changes)
    return found
