"""Who sits in a match. The log holds only their keys, because names and ratings change."""

from typing import NamedTuple

from logik_protocol.messages.state import Player, RatingChange
from logik_server.store import players
from logik_server.store.database import Transaction


class Lineup(NamedTuple):
    """The players as they are now, by seat, and what the match did to their ratings."""

    players: tuple[Player, ...]
    ratings: tuple[RatingChange, ...] = ()


async def lineup_of(tx: Transaction, key: int) -> Lineup:
    rows = await tx.run(
        f"SELECT rating_before, rating_after, seats.provisional, {players.RATED_COLUMNS}"
        " FROM matches JOIN seats ON match = matches.key JOIN players ON players.key = seats.player"
        " LEFT JOIN ratings ON (ratings.player, ratings.variant, ratings.mode)"
        " = (players.key, matches.variant, matches.mode) WHERE matches.key = ? ORDER BY seat",
        key,
    )
    seated = []
    changes = []
    for seat, (before, after, provisional, *player) in enumerate(rows):
        seated.append(players.account(player).player)
        if after is not None:
            changes.append(RatingChange(seat, before, after, bool(provisional)))
    return Lineup(tuple(seated), tuple(changes))
