"""The lobby's queries."""

from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from logik_protocol.concepts import Status
from logik_protocol.messages.lists import Listing
from logik_server.features.queue.sql import first_tickets
from logik_server.match import public
from logik_server.match.facts import Prompted
from logik_server.match.timing import Moment, prompted_at
from logik_server.store import listings, match_log, paging
from logik_server.store.database import Row, Transaction
from logik_server.store.paging import Page, page_of, window

_LISTED = "NOT private AND status <> 'over'"
_PUBLIC = f"matches WHERE {_LISTED} ORDER BY status DESC, key DESC"


async def public_matches(tx: Transaction, asker: int | None, page: int) -> Page[Listing]:
    """Open invitations, then live matches, each newest first."""
    return await listings.page(tx, _PUBLIC, page, asker)


async def of_others(tx: Transaction, asker: int | None, status: Status, page: int) -> Page[Listing]:
    """The public matches with this status in which the asker has no seat, newest first."""
    seated = "SELECT 1 FROM seats WHERE match = key AND player = ?"
    source = f"matches WHERE {_LISTED} AND status = ? AND NOT EXISTS ({seated}) ORDER BY key DESC"
    return await listings.page(tx, source, page, asker, status, asker)


async def unfinished(tx: Transaction, player: int, page: int, moment: Moment) -> Page[Listing]:
    """Those that wait for the player, the nearest deadline first, and then the others, newest first.

    All of them are read to find that order. The limit on a player's unfinished matches bounds the cost.
    """
    sql = f"SELECT seat, {listings.COLUMNS} FROM {listings.OF_PLAYER} AND seats.ended_at IS NULL ORDER BY match DESC"
    found: list[tuple[float, Row, Prompted | None]] = []
    for seat, *row in await tx.run(sql, player):
        prompt, _end = await match_log.latest(tx, row[0])
        deadline = prompt.deadline if prompt and seat in prompt.seats else inf
        found.append((deadline, row, prompt))
    found.sort(key=lambda each: each[0])

    limit, offset = window(page)
    entries = []
    for _deadline, columns, prompt in found[offset : offset + limit]:
        awaited = public.prompt_of(match_log.decode_setup(columns[1]), prompt, moment) if prompt else None
        entries.append(replace(await listings.listing(tx, columns, player), prompt=awaited))
    return page_of(entries)


async def last_moved(tx: Transaction, asker: int | None, keys: Sequence[int], moment: Moment) -> tuple[Listing, ...]:
    """Of these matches, one page of the live ones, the one that moved last first."""
    found: list[tuple[float, Row]] = []
    for row in await tx.each(f"SELECT {listings.COLUMNS} FROM matches WHERE key = ?", [(key,) for key in keys]):
        prompt, end = await match_log.latest(tx, row[0])
        if prompt and not end:
            idle = moment.now - prompted_at(match_log.decode_setup(row[1]), prompt)
            found.append((max(idle, 0), row))
    found.sort(key=lambda each: each[0])
    first = found[: paging.SIZE]
    return tuple([replace(await listings.listing(tx, row, asker), idle=round(idle, 1)) for idle, row in first])


async def fingerprint(tx: Transaction) -> object:
    """Changes when the lobby's first page gains or loses an entry."""
    listed = await tx.run(f"SELECT key, status FROM {_PUBLIC} LIMIT ? OFFSET ?", *window(1))
    return [tuple(row) for row in listed], await first_tickets(tx)
