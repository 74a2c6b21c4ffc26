"""One running server apart from its sockets: the store, the rooms, the features, and the loops that tick them."""

import logging
from collections.abc import Awaitable, Callable

from logik_protocol.errors import Refusal
from logik_server.cluster.bus import Bus
from logik_server.cluster.following import Following
from logik_server.cluster.lease import Lease
from logik_server.cluster.relay import Relay
from logik_server.cluster.sync import RoomSync
from logik_server.config.options import Options
from logik_server.features import all_features
from logik_server.features.feature import Caller, Feature
from logik_server.live import randomness
from logik_server.live.budgets import Budgets
from logik_server.live.connections import Connections
from logik_server.live.deadlines import Deadlines
from logik_server.live.merger import Merger
from logik_server.live.play_time import BEAT_SECONDS, PlayTime
from logik_server.live.rooms import Rooms
from logik_server.runtime.metrics import Metrics
from logik_server.runtime.tasks import Tasks
from logik_server.store.database import Database
from logik_server.store.store import Store

log = logging.getLogger("logik")
Tick = Callable[[], Awaitable[float | None]]


class Node:
    """Making one only wires it up, which is enough to have the features' hooks in `store`. `start` sets it going."""

    def __init__(self, database: Database, bus: Bus, options: Options) -> None:
        self._clock = options.clock
        self._tasks = Tasks()
        self.metrics = Metrics()
        self.budgets = Budgets(options.limits, options.clock)
        self.store = Store(database, randomness.match_id(), self.metrics.commit_seconds)
        self.time = PlayTime(self.store, options.clock, self._tasks)
        merger = Merger(options.clock, self._tasks)
        self.rooms = Rooms(self.store, self.time, merger)
        self._deadlines = Deadlines(self.store, self.time, self.rooms, options.clock, self._tasks)
        self._relay = Relay(self.store, bus, self._tasks)
        following = Following(self.store, self._relay, self._tasks)
        self._lease = Lease(self.store, self._relay, following)
        self._sync = RoomSync(self.store, self.rooms, self._relay, following, self._lease, self._tasks)
        self.features = all_features(
            options=options,
            budgets=self.budgets,
            store=self.store,
            time=self.time,
            rooms=self.rooms,
            connections=Connections(self.store),
            deadlines=self._deadlines,
            relay=self._relay,
            following=following,
            sync=self._sync,
            merger=merger,
            tasks=self._tasks,
            metrics=self.metrics,
        )
        self._minding_callers = self._features_with("caller_left")

    async def start(self) -> None:
        self.store.serving = True
        await self._lease.take()
        self._relay.start()
        await self.time.beat()
        ticks: list[Tick] = [self._deadlines.tick, self._relay.poll, self.rooms.refresh]
        if self.store.shared:
            ticks = [self._lease.renew, self._lease.poll, self._sync.poll, *ticks, self.time.keep_up]
        ticks += [feature.tick for feature in self._features_with("tick")]
        for tick in ticks:
            self._tasks.start(self._repeat(tick))

    async def stop(self) -> None:
        await self._tasks.stop()
        if self.store.shared:
            self._tasks.start(self._lease.give_up())
            await self._tasks.stop(patience=1)
        for feature in self.features:
            await feature.stop()
        await self.store.close()

    def caller_left(self, caller: Caller) -> None:
        for feature in self._minding_callers:
            feature.caller_left(caller)

    def _features_with(self, method: str) -> list[Feature]:
        return [feature for feature in self.features if method in vars(type(feature))]

    async def _repeat(self, tick: Tick) -> None:
        """Each tick has its own loop, so one that fails or hangs stops no other. It may give its next pause."""
        pause = 0.0
        while True:
            await self._clock.sleep(pause)
            pause = BEAT_SECONDS
            try:
                pause = await tick() or BEAT_SECONDS
            except Refusal:
                pass  # The store has logged why, and the next tick finds the same work.
            except Exception:
                log.exception("A tick failed")
