"""One running server apart from its sockets: the store, the rooms, the features, and the loops that tick them."""

import logging
from collections.abc import Awaitable, Callable

from logik_protocol.errors import Refusal
from logik_server.cluster.bus import Bus
from logik_server.cluster.relay import Relay
from logik_server.cluster.sync import ClusterSync
from logik_server.config.options import Options
from logik_server.features import all_features
from logik_server.features.feature import Caller
from logik_server.live.budgets import Budgets
from logik_server.live.connections import Connections
from logik_server.live.deadlines import Deadlines
from logik_server.live.play_time import BEAT_SECONDS, PlayTime
from logik_server.live.rooms import Rooms
from logik_server.runtime.metrics import Metrics
from logik_server.runtime.tasks import Tasks
from logik_server.store.database import Database
from logik_server.store.store import Store

log = logging.getLogger("logik")


class Node:
    """Making one only wires it up, which is enough to have the features' hooks in `store`. `start` sets it going."""

    def __init__(self, database: Database, bus: Bus, options: Options) -> None:
        self._clock = options.clock
        self._tasks = Tasks()
        self.metrics = Metrics()
        self.budgets = Budgets(options.limits, options.clock)
        self.store = Store(database, self.metrics.commit_seconds)
        self.time = PlayTime(self.store, options.clock)
        self.rooms = Rooms(self.store, self.time, self._tasks)
        self._deadlines = Deadlines(self.store, self.time, self.rooms, options.clock, self._tasks)
        connections = Connections()
        relay = Relay(bus)
        self._cluster = (
            ClusterSync(self.store, self.rooms, connections, relay, self._tasks) if database.shared else None
        )
        self.features = all_features(
            options=options,
            budgets=self.budgets,
            store=self.store,
            time=self.time,
            rooms=self.rooms,
            connections=connections,
            deadlines=self._deadlines,
            relay=relay,
            cluster=self._cluster,
            tasks=self._tasks,
            metrics=self.metrics,
        )

    async def start(self) -> None:
        if self._cluster:
            await self._cluster.join()
            self._tasks.start(self._repeat(self._cluster.renew_lease))
        for feature in self.features:
            await feature.start()
        await self.time.beat()
        self._tasks.start(self._repeat(self._deadlines.tick))
        if self._cluster:
            self._tasks.start(self._repeat(self._cluster.poll))
        self._tasks.start(self._repeat(self.rooms.refresh))
        for feature in self.features:
            self._tasks.start(self._repeat(feature.tick))

    async def stop(self) -> None:
        await self._tasks.stop()
        if self._cluster:
            self._tasks.start(self._cluster.retire())
            await self._tasks.stop(patience=1)
        for feature in self.features:
            await feature.stop()
        await self.store.close()

    def caller_left(self, caller: Caller) -> None:
        for feature in self.features:
            feature.caller_left(caller)

    async def _repeat(self, tick: Callable[[], Awaitable[float | None]]) -> None:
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
