"""What a host can do to players. Running servers notice through `players.changed`."""

from typing import NamedTuple

from logik_protocol.messages.state import Player
from logik_server.match.commands import Resign
from logik_server.match.decide import decide
from logik_server.match.timing import Moment
from logik_server.store import match_log, players
from logik_server.store.database import Transaction
from logik_server.store.paging import Page, page_of, window

ERASED = "Erased player"


class Member(NamedTuple):
    player: Player
    created_at: float
    matches: int
    banned: bool


async def members(tx: Transaction, containing: str, page: int) -> Page[Member]:
    """Newest first."""
    pattern = "".join(f"!{each}" if each in "!%_" else each for each in containing)
    rows = await tx.run(
        f"SELECT created_at, (SELECT count(*) FROM seats WHERE player = key), banned, {players.COLUMNS} FROM players"
        " WHERE token IS NOT NULL AND lower(name) LIKE lower(?) ESCAPE '!' ORDER BY key DESC LIMIT ? OFFSET ?",
        *(f"%{pattern}%", *window(page)),
    )
    return page_of([Member(players.account(who).player, at, played, bool(banned)) for at, played, banned, *who in rows])


async def rename(tx: Transaction, tag: str, name: str) -> Player:
    return (await players.rename(tx, (await players.tagged(tx, tag)).key, name)).player


async def ban(tx: Transaction, tag: str, banned: bool) -> Player:
    """A banned player resigns every unfinished match."""
    await tx.exclude_others()
    key, player = await players.tagged(tx, tag)
    await tx.run("UPDATE players SET banned = ? WHERE key = ?", banned, key)
    await players.mark_changed(tx, key)
    if banned:
        await tx.run("DELETE FROM queue WHERE player = ?", key)
        lapsed = "player = ? AND offers_rematch AND (SELECT rematch FROM matches WHERE key = match) IS NULL"
        await tx.run(f"UPDATE seats SET offers_rematch = FALSE WHERE {lapsed}", key)
        for id in await match_log.unfinished(tx, key):
            while (stored := await match_log.load(tx, id)) and not stored.match.end:
                await match_log.append(
                    tx, [match_log.Append(stored.key, decide(stored.match, Resign(key), Moment(0, 0)), None)]
                )
    return player


async def erase(tx: Transaction, tag: str) -> Player:
    """Their matches stay, since they are their opponents' too, but nothing says who they were."""
    player = await ban(tx, tag, banned=True)
    key = int(player.id)
    await tx.run("UPDATE players SET name = ?, token = NULL, created_at = 0 WHERE key = ?", ERASED, key)
    for table in "ratings", "tallies":
        await tx.run(f"DELETE FROM {table} WHERE player = ?", key)
    return player
