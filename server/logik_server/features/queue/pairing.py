"""Quick pairing.

The queue itself is in the store, so that all nodes share it. A player enters it, and their node then looks at all who
want the same, and makes the pairs in which it has a player. Of two who enter at once, at least one sees the other. So a
pair locks only its two players, and whoever loses a race for one looks again.

Each entry has a ticket, by which its node knows the connection that is waiting. An entry can be taken from the store at
any time. Whoever takes it out of `_waiting` tells its viewer what became of it, so they are told once.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, replies, requests
from logik_protocol.messages.lists import Waiting
from logik_protocol.settings import Settings, resolve
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.features.queue import sql
from logik_server.features.queue.sql import Entry, Pool
from logik_server.live import randomness
from logik_server.live.new_match import draft_match
from logik_server.live.viewer import Outgoing, Viewer
from logik_server.runtime.keyed_locks import KeyedLocks
from logik_server.store import match_log
from logik_server.store.news import Changed
from logik_server.store.paging import Page
from logik_server.store.players import digest

_PATIENCE_SECONDS = 3
"""For so long a person passes over whoever they have just played."""


class _Waiter(NamedTuple):
    viewer: Viewer
    entry: Entry
    patient_until: float


class Queue(Feature):
    """`when_changed` are told whenever this node has changed the queue."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.when_changed: list[Callable[[], None]] = []
        self._entries: dict[Viewer, Entry] = {}
        self._waiting: dict[str, _Waiter] = {}
        self._gone: dict[str, Entry] = {}
        self._being_paired: set[str] = set()
        self._looking = KeyedLocks()
        self._relay.listen(Changed, self._hear_changed)

    @handles(requests.Queue, rate=Rate.NEW_MATCHES)
    async def queue(self, caller: Caller, request: requests.Queue) -> replies.Queued:
        terms = resolve(request.settings or Settings())
        player, is_program = caller.account.key, caller.account.player.bot
        key = None if request.key is None else digest(request.key)
        async with self._quotas.waived_if_repeated(player, key):
            self._quotas.check_can_watch(caller)
        if terms.seats == 1:
            raise Refusal("bad_settings", _("A solo match needs no opponent, so there is no queue for it."))
        self._budgets.reserve_match(caller.address, terms)
        await self._leave(caller)
        ticket = randomness.token()
        entry = self._entries[caller] = Entry(player, ticket, Pool(terms, is_program), key or digest(ticket))
        reply = await self._store.write([player], sql.enter, entry, self._store.node, self._quotas)
        patience = 0 if is_program else _PATIENCE_SECONDS
        self._waiting[ticket] = _Waiter(caller, entry, self._clock.monotonic() + patience)
        await self._look_for(entry)
        await self._settle_all_of(player)
        self._announce_change()
        return reply

    @handles(requests.Unqueue)
    async def unqueue(self, caller: Caller, request: requests.Unqueue) -> None:
        await self._leave(caller)

    async def waiting(self, page: int, *, bots: tuple[bool, ...], but: int | None) -> Page[Waiting]:
        gone = frozenset(self._gone)
        return await self._store.read_list(sql.waiting, self._store.node, gone, page, bots=bots, but=but)

    async def tick(self) -> None:
        """Patience runs out, short clocks stop, nodes come back, and an entry can go with no word."""
        await asyncio.gather(*map(self._delete, self._gone.values()))
        if self._waiting:
            entries = [each.entry for each in self._waiting.values()]
            await asyncio.gather(*map(self._settle, await self._store.read_latest(sql.missing, entries)))
            pools = await self._store.read_latest(sql.pools_with_company)
            by_pool = {each.entry.pool: each.entry for each in self._waiting.values()}
            await asyncio.gather(*(self._look_for(by_pool[pool]) for pool in pools if pool in by_pool))

    def caller_left(self, caller: Caller) -> None:
        """From now on this node pairs nobody with the caller, though the entry takes a moment to delete."""
        if entry := self._entries.pop(caller, None):
            self._waiting.pop(entry.ticket, None)
            self._gone[entry.ticket] = entry
            self._tasks.start(self._delete(entry))

    async def _look_for(self, entry: Entry) -> None:
        """In a crowd, one look pairs most of those who are waiting to have theirs."""
        async with self._looking.of(entry.pool):
            if entry.ticket not in self._waiting or entry.ticket in self._being_paired:
                return
            pairs = self._own_pairs(*await self._store.read_latest(sql.candidates, entry.pool, self._store.node))
            self._being_paired.update(each.ticket for pair in pairs for each in pair)
        await asyncio.gather(*(self._pair_or_look_again(*pair) for pair in pairs))

    async def _pair_or_look_again(self, *entries: Entry) -> None:
        try:
            await self._pair(entries)
        finally:
            self._being_paired.difference_update(entry.ticket for entry in entries)
        for entry in entries:
            await self._settle(entry)
            await self._look_for(entry)

    def _own_pairs(self, candidates: list[sql.Candidate], blocks: set[tuple[int, int]]) -> list[tuple[Entry, Entry]]:
        """Each takes whoever has waited longest of those whom they may meet."""
        unpaired: list[sql.Candidate] = []
        pairs = []
        for newer in candidates:
            if newer.entry.ticket in self._gone or newer.entry.ticket in self._being_paired:
                continue
            waiter = self._waiting.get(newer.entry.ticket)
            is_patient = waiter is None or self._clock.monotonic() < waiter.patient_until
            older = next((each for each in unpaired if newer.may_meet(each, blocks, is_patient)), None)
            if older is None:
                unpaired.append(newer)
                continue
            unpaired.remove(older)
            if waiter or older.entry.ticket in self._waiting:
                pairs.append((older.entry, newer.entry))
        return pairs

    async def _pair(self, entries: Sequence[Entry]) -> None:
        pool = entries[0].pool
        seats = {each.player: each.request for each in randomness.shuffled(entries)}
        new = draft_match(pool.terms, seats, await self._time.wake(), self._limits, private=False, rated=not pool.bot)
        stored = await self._store.write([*seats], sql.pair, entries, new, self._quotas, self._store.hooks)
        if stored:
            paired = [viewer for entry in entries if (viewer := self._take(entry))]
            for viewer in paired:
                viewer.tell(Outgoing(notices.Paired(stored.match.setup.id)))
            self._rooms.open(stored, new.step, *paired)
        self._announce_change()

    async def _leave(self, viewer: Viewer) -> None:
        """The viewer is still told of a pairing that got in first."""
        if entry := self._entries.get(viewer):
            if await self._store.write([entry.player], sql.leave, entry):
                self._take(entry)
            await self._settle(entry)
            self._announce_change()

    async def _delete(self, entry: Entry) -> None:
        await self._store.write([entry.player], sql.leave, entry)
        self._gone.pop(entry.ticket, None)
        self._announce_change()

    def _hear_changed(self, news: Changed) -> Awaitable[None] | None:
        return self._settle_all_of(news.topic) if isinstance(news.topic, int) else None

    async def _settle_all_of(self, player: int) -> None:
        for viewer in self._connections.of(player):
            if entry := self._entries.get(viewer):
                await self._settle(entry)

    async def _settle(self, entry: Entry) -> None:
        """If the entry is no longer in the store, tell its viewer what became of it."""
        if entry.ticket not in self._waiting or not await self._store.read_latest(sql.missing, [entry]):
            return
        if id := await self._store.read(match_log.requested, entry.player, entry.request):
            # `paired` promises a state, so the match is read first.
            async with self._rooms.ready_to_watch(id) as room:
                if viewer := self._take(entry):
                    viewer.tell(Outgoing(notices.Paired(room.id)))
                    self._rooms.admit(room, viewer)
        elif viewer := self._take(entry):
            viewer.tell(Outgoing(notices.Unqueued()))

    def _take(self, entry: Entry) -> Viewer | None:
        if waiter := self._waiting.pop(entry.ticket, None):
            del self._entries[waiter.viewer]
        return waiter and waiter.viewer

    def _announce_change(self) -> None:
        for listener in self.when_changed:
            listener()
