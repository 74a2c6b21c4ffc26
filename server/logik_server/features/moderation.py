"""What a host can do to players, straight in the database. Running servers notice through `players.changed`."""

from typing import NamedTuple

from logik_protocol.messages.state import Player
from logik_server.match.commands import Resign
from logik_server.match.decide import decide
from logik_server.match.timing import Moment
from logik_server.store import match_log, players
from logik_server.store.database import Transaction
from logik_server.store.hooks import Hooks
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


async def ban(tx: Transaction, tag: str, banned: bool, hooks: Hooks) -> Player:
    """A banned player resigns every unfinished match."""
    await tx.exclude_others()
    key, player = await players.tagged(tx, tag)
    await tx.run("UPDATE players SET banned = ? WHERE key = ?", banned, key)
    await players.mark_changed(tx, key)
    if banned:
        for hook in hooks.player_banned:
            await hook(tx, key)
        for id in await match_log.unfinished(tx, key):
            await _resign(tx, id, key, hooks)
    return player


async def erase(tx: Transaction, tag: str, hooks: Hooks) -> Player:
    """Their matches stay, since they are their opponents' too, but nothing says who they were."""
    player = await ban(tx, tag, True, hooks)
    key = int(player.id)
    await tx.run("UPDATE players SET name = ?, token = NULL, created_at = 0 WHERE key = ?", ERASED, key)
    for hook in hooks.player_erased:
        await hook(tx, key)
    return player


async def _resign(tx: Transaction, id: str, player: int, hooks: Hooks) -> None:
    """It tries again if a running server's move gets in first. Resigning sets no deadline, so any moment will do."""
    while (stored := await match_log.load(tx, id)) and not stored.match.end:
        step = decide(stored.match, Resign(player), Moment(0, 0))
        await match_log.append(tx, [match_log.Append(stored.key, step, None)], hooks)
