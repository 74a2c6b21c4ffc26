"""Players waiting to be paired. A player has one entry, and its ticket names the connection that holds it."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import msgspec

from logik_protocol.messages.lists import Waiting
from logik_protocol.settings import Terms
from logik_server.store import matches, pages, players
from logik_server.store.database import Transaction


class Entry(NamedTuple):
    player: int
    ticket: str
    terms: Terms
    bot: bool
    request: bytes | None


class Entered(NamedTuple):
    """`replaced` is the ticket of the player's earlier entry. If a match was made, `partner` is the other's."""

    replaced: str | None
    partner: str | None = None
    match: matches.Stored | None = None


async def enter(
    tx: Transaction, entry: Entry, gone: Collection[str], begin: Callable[[Entry, Entry], matches.Opening]
) -> Entered:
    """Pair with whoever has waited longest on the same terms, or else wait. The tickets in `gone` leave first."""
    await leave(tx, gone)
    if earlier := await matches.requested(tx, entry.player, entry.request):
        return Entered(None, None, earlier)
    own = await tx.run("DELETE FROM queue WHERE player = ? RETURNING ticket", entry.player)
    replaced = own[0][0] if own else None

    terms = msgspec.json.encode(entry.terms).decode()
    sql = "SELECT player, ticket, request FROM queue WHERE terms = ? AND bot = ? ORDER BY since LIMIT 1"
    for player, ticket, request in await tx.run(sql, terms, entry.bot):
        await leave(tx, [ticket])
        # A key that its sender has since used for `create` must not stand for two matches.
        request = None if await matches.requested(tx, player, request) else request
        partner = entry._replace(player=player, ticket=ticket, request=request)
        return Entered(replaced, ticket, await matches.create(tx, begin(entry, partner)))

    await tx.run(
        "INSERT INTO queue (player, ticket, terms, variant, mode, bot, request, since) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(entry.player, entry.ticket, terms, entry.terms.variant, entry.terms.mode),
        *(entry.bot, entry.request, await tx.now()),
    )
    return Entered(replaced)


async def leave(tx: Transaction, tickets: Collection[str]) -> None:
    await tx.each("DELETE FROM queue WHERE ticket = ?", [(ticket,) for ticket in tickets])


async def clear(tx: Transaction) -> None:
    await tx.run("DELETE FROM queue")


async def waiting(tx: Transaction, gone: Collection[str]) -> tuple[Waiting, ...]:
    rows = await tx.run(
        f"SELECT ticket, terms, {players.RATED_COLUMNS} FROM (SELECT * FROM queue ORDER BY since LIMIT ?) AS queue"
        " JOIN players ON key = queue.player LEFT JOIN ratings ON (ratings.player, ratings.variant, ratings.mode)"
        " = (queue.player, queue.variant, queue.mode) ORDER BY since",
        pages.SIZE,
    )
    return tuple(
        Waiting(players.account(player).player, msgspec.json.decode(terms, type=Terms))
        for ticket, terms, *player in rows
        if ticket not in gone
    )
