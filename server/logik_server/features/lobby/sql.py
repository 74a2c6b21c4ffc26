"""The lobby's queries."""

from collections.abc import Mapping, Sequence
from math import inf

from msgspec.structs import replace

from logik_protocol.concepts import Status
from logik_protocol.messages.lists import Listing
from logik_server.match import public
from logik_server.match.facts import Setup
from logik_server.match.timing import Moment, prompted_at
from logik_server.store import listings, match_log, paging
from logik_server.store.database import Transaction
from logik_server.store.paging import Page, page_of, window

_LISTED = "FROM matches WHERE NOT private AND status <> 'over' AND reserved_for IS NULL"
_ORDER = "ORDER BY status DESC, key DESC"
_OWN = "FROM seats WHERE player = ? AND ended_at IS NULL"


async def public_matches(tx: Transaction, asker: int | None, page: int) -> Page[Listing]:
    """Open invitations, then live matches, each newest first."""
    return await listings.page(tx, f"SELECT key {_LISTED} {_ORDER}", page, asker)


async def of_others(tx: Transaction, asker: int | None, status: Status, page: int) -> Page[Listing]:
    """The public matches with this status in which the asker has no seat, newest first."""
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
    return Page(await with_prompts(tx, keys, latest, player, moment), more)


async def with_prompts(
    tx: Transaction, keys: Sequence[int], latest: Mapping[int, match_log.Latest], player: int, moment: Moment
) -> tuple[Listing, ...]:
    setups = await _setups(tx, keys)
    entries = []
    for key, listing in zip(keys, await listings.of_keys(tx, keys, player), strict=True):
        prompt = latest[key].prompt
        entries.append(replace(listing, prompt=public.prompt_of(setups[key], prompt, moment) if prompt else None))
    return tuple(entries)


async def last_moved(tx: Transaction, asker: int | None, keys: Sequence[int], moment: Moment) -> tuple[Listing, ...]:
    """Of these matches, one page of the live ones, the one that moved last first."""
    setups = await _setups(tx, keys)
    idle = {
        key: max(moment.now - prompted_at(setups[key], prompt), 0)
        for key, (prompt, end) in (await match_log.latest(tx, keys)).items()
        if prompt and not end
    }
    first = sorted(idle, key=idle.__getitem__)[: paging.SIZE]
    found = await listings.of_keys(tx, first, asker)
    return tuple(replace(listing, idle=round(idle[key], 1)) for key, listing in zip(first, found, strict=True))


async def _setups(tx: Transaction, keys: Sequence[int]) -> dict[int, Setup]:
    rows = await tx.each("SELECT key, setup FROM matches WHERE key = ?", [(key,) for key in keys])
    return {key: match_log.decode_setup(setup) for key, setup in rows}
