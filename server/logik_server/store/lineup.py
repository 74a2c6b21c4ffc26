"""What is known of a match besides its log: its players as they are now, their rating changes, a rematch."""

from collections.abc import Sequence
from typing import NamedTuple

from logik_protocol.messages.state import Player, RatingChange, Rematch
from logik_server.store import players
from logik_server.store.database import Transaction


class Lineup(NamedTuple):
    players: tuple[Player, ...]
    ratings: tuple[RatingChange, ...] = ()
    rematch: Rematch = Rematch()


async def lineup_of(tx: Transaction, key: int) -> Lineup:
    rows = await tx.run(
        f"SELECT rematch, offers_rematch, rating_before, rating_after, seats.provisional, {players.RATED_COLUMNS}"
        " FROM matches JOIN seats ON match = matches.key JOIN players ON players.key = seats.player"
        " LEFT JOIN ratings ON (ratings.player, ratings.variant, ratings.mode)"
        " = (players.key, matches.variant, matches.mode) WHERE matches.key = ? ORDER BY seat",
        key,
    )
    seated, ratings, offers = [], [], []
    for seat, (_, offers_rematch, before, after, provisional, *player) in enumerate(rows):
        seated.append(players.account(player).player)
        if after is not None:
            ratings.append(RatingChange(seat, before, after, bool(provisional)))
        if offers_rematch:
            offers.append(seat)
    return Lineup(tuple(seated), tuple(ratings), Rematch(tuple(offers), rows[0][0]))


async def rematches(tx: Transaction, keys: Sequence[int]) -> dict[int, Rematch]:
    found = dict.fromkeys(keys, Rematch())
    sql = "SELECT key, seat, rematch FROM seats JOIN matches ON key = match WHERE match = ? AND offers_rematch"
    for key, seat, next in await tx.each(f"{sql} ORDER BY seat", [(key,) for key in keys]):
        found[key] = Rematch((*found[key].offers, seat), next)
    return found
