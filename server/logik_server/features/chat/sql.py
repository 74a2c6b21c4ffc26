"""The last lines of a match's players. They are numbered in each match, and name a seat, so a rename reaches them."""

from typing import NamedTuple

from logik_server.store import players
from logik_server.store.database import Transaction

LINES_KEPT = 30


class StoredLine(NamedTuple):
    number: int
    seat: int
    text: str


async def add(tx: Transaction, match: int, player: int, seat: int, text: str) -> None:
    await tx.exclude_others()
    await players.check_not_banned(tx, player)
    ((last,),) = await tx.run("SELECT coalesce(max(number), 0) FROM chat WHERE match = ?", match)
    await tx.run("INSERT INTO chat (match, number, seat, line) VALUES (?, ?, ?, ?)", match, last + 1, seat, text)
    await tx.run("DELETE FROM chat WHERE match = ? AND number <= ?", match, last + 1 - LINES_KEPT)


async def after(tx: Transaction, match: int, number: int) -> list[StoredLine]:
    sql = "SELECT number, seat, line FROM chat WHERE match = ? AND number > ? ORDER BY number"
    return [StoredLine(*row) for row in await tx.run(sql, match, number)]


async def erase(tx: Transaction, player: int) -> None:
    await tx.run("DELETE FROM chat WHERE (match, seat) IN (SELECT match, seat FROM seats WHERE player = ?)", player)
