"""The lobby's queries."""

from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from logik_protocol.concepts import Status
from logik_protocol.messages.lists import Listing
from logik_server.match.timing import Moment, prompted_at
from logik_server.store import listings, match_log, paging
from logik_server.store.database import Transaction
from logik_server.store.nodes import ALIVE
from logik_server.store.paging import Page, page_of, window

_LISTED = "FROM matches WHERE NOT private AND status <> 'over' AND reserved_for IS NULL"
_OWN = "FROM seats WHERE player = ? AND ended_at IS NULL"


async def listed(tx: Transaction, asker: int | None, status: Status | None, page: int) -> Page[Listing]:
    """Other people's public matches with this status, newest first. With no status it is all, the open ones first."""
    if status is None:
        return await listings.page(tx, f"SELECT key {_LISTED} ORDER BY status DESC, key DESC", page, asker)
    keys = f"SELECT key {_LISTED} AND status = ? AND key NOT IN (SELECT match {_OWN}) ORDER BY key DESC"
    return await listings.page(tx, keys, page, asker, status, asker)


async def unfinished(
    tx: Transaction, player: int, page: int, moment: Moment, *, only_due: bool = False
) -> Page[Listing]:
    """Those that wait for the player, the nearest deadline first, and then the others, newest first.

    The last rows of each are read to find that order. The limit on a player's unfinished matches bounds the cost.
    """
    rows = await tx.run(f"SELECT match, seat {_OWN} ORDER BY match DESC", player)
    seats = {row[0]: row[1] for row in rows}
    latest = await match_log.latest(tx, list(seats))

    def own_deadline(key: int) -> float:
        prompt = latest[key].prompt
        return prompt.deadline if prompt and seats[key] in prompt.seats else inf

    limit, offset = window(page)
    wanted = [key for key in seats if own_deadline(key) < inf] if only_due else seats
    keys, more = page_of(sorted(wanted, key=own_deadline)[offset : offset + limit])
    return Page(await listings.of_keys(tx, keys, player, moment), more)


async def last_moved(tx: Transaction, asker: int | None, keys: Sequence[int], moment: Moment) -> tuple[Listing, ...]:
    """Of these matches, one page of the live ones, the one that moved last first."""
    rows = await tx.each("SELECT key, setup FROM matches WHERE key = ?", [(key,) for key in keys])
    setups = {key: match_log.decode_setup(setup) for key, setup in rows}
    idle = {
        key: max(moment.now - prompted_at(setups[key], prompt), 0)
        for key, (prompt, end) in (await match_log.latest(tx, keys)).items()
        if prompt and not end
    }
    first = sorted(idle, key=idle.__getitem__)[: paging.SIZE]
    found = await listings.of_keys(tx, first, asker)
    return tuple(replace(listing, idle=round(idle[key], 1)) for key, listing in zip(first, found, strict=True))


async def spectators(tx: Transaction, ids: Sequence[str]) -> dict[str, int]:
    sql = f"SELECT topic, sum(spectators) FROM follows WHERE topic = ? AND node IN {ALIVE} GROUP BY topic"
    return {id: int(count) for id, count in await tx.each(sql, [(id,) for id in ids])}


async def attended(tx: Transaction, most: int) -> list[int]:
    """The keys of the newest public live matches that have a player connected to some node."""
    rows = await tx.run(
        "SELECT key FROM matches WHERE NOT private AND status = 'live' AND reserved_for IS NULL AND EXISTS"
        f" (SELECT 1 FROM follows WHERE topic = matches.id AND seats <> 0 AND node IN {ALIVE})"
        " ORDER BY key DESC LIMIT ?",
        most,
    )
    return [key for (key,) in rows]
