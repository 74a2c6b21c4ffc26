"""One running server apart from its sockets: the store, the rooms, the features, and the loops that tick them."""

from collections.abc import Awaitable, Callable

from logik_protocol.errors import Refusal
from logik_server.cluster.bus import Bus
from logik_server.config.options import Options
from logik_server.features import all_features
from logik_server.features.feature import Caller, Feature, Services
from logik_server.live.play_time import BEAT_SECONDS
from logik_server.runtime.logs import log
from logik_server.store.database import Database

Tick = Callable[[], Awaitable[float | None]]


class Node(Services):
    """Making one only wires it up, which is enough to have the features' hooks in `store`. `start` sets it going."""

    def __init__(self, database: Database, bus: Bus, options: Options) -> None:
        super().__init__(database, bus, options)
        self.features = all_features(self)
        self._minding_callers = self._features_with("caller_left")

    async def start(self) -> None:
        self.store.serving = True
        await self.lease.take()
        self.relay.start()
        await self.time.beat()
        ticks: list[Tick] = [self.deadlines.tick, self.relay.poll, self.rooms.refresh]
        if self.store.shared:
            ticks = [self.lease.renew, self.lease.poll, self.sync.poll, *ticks, self.time.keep_up]
        ticks += [feature.tick for feature in self._features_with("tick")]
        for tick in ticks:
            self.tasks.start(self._repeat(tick))

    async def stop(self) -> None:
        await self.tasks.stop()
        if self.store.shared:
            self.tasks.start(self.lease.give_up())
            await self.tasks.stop(patience=1)
        for feature in self.features:
            await feature.stop()
        for worker in self.workers:
            await worker.close()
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
            await self.options.clock.sleep(pause)
            pause = BEAT_SECONDS
            try:
                pause = await tick() or BEAT_SECONDS
            except Refusal:
                pass  # The store has logged why, and the next tick finds the same work.
            except Exception:  # noqa: BLE001 - even after a bug, the next tick must come
                log.exception("A tick failed")
