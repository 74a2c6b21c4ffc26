"""What a host can do to players, straight in the database. Running servers hear of it through the outbox."""

from contextlib import suppress
from typing import NamedTuple

from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Player
from logik_protocol.names import caseless, search_name
from logik_protocol.translation import _
from logik_server.config.limits import DAY
from logik_server.features import rematch
from logik_server.features.devices import codes, tokens
from logik_server.features.hosting import acts, personal_data
from logik_server.features.queue import sql as queue
from logik_server.features.tournaments import entering
from logik_server.features.tournaments import sql as tournaments
from logik_server.match.commands import Ban
from logik_server.match.decide import decide
from logik_server.match.timing import Moment
from logik_server.store import match_log, players, site
from logik_server.store.database import Row, Transaction
from logik_server.store.news import EVERYONE
from logik_server.store.paging import Page, page_of, window
from logik_server.store.players import PlayerChanged
from logik_server.store.store import Store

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


async def link(tx: Transaction, key: int) -> str:
    """An address that makes one device this player."""
    if (await players.standing_of(tx, key)).erased:
        raise Refusal("no_such_player", _("That player has been erased."))
    await players.check_not_banned(tx, key)
    code = await codes.make_link(tx, key, codes.HOST, LINK_DAYS * DAY)
    await acts.note(tx, "link", key)
    return f"{await site.url(tx)}/#player={codes.plain(code)}"


async def rename(tx: Transaction, key: int, name: str) -> Player:
    """The player cannot change it back, until `unlock`."""
    before = (await players.standing_of(tx, key)).account.player
    account = await players.rename(tx, key, name)
    await tx.run("UPDATE players SET name_locked = TRUE WHERE key = ?", key)
    await acts.note(tx, "rename", key, f"from {before.name} to {name}")
    return account.player


async def unlock(tx: Transaction, key: int) -> None:
    await tx.run("UPDATE players SET name_locked = FALSE WHERE key = ?", key)
    await acts.note(tx, "unlock", key)


async def mute(tx: Transaction, key: int, muted: bool) -> None:
    await tx.run("UPDATE players SET muted = ? WHERE key = ?", muted, key)
    await acts.note(tx, "mute" if muted else "unmute", key)


async def ban(store: Store, key: int) -> None:
    """A banned player forfeits every unfinished match, and the challenges to them end.

    After the first commit nothing new can begin for them, so the rest is ended one by one, each under its own locks.
    Banning them again finishes a ban that was cut short.
    """
    await store.write([key, EVERYONE], _mark_banned, key)
    await _clear_up_after(store, key)


async def unban(tx: Transaction, key: int) -> None:
    await tx.run("UPDATE players SET banned = FALSE WHERE key = ?", key)
    await acts.note(tx, "unban", key)
    await _announce(tx, key)


async def erase(store: Store, key: int) -> None:
    await ban(store, key)
    await store.write([key, EVERYONE], personal_data.erase, key)
    await _clear_up_after(store, key)


async def _mark_banned(tx: Transaction, key: int) -> None:
    await tx.run("UPDATE players SET banned = TRUE WHERE key = ?", key)
    await acts.note(tx, "ban", key)
    await queue.remove_player(tx, key)
    await rematch.withdraw_all(tx, key)
    await _announce(tx, key)


async def _clear_up_after(store: Store, key: int) -> None:
    for id in await store.read(tournaments.all_of, key):
        await store.write([id], entering.remove_banned, id, key)
    for id in *await store.read(match_log.reserved_for, key), *await store.read(match_log.unfinished, key):
        # It tries again if a running server's move gets in first. A ban sets no deadline, so any moment will do.
        while (stored := await store.read(match_log.load, id)) and not stored.match.end:
            await store.append(match_log.Append(stored.key, decide(stored.match, Ban(key), Moment(0, 0)), None))
    await store.write([EVERYONE], _announce, key)


async def _announce(tx: Transaction, key: int) -> None:
    tx.news.append(PlayerChanged(EVERYONE, key))


def _member(row: Row) -> Member:
    created_at, matches, banned, muted, name_locked, signed_out_at, device_seen_at, *who = row
    last_seen = max(signed_out_at or 0, device_seen_at or 0) or None
    player = players.account(who).player
    return Member(player, created_at, matches, bool(banned), bool(muted), bool(name_locked), last_seen)
