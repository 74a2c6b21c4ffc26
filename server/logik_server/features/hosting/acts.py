"""The record of what the host has done. Each act is noted in the transaction that does it."""

from typing import NamedTuple

from logik_protocol.messages.state import Player
from logik_server.store import players
from logik_server.store.database import Transaction
from logik_server.store.paging import Page, page_of, window


class Act(NamedTuple):
    """`act` is the name of the command."""

    at: float
    act: str
    player: Player | None
    detail: str


async def note(
    tx: Transaction, act: str, player: int | None = None, detail: str = "", expires_at: float | None = None
) -> None:
    sql = "INSERT INTO acts (at, act, player, detail, expires_at) VALUES (unix_now(), ?, ?, ?, ?)"
    await tx.run(sql, act, player, detail, expires_at)


async def latest(tx: Transaction, player: int | None, page: int) -> Page[Act]:
    """Of all of them, or of those that were done to one player."""
    whose, parameters = ("", []) if player is None else ("WHERE player = ?", [player])
    rows = await tx.run(
        f"SELECT at, act, detail, {players.COLUMNS} FROM acts LEFT JOIN players ON players.key = player {whose}"
        " ORDER BY acts.key DESC LIMIT ? OFFSET ?",
        *(*parameters, *window(page)),
    )
    return page_of([Act(at, act, who[0] and players.account(who).player, detail) for at, act, detail, *who in rows])
