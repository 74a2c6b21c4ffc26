"""Turns rows of `matches` into the entries of a list. Which rows, and in what order, is up to each feature."""

from logik_protocol.messages.lists import Listing
from logik_server.match import public
from logik_server.store import match_log
from logik_server.store.database import Row, Transaction
from logik_server.store.lineup import lineup_of
from logik_server.store.paging import Page, page_of, window

COLUMNS = "key, setup, status, created_at, matches.ended_at"
OF_PLAYER = "seats JOIN matches ON key = match WHERE player = ?"


async def page(tx: Transaction, source: str, number: int, player: int | None, *parameters: object) -> Page[Listing]:
    """`source` is the SQL after FROM. It should walk one index, so that its cost does not grow with the database."""
    rows = await tx.run(f"SELECT {COLUMNS} FROM {source} LIMIT ? OFFSET ?", *parameters, *window(number))
    return page_of([await listing(tx, row, player) for row in rows])


async def listing(tx: Transaction, row: Row, player: int | None) -> Listing:
    """`row` has the `COLUMNS`, and `player` is the one whose seat is given."""
    key, stored_setup, status, created_at, ended_at = row
    setup = match_log.decode_setup(stored_setup)
    lineup = await lineup_of(tx, key)
    prompt, end = await match_log.latest(tx, key)
    return Listing(
        match=setup.id,
        settings=setup.terms,
        private=setup.private,
        rated=setup.rated,
        status=status,
        players=(*lineup.players, None)[: setup.terms.seats],
        round=prompt.round if prompt else 0,
        turn=prompt.turn if prompt else 0,
        created_at=created_at,
        seat=next((seat for seat, each in enumerate(lineup.players) if each.id == str(player)), None),
        result=public.result_of(end, lineup.ratings) if end else None,
        ended_at=ended_at,
    )
