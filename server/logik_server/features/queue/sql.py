"""Players waiting to be paired. A player has one entry, and its ticket names the connection that holds it."""

from collections.abc import Collection, Sequence, Set
from typing import NamedTuple

import msgspec

from logik_protocol.messages.lists import Waiting
from logik_protocol.messages.replies import Queued
from logik_protocol.settings import Terms
from logik_server.features.blocks import blockers_among
from logik_server.live.quotas import Quotas
from logik_server.store import match_log, nodes, paging, players, short_clocks
from logik_server.store.database import Transaction
from logik_server.store.news import Changed

_LIVE = f"(node = ? OR node IN {nodes.ALIVE})"
_BUSY = f"(queue.short_clock AND {short_clocks.busy('queue.player')})"
_MOST_CANDIDATES = 128


class Pool(NamedTuple):
    """Those who want the same. Programs have pools of their own."""

    terms: Terms
    bot: bool


class Entry(NamedTuple):
    """`request` is stored with the seat, so that the match which an entry became can be found again."""

    player: int
    ticket: str
    pool: Pool
    request: bytes


class Candidate(NamedTuple):
    entry: Entry
    last_opponent: int | None

    def may_meet(self, other: "Candidate", blocks: Set[tuple[int, int]], is_patient: bool) -> bool:
        one, two = self.entry.player, other.entry.player
        have_just_met = self.last_opponent == two or other.last_opponent == one
        return not (have_just_met and is_patient) and blocks.isdisjoint([(one, two), (two, one)])


async def enter(tx: Transaction, entry: Entry, node: str, quotas: Quotas) -> Queued:
    """In place of the player's earlier entry. It stores nothing if its request has made a match already."""
    player, ticket, (terms, bot), request = entry
    if await match_log.requested(tx, player, request):
        return Queued()
    await quotas.check_can_sit(tx, player)
    earlier = [request for (request,) in await tx.run("SELECT request FROM queue WHERE player = ?", player)]
    if earlier:
        await remove_player(tx, player)
    last_opponent = "SELECT opponent FROM seats WHERE player = ? AND ended_at IS NOT NULL"
    is_short = terms.time_control.is_one_sitting
    await tx.run(
        "INSERT INTO queue (player, ticket, node, terms, variant, mode, bot, request, short_clock, since,"
        " last_opponent) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, unix_now(),"
        f" ({last_opponent} ORDER BY ended_at DESC, match DESC LIMIT 1))",
        *(player, ticket, node, _encoded(terms), terms.variant, terms.mode, bot, request, is_short, player),
    )
    busy = is_short and await short_clocks.is_busy(tx, player)
    return Queued(replaced=earlier not in ([], [request]), busy=busy)


async def candidates(tx: Transaction, pool: Pool, node: str) -> tuple[list[Candidate], set[tuple[int, int]]]:
    """Those who are free to play, the longest wait first, and who among them has blocked whom.

    Any two who may meet are soon paired, so there are many only for a moment. It then takes the newest, so that players
    who have all blocked each other cannot fill the list.
    """
    rows = await tx.run(
        f"SELECT player, ticket, request, last_opponent FROM queue WHERE terms = ? AND bot = ? AND {_LIVE}"
        f" AND NOT {_BUSY} ORDER BY since DESC LIMIT {_MOST_CANDIDATES}",
        *(_encoded(pool.terms), pool.bot, node),
    )
    found = [Candidate(Entry(player, ticket, pool, request), last) for player, ticket, request, last in reversed(rows)]
    if len(found) < 2:
        return [], set()
    sql = "SELECT blocks.player, blocked FROM blocks JOIN queue ON queue.player = blocked WHERE blocks.player = ?"
    return found, {(row[0], row[1]) for row in await tx.each(sql, [(each.entry.player,) for each in found])}


async def pools_with_company(tx: Transaction) -> list[Pool]:
    rows = await tx.run("SELECT terms, bot FROM queue GROUP BY terms, bot HAVING count(*) > 1")
    return [Pool(msgspec.json.decode(terms, type=Terms), bool(bot)) for terms, bot in rows]


async def pair(
    tx: Transaction, entries: Sequence[Entry], new: match_log.NewMatch, quotas: Quotas, hooks: match_log.Hooks
) -> match_log.Stored | None:
    """Gives `None` if they can no longer meet. An entry that can meet nobody is deleted."""
    free = await tx.each(f"SELECT 1 FROM queue WHERE ticket = ? AND NOT {_BUSY}", [(each.ticket,) for each in entries])
    if len(free) < len(entries) or await blockers_among(tx, *(each.player for each in entries)):
        return None
    for entry in entries:
        # A key that its sender has since used for `create` must not stand for two matches.
        if await match_log.requested(tx, entry.player, entry.request) or not await quotas.may_sit(tx, entry.player):
            await remove_player(tx, entry.player)
            return None
    await remove_player(tx, *(each.player for each in entries))
    return await match_log.create(tx, new, hooks)


async def leave(tx: Transaction, entry: Entry) -> bool:
    """Gives whether it was still there."""
    was_waiting = not await missing(tx, [entry])
    await tx.run("DELETE FROM queue WHERE ticket = ?", entry.ticket)
    return was_waiting


async def remove_player(tx: Transaction, *keys: int) -> None:
    await tx.each("DELETE FROM queue WHERE player = ?", [(key,) for key in keys])
    tx.news += map(Changed, keys)


async def missing(tx: Transaction, entries: Sequence[Entry]) -> list[Entry]:
    rows = await tx.each("SELECT ticket FROM queue WHERE ticket = ?", [(each.ticket,) for each in entries])
    found = {ticket for (ticket,) in rows}
    return [each for each in entries if each.ticket not in found]


def _encoded(terms: Terms) -> str:
    return msgspec.json.encode(terms).decode()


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
        *(node, min(bots), max(bots), but or 0, *paging.window(page)),
    )
    entries, more = paging.page_of(rows)
    still_here = [
        Waiting(players.account(player).player, msgspec.json.decode(terms, type=Terms))
        for ticket, terms, *player in entries
        if ticket not in gone
    ]
    return paging.Page(tuple(still_here), more)
