"""Players waiting to be paired. A player has one entry, and its ticket names the connection that holds it."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import msgspec

from logik_protocol.messages.lists import Waiting
from logik_protocol.settings import Terms
from logik_server.cluster import nodes
from logik_server.live.quotas import Quotas
from logik_server.match.state import Step
from logik_server.store import match_log, paging, players, short_clocks
from logik_server.store.database import Transaction

_LIVE = f"(node = ? OR node IN {nodes.ALIVE})"
_BUSY = f"(queue.short_clock AND {short_clocks.busy('queue.player')})"


class Entry(NamedTuple):
    """`request` is stored with the seat, so that the match which an entry became can be found again."""

    player: int
    ticket: str
    node: str
    terms: Terms
    bot: bool
    request: bytes


class Pair(NamedTuple):
    """A match that was made just now, and the other player's entry."""

    partner: Entry
    stored: match_log.Stored
    first_step: Step


class Placement(NamedTuple):
    """What became of an entry. `replaced` is the player's earlier one.

    `passed_over` says that it waits though somebody else does too: a last opponent, or one of the two is `busy` with
    another short clock. `paired_before` says that its request had made a match already.
    """

    replaced: Entry | None = None
    pair: Pair | None = None
    passed_over: bool = False
    paired_before: bool = False
    busy: bool = False


Draft = Callable[[Entry, Entry], match_log.NewMatch]


async def enter(tx: Transaction, entry: Entry, gone: Collection[str], draft: Draft, quotas: Quotas) -> Placement:
    """For a new entry. The tickets in `gone` leave first."""
    await leave(tx, gone)
    if await match_log.requested(tx, entry.player, entry.request):
        return Placement(paired_before=True)
    await quotas.check_can_sit(tx, entry.player)
    replaced = None
    for ticket, node, request in await tx.run("SELECT ticket, node, request FROM queue WHERE player = ?", entry.player):
        replaced = entry._replace(ticket=ticket, node=node, request=request)
        await remove_player(tx, entry.player)
    placement = await _pair_or_wait(tx, entry, draft, quotas, since=None, patient=not entry.bot)
    return placement._replace(replaced=replaced)


async def look_again(tx: Transaction, entry: Entry, gone: Collection[str], draft: Draft, quotas: Quotas) -> Placement:
    """For an entry that has been waiting. It keeps its place, unless its player has got too many matches meanwhile."""
    await leave(tx, gone)
    if await match_log.requested(tx, entry.player, entry.request):
        return Placement(paired_before=True)
    for (since,) in await tx.run("SELECT since FROM queue WHERE ticket = ?", entry.ticket):
        await leave(tx, [entry.ticket])
        if await quotas.may_sit(tx, entry.player):
            return await _pair_or_wait(tx, entry, draft, quotas, since=since, patient=False)
    return Placement()


async def _pair_or_wait(
    tx: Transaction, entry: Entry, draft: Draft, quotas: Quotas, *, since: float | None, patient: bool
) -> Placement:
    """Pair with whoever has waited longest on the same terms. A `patient` entry passes over somebody just played."""
    last_opponent = await _last_opponent(tx, entry.player)
    busy = entry.terms.time_control.is_one_sitting and await short_clocks.is_busy(tx, entry.player)
    passed_over = False
    for partner, their_last_opponent, partner_is_busy in await _longest_waiting(tx, entry):
        just_met = partner.player == last_opponent or their_last_opponent == entry.player
        if busy or partner_is_busy or (just_met and patient):
            passed_over = True
            continue
        await leave(tx, [partner.ticket])
        # A key that its sender has since used for `create` must not stand for two matches.
        key_is_used = await match_log.requested(tx, partner.player, partner.request)
        if not key_is_used and await quotas.may_sit(tx, partner.player):
            new = draft(entry, partner)
            return Placement(pair=Pair(partner, await match_log.create(tx, new), new.step))

    await tx.run(
        "INSERT INTO queue (player, ticket, node, terms, variant, mode, bot, request, since, last_opponent,"
        " short_clock) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(entry.player, entry.ticket, entry.node, _encoded(entry.terms), entry.terms.variant, entry.terms.mode),
        *(entry.bot, entry.request, since or await tx.now(), last_opponent, entry.terms.time_control.is_one_sitting),
    )
    return Placement(passed_over=passed_over, busy=busy)


async def _longest_waiting(tx: Transaction, entry: Entry) -> list[tuple[Entry, int | None, bool]]:
    """Those who want the same and may meet this player, each with their last opponent and whether they are busy.

    Any two who are not would have been paired if they could, so there are only ever a few of those.
    """
    rows = await tx.run(
        f"SELECT player, ticket, node, request, last_opponent, {_BUSY} AS busy FROM queue"
        f" WHERE terms = ? AND bot = ? AND {_LIVE}"
        " AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocks.player = ? AND blocked = queue.player)"
        " AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocks.player = queue.player AND blocked = ?)"
        f" ORDER BY busy, since LIMIT {paging.SIZE}",
        *(_encoded(entry.terms), entry.bot, entry.node, await tx.now(), entry.player, entry.player),
    )
    return [
        (Entry(player, ticket, node, entry.terms, entry.bot, request), last_opponent, bool(busy))
        for player, ticket, node, request, last_opponent, busy in rows
    ]


async def _last_opponent(tx: Transaction, player: int) -> int | None:
    sql = "SELECT opponent FROM seats WHERE player = ? AND ended_at IS NOT NULL ORDER BY ended_at DESC, match DESC"
    rows = await tx.run(f"{sql} LIMIT 1", player)
    return rows[0][0] if rows else None


def _encoded(terms: Terms) -> str:
    return msgspec.json.encode(terms).decode()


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
    """Longest wait first. `bots` says which kinds of player are wanted, and `but` is one to leave out.

    Whoever is busy cannot be accepted, and is left out too.
    """
    rows = await tx.run(
        f"SELECT ticket, terms, {players.RATED_COLUMNS}"
        f" FROM (SELECT * FROM queue WHERE {_LIVE} AND bot IN (?, ?) AND player <> ? AND NOT {_BUSY}"
        " ORDER BY since, player LIMIT ? OFFSET ?) AS queue"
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
