"""Lists of matches. Each is a walk along one index, so it costs the same however many matches there are."""

from msgspec.structs import replace

from logik_protocol.messages.lists import Listing
from logik_protocol.messages.state import Prompt, Result
from logik_server.match.state import Match
from logik_server.match.timing import Moment, seconds_left
from logik_server.store import matches
from logik_server.store.company import company_of
from logik_server.store.database import Row, Transaction
from logik_server.store.pages import Page, page_of, window

_COLUMNS = "key, setup, status, created_at, matches.ended_at, outcome, winner, reason"
_LOBBY = "matches WHERE NOT private AND status <> 'over' ORDER BY status DESC, key DESC"
_OF_PLAYER = "seats JOIN matches ON key = match WHERE player = ?"


async def lobby(tx: Transaction, asker: int | None, page: int) -> Page[Listing]:
    """Open invitations, then live matches, each newest first."""
    return page_of([await _listing(tx, row, asker) for row in await _rows(tx, _LOBBY, page)])


async def recent(tx: Transaction, asker: int | None, page: int) -> Page[Listing]:
    where = "matches WHERE NOT private AND status = 'over' AND started ORDER BY ended_at DESC, key DESC"
    return page_of([await _listing(tx, row, asker) for row in await _rows(tx, where, page)])


async def history(tx: Transaction, player: int, page: int, *, with_private: bool) -> Page[Listing]:
    """Invitations that nobody took are left out."""
    shown = "seats.ended_at IS NOT NULL AND started" + ("" if with_private else " AND NOT private")
    where = f"{_OF_PLAYER} AND {shown} ORDER BY seats.ended_at DESC, match DESC"
    return page_of([await _listing(tx, row, player) for row in await _rows(tx, where, page, player)])


async def unfinished(tx: Transaction, player: int, page: int, moment: Moment) -> Page[Listing]:
    listings = []
    for row in await _rows(tx, f"{_OF_PLAYER} AND seats.ended_at IS NULL ORDER BY match DESC", page, player):
        listing = await _listing(tx, row, player)
        match = (await matches.news(tx, row[0], Match(matches.decode_setup(row[1]))))[0].after
        if due := match.prompt:
            listing = replace(
                listing, prompt=Prompt(due.round, due.turn, due.seats, seconds_left(match.setup, due, moment))
            )
        listings.append(listing)
    return page_of(listings)


async def fingerprint(tx: Transaction) -> object:
    """Changes when the lobby's first page gains or loses an entry."""
    listed = await tx.run(f"SELECT key, status FROM {_LOBBY} LIMIT ? OFFSET ?", *window(1))
    waiting = await tx.run("SELECT ticket FROM queue ORDER BY since LIMIT ? OFFSET ?", *window(1))
    return [tuple(row) for row in (*listed, *waiting)]


async def _rows(tx: Transaction, source: str, page: int, *parameters: object) -> list[Row]:
    return list(await tx.run(f"SELECT {_COLUMNS} FROM {source} LIMIT ? OFFSET ?", *parameters, *window(page)))


async def _listing(tx: Transaction, row: Row, player: int | None) -> Listing:
    key, stored_setup, status, created_at, ended_at, outcome, winner, reason = row
    setup, company = matches.decode_setup(stored_setup), await company_of(tx, key)
    prompt = await matches.last_prompt(tx, key)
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
        result=Result(outcome, winner, reason, company.ratings) if outcome else None,
        ended_at=ended_at,
    )
