"""Offers of a rematch. The last one needed creates the match, in the same transaction."""

from logik_server.store import matches
from logik_server.store.company import company_of
from logik_server.store.database import Transaction


async def offer(tx: Transaction, key: int, seat: int, opening: matches.Opening) -> matches.Stored | None:
    """Gives the new match if this offer made it. A bot always agrees."""
    await tx.exclude_others()
    await tx.run("UPDATE seats SET offers_rematch = TRUE WHERE match = ? AND seat = ?", key, seat)
    rematch = (await company_of(tx, key)).rematch
    people = sum(player > 0 for player in opening.requests)
    if rematch.next or len(rematch.offers) < people:
        return None
    await tx.run("UPDATE matches SET rematch = ? WHERE key = ?", opening.step.after.setup.id, key)
    return await matches.create(tx, opening)


async def withdraw(tx: Transaction, key: int, seat: int) -> None:
    await tx.exclude_others()
    await tx.run("UPDATE seats SET offers_rematch = FALSE WHERE match = ? AND seat = ?", key, seat)
