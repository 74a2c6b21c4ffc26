"""Players waiting to be paired. A player has one entry, and its ticket names the connection that holds it."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import msgspec

from logik_protocol.messages.lists import Waiting
from logik_protocol.settings import Terms
from logik_server.cluster import nodes
from logik_server.live.quotas import Quotas
from logik_server.store import match_log, paging, players
from logik_server.store.database import Transaction

_LIVE = f"(node = ? OR node IN {nodes.ALIVE})"


class Entry(NamedTuple):
    """`request` is stored with the seat, so that the match which an entry became can be found again."""

    player: int
    ticket: str
    node: str
    terms: Terms
    bot: bool
    request: bytes


class Entered(NamedTuple):
    """`replaced` is the player's earlier entry. If a match was made just now, `partner` is the other's."""

    replaced: Entry | None
    partner: Entry | None = None
    match: match_log.Stored | None = None


async def enter(
    tx: Transaction,
    entry: Entry,
    gone: Collection[str],
    pair: Callable[[Entry, Entry], match_log.NewMatch],
    quotas: Quotas,
    *,
    again: bool = False,
) -> Entered:
    """Pair with whoever has waited longest on the same terms, or else wait. The tickets in `gone` leave first.

    With `again`, only if the entry is still waiting. Whoever has got too many matches while waiting leaves the queue.
    """
    await leave(tx, gone)
    if earlier := await match_log.requested(tx, entry.player, entry.request):
        return Entered(None, None, earlier)
    if not again:
        await quotas.check_can_sit(tx, entry.player)
    elif not await quotas.may_sit(tx, entry.player):
        await leave(tx, [entry.ticket])
    if again and await missing(tx, [entry.ticket]):
        return Entered(None)
    own = await tx.run("SELECT ticket, node, request FROM queue WHERE player = ?", entry.player)
    if own:
        await remove_player(tx, entry.player)
    replaced = entry._replace(ticket=own[0][0], node=own[0][1], request=own[0][2]) if own else None

    terms = msgspec.json.encode(entry.terms).decode()
    now = await tx.now()
    sql = f"SELECT player, ticket, node, request FROM queue WHERE terms = ? AND bot = ? AND {_LIVE}"
    for player, ticket, node, request in await tx.run(
        f"{sql} ORDER BY since LIMIT 1", terms, entry.bot, entry.node, now
    ):
        await leave(tx, [ticket])
        # A key that its sender has since used for `create` must not stand for two matches.
        if await match_log.requested(tx, player, request) or not await quotas.may_sit(tx, player):
            return (await enter(tx, entry, (), pair, quotas))._replace(replaced=replaced)
        partner = Entry(player, ticket, node, entry.terms, entry.bot, request)
        return Entered(replaced, partner, await match_log.create(tx, pair(entry, partner)))

    await tx.run(
        "INSERT INTO queue (player, ticket, node, terms, variant, mode, bot, request, since)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(entry.player, entry.ticket, entry.node, terms, entry.terms.variant, entry.terms.mode),
        *(entry.bot, entry.request, now),
    )
    return Entered(replaced)


async def leave(tx: Transaction, tickets: Collection[str]) -> None:
    await tx.exclude_others()
    await tx.each("DELETE FROM queue WHERE ticket = ?", [(ticket,) for ticket in tickets])


async def remove_player(tx: Transaction, player: int) -> None:
    await tx.run("DELETE FROM queue WHERE player = ?", player)


async def first_tickets(tx: Transaction) -> list[str]:
    rows = await tx.run("SELECT ticket FROM queue ORDER BY since LIMIT ? OFFSET ?", *paging.window(1))
    return [ticket for (ticket,) in rows]


async def clear(tx: Transaction) -> None:
    await tx.run("DELETE FROM queue")


async def missing(tx: Transaction, tickets: Sequence[str]) -> set[str]:
    found = await tx.each("SELECT ticket FROM queue WHERE ticket = ?", [(ticket,) for ticket in tickets])
    return set(tickets) - {ticket for (ticket,) in found}


async def fates(tx: Transaction, entries: Sequence[Entry]) -> list[tuple[Entry, match_log.Stored | None]]:
    """The entries that are no longer waiting, each with the match that it became, if any."""
    gone = await missing(tx, [entry.ticket for entry in entries])
    return [
        (entry, await match_log.requested(tx, entry.player, entry.request)) for entry in entries if entry.ticket in gone
    ]


async def waiting(
    tx: Transaction, node: str, gone: Collection[str], page: int, *, bots: Collection[bool], but: int | None
) -> paging.Page[Waiting]:
    """Longest wait first. `bots` says which kinds of player are wanted, and `but` is one to leave out."""
    rows = await tx.run(
        f"SELECT ticket, terms, {players.RATED_COLUMNS}"
        f" FROM (SELECT * FROM queue WHERE {_LIVE} AND bot IN (?, ?) AND player <> ? ORDER BY since, player"
        " LIMIT ? OFFSET ?) AS queue"
        " JOIN players ON key = queue.player LEFT JOIN ratings ON (ratings.player, ratings.variant, ratings.mode)"
        " = (queue.player, queue.variant, queue.mode) ORDER BY since, queue.player",
        *(node, await tx.now(), min(bots), max(bots), but or 0, *paging.window(page)),
    )
    entries, more = paging.page_of(rows)
    still_here = [
        Waiting(players.account(player).player, msgspec.json.decode(terms, type=Terms))
        for ticket, terms, *player in entries
        if ticket not in gone
    ]
    return paging.Page(tuple(still_here), more)
