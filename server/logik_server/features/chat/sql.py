"""The last lines of a match's players. They are numbered in each match, and name a seat, so a rename reaches them."""

from collections.abc import Sequence
from typing import NamedTuple

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_server.features.blocks import blockers_in
from logik_server.match.state import Match
from logik_server.store import players
from logik_server.store.database import Transaction
from logik_server.store.news import Changed

LINES_KEPT = 500
"""Of each speaker, so that a report still finds a line that they have tried to bury."""


class StoredLine(NamedTuple):
    """A line is `withheld` from the other player if they had blocked its speaker."""

    number: int
    seat: int
    text: str
    withheld: bool


async def check_may_speak(tx: Transaction, speaker: int, seats: Sequence[int]) -> set[int]:
    """Gives those in the seats who have blocked the speaker."""
    ((banned, muted),) = await tx.run("SELECT banned, muted FROM players WHERE key = ?", speaker)
    if banned:
        raise players.banned()
    if muted:
        raise Refusal("muted", _("The host has muted you, so nobody sees your chat."))
    return await blockers_in(tx, [(each, speaker) for each in seats if each != speaker])


async def add(tx: Transaction, key: int, match: Match, seat: int, text: str) -> None:
    withheld = bool(await check_may_speak(tx, match.seats[seat], match.seats))
    ((last,),) = await tx.run("SELECT coalesce(max(number), 0) FROM chat WHERE match = ?", key)
    sql = "INSERT INTO chat (match, number, seat, line, withheld) VALUES (?, ?, ?, ?, ?)"
    await tx.run(sql, key, last + 1, seat, text, withheld)
    if last >= LINES_KEPT:
        own = "FROM chat WHERE match = ? AND seat = ?"
        oldest_kept = f"SELECT number {own} ORDER BY number DESC LIMIT 1 OFFSET {LINES_KEPT - 1}"
        await tx.run(f"DELETE {own} AND number < ({oldest_kept})", key, seat, key, seat)
    tx.news.append(Changed(match.setup.id))


async def after(tx: Transaction, match: int, number: int) -> list[StoredLine]:
    sql = "SELECT number, seat, line, withheld FROM chat WHERE match = ? AND number > ? AND line <> '' ORDER BY number"
    return [StoredLine(*row) for row in await tx.run(sql, match, number)]
