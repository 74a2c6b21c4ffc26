"""Quick pairing.

The queue itself is in the store, so that all nodes share it. Each entry has a ticket, by which its node knows the
connection that is waiting. An entry can be taken from the store at any time: by a pairing on any node, or by its
player queueing elsewhere. Whoever takes it out of `_waiting` tells its viewer what became of it, so they are told once.
"""

from collections.abc import Callable
from functools import partial

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, replies, requests
from logik_protocol.messages.lists import Waiting
from logik_protocol.settings import Settings, resolve
from logik_protocol.translation import _
from logik_server.cluster.relay import NodeMessage, Relay
from logik_server.cluster.sync import ClusterSync
from logik_server.config.limits import Limits, Rate
from logik_server.features.feature import Caller, Feature, handles
from logik_server.features.queue import sql
from logik_server.live import randomness
from logik_server.live.new_match import draft_match
from logik_server.live.play_time import PlayTime
from logik_server.live.quotas import Quotas
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Outgoing, Viewer
from logik_server.match.timing import Moment
from logik_server.runtime.clock import Clock
from logik_server.runtime.tasks import Tasks
from logik_server.store import match_log
from logik_server.store.paging import Page
from logik_server.store.players import digest
from logik_server.store.store import Store

_PATIENCE_SECONDS = 3


class QueueChanged(NodeMessage, frozen=True):
    """One of the hearing node's entries has been taken."""


class Queue(Feature):
    """`when_changed` are told whenever this node has changed the queue."""

    def __init__(
        self,
        store: Store,
        time: PlayTime,
        rooms: Rooms,
        quotas: Quotas,
        relay: Relay,
        cluster: ClusterSync | None,
        clock: Clock,
        tasks: Tasks,
        limits: Limits,
    ) -> None:
        self.when_changed: list[Callable[[], None]] = []
        self._store = store
        self._time = time
        self._rooms = rooms
        self._quotas = quotas
        self._relay = relay
        self._clock = clock
        self._tasks = tasks
        self._limits = limits
        self._tickets: dict[Viewer, str] = {}
        self._waiting: dict[str, tuple[Viewer, sql.Entry]] = {}
        self._look_again_at: dict[str, float] = {}
        self._leaving: set[str] = set()
        self._gone: set[str] = set()
        store.hooks.player_banned.append(sql.remove_player)
        relay.listen(QueueChanged, lambda topic, message: tasks.start(self._settle(list(self._waiting))))
        if cluster:
            cluster.when_lease_regained.append(self._look_again_for_all)

    @handles(requests.Queue, rate=Rate.NEW_MATCHES)
    async def queue(self, caller: Caller, request: requests.Queue) -> replies.Queued:
        terms = resolve(request.settings or Settings())
        account = caller.account
        key = None if request.key is None else digest(request.key)
        async with self._quotas.waived_if_repeated(account.key, key):
            self._quotas.check_can_watch(caller)
        if terms.seats == 1:
            raise Refusal("bad_settings", _("A solo match needs no opponent, so there is no queue for it."))
        caller.reserve_match(terms)
        await self._leave(caller)
        ticket = randomness.token()
        self._tickets[caller] = ticket
        entry = sql.Entry(account.key, ticket, self._relay.node, terms, account.player.bot, key or digest(ticket))
        placement = await self._enter(caller, entry)
        from_elsewhere = placement.replaced is not None and placement.replaced.request != entry.request
        return replies.Queued(replaced=from_elsewhere, busy=placement.busy)

    @handles(requests.Unqueue)
    async def unqueue(self, caller: Caller, request: requests.Unqueue) -> None:
        await self._leave(caller)

    async def waiting(self, page: int, *, bots: tuple[bool, ...], but: int | None) -> Page[Waiting]:
        gone = frozenset(self._gone)
        return await self._store.read_list(sql.waiting, self._relay.node, gone, page, bots=bots, but=but)

    async def start(self) -> None:
        if not self._store.shared:
            await self._store.write(sql.clear)

    async def tick(self) -> None:
        await self._sweep()
        await self._settle(list(self._waiting))
        await self._look_again_when_due()

    def caller_left(self, caller: Caller) -> None:
        """From now on this node pairs nobody with the caller, though the entry takes a moment to delete."""
        if ticket := self._tickets.pop(caller, None):
            self._waiting.pop(ticket, None)
            self._gone.add(ticket)
            self._tasks.start(self._sweep())

    async def _enter(self, viewer: Viewer, entry: sql.Entry) -> sql.Placement:
        draft = partial(self._draft, await self._time.wake())
        placement = await self._store.write(sql.enter, entry, tuple(self._gone), draft, self._quotas)
        self._waiting[entry.ticket] = viewer, entry
        self._announce_change()
        await self._tell_of(entry, placement)
        return placement

    async def _look_again(self, entry: sql.Entry) -> None:
        draft = partial(self._draft, await self._time.wake())
        placement = await self._store.write(sql.look_again, entry, tuple(self._gone), draft, self._quotas)
        if not placement.passed_over:
            self._announce_change()
        await self._tell_of(entry, placement)

    def _draft(self, moment: Moment, entry: sql.Entry, partner: sql.Entry) -> match_log.NewMatch:
        seats = {each.player: each.request for each in randomness.shuffled((entry, partner))}
        return draft_match(entry.terms, seats, moment, self._limits, private=False, rated=not entry.bot)

    async def _tell_of(self, entry: sql.Entry, placement: sql.Placement) -> None:
        if placement.passed_over:
            self._look_again_at[entry.ticket] = self._clock.monotonic() + _PATIENCE_SECONDS
        else:
            self._look_again_at.pop(entry.ticket, None)
        if replaced := placement.replaced:
            self._tell_node_of(replaced)
            if viewer := self._take(replaced.ticket):
                viewer.tell(Outgoing(notices.Unqueued()))
        if pair := placement.pair:
            self._tell_node_of(pair.partner)
            paired = [each for each in (self._take(entry.ticket), self._take(pair.partner.ticket)) if each]
            for each in paired:
                each.tell(Outgoing(notices.Paired(pair.stored.match.setup.id)))
            self._rooms.open(pair.stored, pair.first_step, *paired)
        elif placement.paired_before:
            await self._settle([entry.ticket])

    def _tell_node_of(self, taken: sql.Entry) -> None:
        if taken.node != self._relay.node:
            self._relay.tell(taken.node, QueueChanged(self._relay.node))

    async def _look_again_for_all(self) -> None:
        """While this node's lease had run out, others passed over its entries."""
        for _viewer, entry in list(self._waiting.values()):
            await self._look_again(entry)

    async def _look_again_when_due(self) -> None:
        """Whoever passed somebody over now takes a last opponent, or one who is no longer busy."""
        for ticket, due in list(self._look_again_at.items()):
            if ticket not in self._waiting:
                self._look_again_at.pop(ticket, None)
            elif due <= self._clock.monotonic():
                _viewer, entry = self._waiting[ticket]
                await self._look_again(entry)

    async def _leave(self, viewer: Viewer) -> None:
        """The viewer is still told of a pairing that got in first."""
        if ticket := self._tickets.get(viewer):
            self._leaving.add(ticket)
            try:
                await self._store.write(sql.leave, [ticket])
                await self._settle([ticket])
            finally:
                self._leaving.remove(ticket)
            self._announce_change()

    async def _sweep(self) -> None:
        """Delete the entries of connections that have ended."""
        if gone := tuple(self._gone):
            await self._store.write(sql.leave, gone)
            self._gone.difference_update(gone)
            self._announce_change()

    async def _settle(self, tickets: list[str]) -> None:
        """Tell those whose entries were taken by another node, or by a commit whose outcome was unknown."""
        entries = [self._waiting[ticket][1] for ticket in tickets if ticket in self._waiting]
        if not entries:
            return
        for entry, stored in await self._store.read(sql.fates, entries):
            if stored:
                await self._show_match(entry.ticket, stored.match.setup.id)
            elif (viewer := self._take(entry.ticket)) and entry.ticket not in self._leaving:
                viewer.tell(Outgoing(notices.Unqueued()))

    async def _show_match(self, ticket: str, id: str) -> None:
        """`paired` promises a state, so the match is read first. If that fails, the entry waits for the next tick."""
        async with self._rooms.ready_to_watch(id) as room:
            if viewer := self._take(ticket):
                viewer.tell(Outgoing(notices.Paired(id)))
                self._rooms.admit(room, viewer)

    def _take(self, ticket: str) -> Viewer | None:
        if ticket not in self._waiting:
            return None
        viewer, _entry = self._waiting.pop(ticket)
        del self._tickets[viewer]
        return viewer

    def _announce_change(self) -> None:
        for listener in self.when_changed:
            listener()
