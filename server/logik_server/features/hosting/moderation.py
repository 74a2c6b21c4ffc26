"""What a host can do to players, straight in the database. Running servers hear of it through the outbox."""

from contextlib import suppress
from typing import NamedTuple

from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Player
from logik_protocol.names import caseless, search_name
from logik_protocol.translation import _
from logik_server.config.limits import DAY
from logik_server.features.devices import codes, tokens
from logik_server.features.hosting import acts
from logik_server.match.commands import Ban
from logik_server.match.decide import decide
from logik_server.match.timing import Moment
from logik_server.store import match_log, players, site
from logik_server.store.database import Row, Transaction
from logik_server.store.hooks import Hooks
from logik_server.store.news import EVERYONE
from logik_server.store.paging import Page, page_of, window
from logik_server.store.players import PlayerChanged
from logik_server.store.store import Store

ERASED = "Erased player"
LINK_DAYS = 7

_MEMBERS = (
    "SELECT created_at, (SELECT count(*) FROM seats WHERE player = key), banned, muted, name_locked,"
    f" last_seen_at, (SELECT max(last_seen) FROM devices WHERE player = key), {players.COLUMNS}"
    f" FROM players WHERE {players.IS_A_MEMBER}"
)


class Member(NamedTuple):
    player: Player
    created_at: float
    matches: int
    banned: bool
    muted: bool
    name_locked: bool = False
    last_seen: float | None = None


class Restrictions(NamedTuple):
    closed: bool
    muted_players: int
    open_reports: int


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
    ((open_reports,),) = await tx.run("SELECT count(*) FROM reports WHERE closed_at IS NULL")
    return Restrictions(await players.is_closed(tx), muted_players, open_reports)


async def set_closed(tx: Transaction, closed: bool) -> None:
    await players.set_closed(tx, closed)
    await acts.note(tx, "close" if closed else "open")


async def add(tx: Transaction, name: str) -> tuple[Player, str]:
    """Gives the new player and their token."""
    account = await players.create(tx, name, bot=False)
    await acts.note(tx, "add", account.key)
    return account.player, await tokens.add(tx, account.key, "", is_used=False)


async def link(store: Store, tag: str) -> str:
    """An address that makes one device this player."""
    key, _player = await store.read(players.tagged, tag)
    return await store.write([key], _link, key)


async def rename(store: Store, tag: str, name: str) -> Player:
    """The player cannot change it back, until `unlock`."""
    key, _player = await store.read(players.tagged, tag)
    return await store.write([key, EVERYONE], _rename, key, name)


async def unlock(tx: Transaction, tag: str) -> Player:
    key, player = await players.tagged(tx, tag)
    await tx.run("UPDATE players SET name_locked = FALSE WHERE key = ?", key)
    await acts.note(tx, "unlock", key)
    return player


async def mute(tx: Transaction, tag: str, muted: bool) -> Player:
    key, player = await players.tagged(tx, tag)
    await tx.run("UPDATE players SET muted = ? WHERE key = ?", muted, key)
    await acts.note(tx, "mute" if muted else "unmute", key)
    return player


async def ban(store: Store, tag: str, banned: bool) -> Player:
    """A banned player forfeits every unfinished match, and the challenges to them end.

    After the first commit nothing new can begin for them, so the rest is ended one by one, each under its own locks.
    Banning them again finishes a ban that was cut short.
    """
    key, player = await store.read(players.tagged, tag)
    await store.write([key, EVERYONE], _set_banned, key, banned, store.hooks)
    if banned:
        await _clear_up_after(store, key)
    return player


async def erase(store: Store, tag: str) -> Player:
    """Their matches stay, since they are their opponents' too, but nothing says who they were."""
    player = await ban(store, tag, True)
    key = int(player.id)
    await store.write([key, EVERYONE], _erase, key, store.hooks)
    await _clear_up_after(store, key)
    return player


async def _rename(tx: Transaction, key: int, name: str) -> Player:
    before = (await players.standing_of(tx, key)).account.player
    account = await players.rename(tx, key, name)
    await tx.run("UPDATE players SET name_locked = TRUE WHERE key = ?", key)
    await acts.note(tx, "rename", key, f"from {before.name} to {name}")
    return account.player


async def _link(tx: Transaction, key: int) -> str:
    standing = await players.standing_of(tx, key)
    if standing.erased:
        raise Refusal("no_such_player", _("That player has been erased."))
    if standing.banned:
        raise players.banned()
    code = await codes.make_link(tx, key, codes.HOST, LINK_DAYS * DAY)
    await acts.note(tx, "link", key)
    return f"{await site.url(tx)}/#player={codes.plain(code)}"


async def _set_banned(tx: Transaction, key: int, banned: bool, hooks: Hooks) -> None:
    await tx.run("UPDATE players SET banned = ? WHERE key = ?", banned, key)
    await acts.note(tx, "ban" if banned else "unban", key)
    for hook in hooks.player_banned if banned else ():
        await hook(tx, key)
    await _announce(tx, key)


async def _clear_up_after(store: Store, key: int) -> None:
    for hook in store.hooks.after_ban:
        await hook(key)
    for id in *await store.read(match_log.reserved_for, key), *await store.read(match_log.unfinished, key):
        # It tries again if a running server's move gets in first. A ban sets no deadline, so any moment will do.
        while (stored := await store.read(match_log.load, id)) and not stored.match.end:
            await store.append(match_log.Append(stored.key, decide(stored.match, Ban(key), Moment(0, 0)), None))
    await store.write([EVERYONE], _announce, key)


async def _erase(tx: Transaction, key: int, hooks: Hooks) -> None:
    sql = "UPDATE players SET name = ?, search_name = NULL, token = NULL, created_at = 0, muted = FALSE WHERE key = ?"
    await tx.run(sql, ERASED, key)
    sql = "UPDATE seats SET request = NULL, rating_before = NULL, rating_after = NULL, provisional = NULL, skill = NULL"
    await tx.run(f"{sql} WHERE player = ?", key)
    for hook in *hooks.player_erased, acts.erase:
        await hook(tx, key)
    await tx.run("UPDATE players SET name_locked = FALSE, last_seen_at = NULL WHERE key = ?", key)
    await acts.note(tx, "erase", key)


async def _announce(tx: Transaction, key: int) -> None:
    tx.news.append(PlayerChanged(EVERYONE, key))


def _member(row: Row) -> Member:
    created_at, matches, banned, muted, name_locked, signed_out_at, device_seen_at, *who = row
    last_seen = max(signed_out_at or 0, device_seen_at or 0) or None
    player = players.account(who).player
    return Member(player, created_at, matches, bool(banned), bool(muted), bool(name_locked), last_seen)
