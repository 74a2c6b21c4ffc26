"""Lists of matches. Each is a walk along one index, so it costs the same however many matches there are."""

from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from logik_protocol.messages.lists import Listing
from logik_server.match import public
from logik_server.match.facts import Prompted
from logik_server.match.timing import Moment, prompted_at
from logik_server.store import match_log
from logik_server.store.database import Row, Transaction
from logik_server.store.lineup import lineup_of
from logik_server.store.paging import SIZE, Page, page_of, window

_COLUMNS = "key, setup, status, created_at, matches.ended_at"
_LISTED = "NOT private AND status <> 'over'"
_LOBBY = f"matches WHERE {_LISTED} ORDER BY status DESC, key DESC"
_OF_PLAYER = "seats JOIN matches ON key = match WHERE player = ?"


async def lobby(tx: Transaction, asker: int | None, page: int) -> Page[Listing]:
    """Open invitations, then live matches, each newest first."""
    return await _page(tx, _LOBBY, page, asker)


async def of_others(tx: Transaction, asker: int | None, status: str, page: int) -> Page[Listing]:
    """The public matches with this status in which the asker has no seat, newest first."""
    seated = "SELECT 1 FROM seats WHERE match = key AND player = ?"
    source = f"matches WHERE {_LISTED} AND status = ? AND NOT EXISTS ({seated}) ORDER BY key DESC"
    return await _page(tx, source, page, asker, status, asker)


async def recent(tx: Transaction, asker: int | None, page: int) -> Page[Listing]:
    source = "matches WHERE NOT private AND status = 'over' AND started ORDER BY ended_at DESC, key DESC"
    return await _page(tx, source, page, asker)


async def history(tx: Transaction, player: int, page: int, *, with_private: bool) -> Page[Listing]:
    """Invitations that nobody took are left out."""
    shown = "seats.ended_at IS NOT NULL AND started" + ("" if with_private else " AND NOT private")
    return await _page(tx, f"{_OF_PLAYER} AND {shown} ORDER BY seats.ended_at DESC, match DESC", page, player, player)


async def unfinished(tx: Transaction, player: int, page: int, moment: Moment) -> Page[Listing]:
    """Those that wait for the player, the nearest deadline first, and then the others, newest first.

    All of them are read to find that order. The limit on a player's unfinished matches bounds the cost.
    """
    sql = f"SELECT seat, {_COLUMNS} FROM {_OF_PLAYER} AND seats.ended_at IS NULL ORDER BY match DESC"
    found: list[tuple[float, Row, Prompted | None]] = []
    for seat, *row in await tx.run(sql, player):
        prompt, _ = await match_log.latest(tx, row[0])
        found.append((prompt.deadline if prompt and seat in prompt.seats else inf, row, prompt))
    found.sort(key=lambda each: each[0])

    limit, offset = window(page)
    listings = []
    for _, columns, prompt in found[offset : offset + limit]:
        listing = await _listing(tx, columns, player)
        awaited = public.prompt_of(match_log.decode_setup(columns[1]), prompt, moment) if prompt else None
        listings.append(replace(listing, prompt=awaited))
    return page_of(listings)


async def last_moved(tx: Transaction, asker: int | None, keys: Sequence[int], moment: Moment) -> tuple[Listing, ...]:
    """Of these matches, one page of the live ones, the one that moved last first."""
    found: list[tuple[float, Row]] = []
    for row in await tx.each(f"SELECT {_COLUMNS} FROM matches WHERE key = ?", [(key,) for key in keys]):
        prompt, end = await match_log.latest(tx, row[0])
        if prompt and not end:
            found.append((max(moment.now - prompted_at(match_log.decode_setup(row[1]), prompt), 0), row))
    found.sort(key=lambda each: each[0])
    return tuple([replace(await _listing(tx, row, asker), idle=round(idle, 1)) for idle, row in found[:SIZE]])


async def fingerprint(tx: Transaction) -> object:
    """Changes when the lobby's first page gains or loses an entry."""
    listed = await tx.run(f"SELECT key, status FROM {_LOBBY} LIMIT ? OFFSET ?", *window(1))
    waiting = await tx.run("SELECT ticket FROM queue ORDER BY since LIMIT ? OFFSET ?", *window(1))
    return [tuple(row) for row in (*listed, *waiting)]


async def _page(tx: Transaction, source: str, page: int, player: int | None, *parameters: object) -> Page[Listing]:
    rows = await tx.run(f"SELECT {_COLUMNS} FROM {source} LIMIT ? OFFSET ?", *parameters, *window(page))
    return page_of([await _listing(tx, row, player) for row in rows])


async def _listing(tx: Transaction, row: Row, player: int | None) -> Listing:
    key, stored_setup, status, created_at, ended_at = row
    setup, company = match_log.decode_setup(stored_setup), await lineup_of(tx, key)
    prompt, end = await match_log.latest(tx, key)
    return Listing(
        match=setup.id,
        settings=setup.terms,
        private=setup.private,
        rated=setup.rated,
        status=status,
        players=(*company.players, None)[: setup.terms.seats],
        round=prompt.round if prompt else 0,
        turn=prompt.turn if prompt else 0,
        created_at=created_at,
        seat=next((seat for seat, each in enumerate(company.players) if each.id == str(player)), None),
        result=public.result_of(end, company.ratings) if end else None,
        ended_at=ended_at,
    )
