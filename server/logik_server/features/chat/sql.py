"""The last lines of a match's players. They are numbered in each match, and name a seat, so a rename reaches them."""

from typing import NamedTuple

from logik_server.store import players
from logik_server.store.database import Transaction

LINES_KEPT = 30


class StoredLine(NamedTuple):
    """A line is `withheld` from the other player if they had blocked its speaker."""

    number: int
    seat: int
    text: str
    withheld: bool


async def add(tx: Transaction, match: int, player: int, seat: int, text: str, withheld: bool) -> None:
    await tx.exclude_others()
    await players.check_not_banned(tx, player)
    ((last,),) = await tx.run("SELECT coalesce(max(number), 0) FROM chat WHERE match = ?", match)
    sql = "INSERT INTO chat (match, number, seat, line, withheld) VALUES (?, ?, ?, ?, ?)"
    await tx.run(sql, match, last + 1, seat, text, withheld)
    await tx.run("DELETE FROM chat WHERE match = ? AND number <= ?", match, last + 1 - LINES_KEPT)


async def after(tx: Transaction, match: int, number: int) -> list[StoredLine]:
    sql = "SELECT number, seat, line, withheld FROM chat WHERE match = ? AND number > ? AND line <> '' ORDER BY number"
    return [StoredLine(*row) for row in await tx.run(sql, match, number)]


async def erase(tx: Transaction, player: int) -> None:
    """The rows stay, empty, since a number that a node has read must never be given again."""
    theirs = "(match, seat) IN (SELECT match, seat FROM seats WHERE player = ?)"
    await tx.run(f"UPDATE chat SET line = '', withheld = FALSE WHERE {theirs}", player)
