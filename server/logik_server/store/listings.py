"""Turns matches into the entries of a list. Which matches, and in what order, is up to each feature."""

from collections.abc import Sequence

from logik_protocol.messages.lists import Listing
from logik_server.match import public
from logik_server.match.timing import Moment
from logik_server.store import match_log
from logik_server.store.database import Transaction
from logik_server.store.lineup import lineups_of
from logik_server.store.paging import Page, page_of, window


async def page(tx: Transaction, keys_sql: str, number: int, player: int | None, *parameters: object) -> Page[Listing]:
    """`keys_sql` selects matches' keys in order. It must read one index alone, or late pages would be slow."""
    rows, more = page_of(await tx.run(f"{keys_sql} LIMIT ? OFFSET ?", *parameters, *window(number)))
    return Page(await of_keys(tx, [key for (key,) in rows], player), more)


async def of_keys(
    tx: Transaction, keys: Sequence[int], player: int | None, moment: Moment | None = None
) -> tuple[Listing, ...]:
    """`player` is the one whose seat is given. With a `moment`, each has its prompt."""
    sql = "SELECT key, setup, status, created_at, ended_at FROM matches WHERE key = ?"
    rows = await tx.each(sql, [(key,) for key in keys])
    lineups = await lineups_of(tx, keys)
    latest = await match_log.latest(tx, keys)
    entries = []
    for key, stored_setup, status, created_at, ended_at in rows:
        setup = match_log.decode_setup(stored_setup)
        lineup = lineups[key]
        prompt, end = latest[key]
        listing = Listing(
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
            prompt=public.prompt_of(setup, prompt, moment) if prompt and moment else None,
            result=public.result_of(setup, len(lineup.players), end, lineup.ratings) if end else None,
            ended_at=ended_at,
            coached=setup.coached,
            invited=lineup.invited,
            tournament=setup.tournament,
            rematch_rated=setup.rematch_rated,
            daily=setup.daily,
        )
        entries.append(listing)
    return tuple(entries)
