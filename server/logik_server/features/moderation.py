"""What a host can do to players, straight in the database. Running servers notice through `players.changed`."""

from contextlib import suppress
from typing import NamedTuple

from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Player
from logik_protocol.names import caseless, search_name
from logik_server.match.commands import Ban
from logik_server.match.decide import decide
from logik_server.match.timing import Moment
from logik_server.store import match_log, players
from logik_server.store.database import Row, Transaction
from logik_server.store.hooks import Hooks
from logik_server.store.paging import Page, page_of, window

ERASED = "Erased player"

_MEMBERS = (
    f"SELECT created_at, (SELECT count(*) FROM seats WHERE player = key), banned, muted, {players.COLUMNS}"
    " FROM players WHERE token IS NOT NULL"
)


class Member(NamedTuple):
    player: Player
    created_at: float
    matches: int
    banned: bool
    muted: bool


class Restrictions(NamedTuple):
    closed: bool
    muted_players: int


async def members(tx: Transaction, containing: str, page: int) -> Page[Member]:
    """Newest first."""
    pattern = "".join(f"!{each}" if each in "!%_" else each for each in search_name(containing))
    sql = f"{_MEMBERS} AND search_name LIKE ? ESCAPE '!' ORDER BY key DESC LIMIT ? OFFSET ?"
    return page_of([_member(row) for row in await tx.run(sql, f"%{pattern}%", *window(page))])


async def candidates(tx: Transaction, typed: str) -> Page[Member]:
    """Whom a host may mean. A tag comes first, so that nobody can hide from it by choosing it as a name.

    A ban or an erasure must not fall on a near namesake, so a name needs its accents here.
    """
    with suppress(Refusal):
        tagged = await players.tagged(tx, typed)
        if rows := await tx.run(f"{_MEMBERS} AND key = ?", tagged.key):
            return page_of([_member(rows[0])])
        return page_of([Member(tagged.player, created_at=0, matches=0, banned=True, muted=False)])  # They are erased.
    alike = await players.named(tx, typed)
    keys = [(each.key,) for each in alike if len(alike) > 1 or caseless(each.player.name) == caseless(typed)]
    return page_of([_member(row) for row in await tx.each(f"{_MEMBERS} AND key = ?", keys)])


async def restrictions(tx: Transaction) -> Restrictions:
    ((muted_players,),) = await tx.run("SELECT count(*) FROM players WHERE muted")
    return Restrictions(await players.is_closed(tx), muted_players)


async def rename(tx: Transaction, tag: str, name: str) -> Player:
    return (await players.rename(tx, (await players.tagged(tx, tag)).key, name)).player


async def ban(tx: Transaction, tag: str, banned: bool, hooks: Hooks) -> Player:
    """A banned player forfeits every unfinished match, and the challenges to them end."""
    await tx.exclude_others()
    key, player = await players.tagged(tx, tag)
    await tx.run("UPDATE players SET banned = ? WHERE key = ?", banned, key)
    await players.mark_changed(tx, key)
    if banned:
        for hook in hooks.player_banned:
            await hook(tx, key)
        for id in *await match_log.reserved_for(tx, key), *await match_log.unfinished(tx, key):
            await _give_up(tx, id, key, hooks)
    return player


async def mute(tx: Transaction, tag: str, muted: bool) -> Player:
    key, player = await players.tagged(tx, tag)
    await tx.run("UPDATE players SET muted = ? WHERE key = ?", muted, key)
    return player


async def erase(tx: Transaction, tag: str, hooks: Hooks) -> Player:
    """Their matches stay, since they are their opponents' too, but nothing says who they were."""
    player = await ban(tx, tag, True, hooks)
    key = int(player.id)
    sql = "UPDATE players SET name = ?, search_name = NULL, token = NULL, created_at = 0, muted = FALSE WHERE key = ?"
    await tx.run(sql, ERASED, key)
    sql = "UPDATE seats SET request = NULL, rating_before = NULL, rating_after = NULL, provisional = NULL"
    await tx.run(f"{sql} WHERE player = ?", key)
    for hook in hooks.player_erased:
        await hook(tx, key)
    return player


async def _give_up(tx: Transaction, id: str, player: int, hooks: Hooks) -> None:
    """It tries again if a running server's move gets in first. A ban sets no deadline, so any moment will do."""
    while (stored := await match_log.load(tx, id)) and not stored.match.end:
        step = decide(stored.match, Ban(player), Moment(0, 0))
        await match_log.append(tx, [match_log.Append(stored.key, step, None)], hooks)


def _member(row: Row) -> Member:
    created_at, matches, banned, muted, *who = row
    return Member(players.account(who).player, created_at, matches, bool(banned), bool(muted))
