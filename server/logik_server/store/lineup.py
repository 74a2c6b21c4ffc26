"""Who sits in a match. The log holds only their keys, because names and ratings change."""

from collections.abc import Sequence
from typing import NamedTuple

from logik_protocol.messages.state import Player, RatingChange
from logik_server.store import players
from logik_server.store.database import Transaction

_WITH_RATINGS = (
    "LEFT JOIN ratings ON (ratings.player, ratings.variant, ratings.mode)"
    " = (players.key, matches.variant, matches.mode)"
)


class Lineup(NamedTuple):
    """The players as they are now, by seat, and what the match did to their ratings.

    A seat that is still free may be kept for an `invited` player.
    """

    players: tuple[Player, ...]
    ratings: tuple[RatingChange, ...] = ()
    invited: Player | None = None

    def renames(self, earlier: "Lineup") -> bool:
        return any(old.name != new.name for old, new in zip(earlier.players, self.players, strict=False))


async def lineup_of(tx: Transaction, key: int) -> Lineup:
    return (await lineups_of(tx, [key]))[key]


async def lineups_of(tx: Transaction, keys: Sequence[int]) -> dict[int, Lineup]:
    rows = await tx.each(
        "SELECT matches.key, reserved_for, seat, rating_before, rating_after, seats.provisional, repeated,"
        f" {players.RATED_COLUMNS}"
        " FROM matches JOIN seats ON match = matches.key JOIN players ON players.key = seats.player"
        f" {_WITH_RATINGS} WHERE matches.key = ? ORDER BY seat",
        [(key,) for key in keys],
    )
    found = dict.fromkeys(keys, Lineup(()))
    reserved = set()
    for key, reserved_for, seat, before, after, provisional, repeated, *player in rows:
        changes = found[key].ratings
        if after is not None:
            changes = (*changes, RatingChange(seat, before, after, bool(provisional), bool(repeated)))
        found[key] = Lineup((*found[key].players, players.account(player).player), changes)
        if reserved_for is not None:
            reserved.add((key,))
    if reserved:
        sql = f"SELECT matches.key, {players.RATED_COLUMNS} FROM matches JOIN players ON players.key = reserved_for"
        for key, *player in await tx.each(f"{sql} {_WITH_RATINGS} WHERE matches.key = ?", reserved):
            found[key] = found[key]._replace(invited=players.account(player).player)
    return found
