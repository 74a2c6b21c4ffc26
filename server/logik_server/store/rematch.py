"""Offers of a rematch. The last one needed creates the match, in the same transaction."""

from logik_server.store import match_log
from logik_server.store.database import Transaction
from logik_server.store.lineup import lineup_of


async def offer(tx: Transaction, key: int, seat: int, opening: match_log.NewMatch) -> match_log.Stored | None:
    """Gives the new match if this offer made it. A bot always agrees."""
    await tx.exclude_others()
    await tx.run("UPDATE seats SET offers_rematch = TRUE WHERE match = ? AND seat = ?", key, seat)
    rematch = (await lineup_of(tx, key)).rematch
    people = sum(player > 0 for player in opening.requests)
    if rematch.next or len(rematch.offers) < people:
        return None
    await tx.run("UPDATE matches SET rematch = ? WHERE key = ?", opening.step.after.setup.id, key)
    return await match_log.create(tx, opening)


async def withdraw(tx: Transaction, key: int, seat: int) -> None:
    await tx.exclude_others()
    await tx.run("UPDATE seats SET offers_rematch = FALSE WHERE match = ? AND seat = ?", key, seat)
