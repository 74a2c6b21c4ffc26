"""The parts of a running server that requests act on, and the tick that keeps them in time."""

import logging
from collections.abc import Awaitable, Callable

from logik_protocol.errors import Refusal
from logik_server.cluster.bus import Bus
from logik_server.config.options import Options
from logik_server.live import deadlines
from logik_server.live.analyst import Analyst
from logik_server.live.bots import Bots
from logik_server.live.chat import Chat
from logik_server.live.cluster import Cluster
from logik_server.live.lobby import Lobby
from logik_server.live.match_opener import MatchOpener
from logik_server.live.play_time import PlayTime
from logik_server.live.queue import Queue
from logik_server.live.relay import Relay
from logik_server.live.rooms import Rooms
from logik_server.live.roster import Roster
from logik_server.live.viewer import Viewer
from logik_server.match.state import Step
from logik_server.runtime import logs
from logik_server.runtime.metrics import Metrics
from logik_server.runtime.tasks import Tasks
from logik_server.store import heartbeat, queue
from logik_server.store.store import Store

log = logging.getLogger("logik")


class Hall:
    def __init__(self, store: Store, options: Options, metrics: Metrics, bus: Bus) -> None:
        clock, limits = options.clock, options.limits
        self.store, self.clock, self.limits, self.metrics = store, clock, limits, metrics
        self.tasks, relay = Tasks(), Relay(bus)
        self.time = PlayTime(store, clock)
        self.rooms = Rooms(store, self.time)
        self.opener = MatchOpener(store, self.time, self.rooms, limits, relay)
        self.lobby = Lobby(clock, self.tasks, relay)
        self.queue = Queue(store, self.time, self.rooms, self.opener, self.lobby, relay)
        self.chat = Chat(self.rooms, clock, limits, relay, enabled=options.chat)
        self.bots = Bots(self.rooms, self.time, clock, self.tasks)
        self.analyst = Analyst()
        self.roster = Roster(store, self.rooms)
        self._cluster = Cluster(store, self.rooms, self.queue, self.lobby, relay, self.tasks) if store.shared else None
        self.rooms.listeners.append(self._stepped)

    async def open(self) -> None:
        await (self._cluster.join(self.store.name) if self._cluster else self.store.write(queue.clear))
        await self.time.beat()
        await self.roster.open()
        self.tasks.start(self._repeat(self._keep_time))
        self.tasks.start(self._repeat(self._tidy))

    async def close(self) -> None:
        await self.tasks.stop()
        if self._cluster:
            self.tasks.start(self._cluster.retire())
            await self.tasks.stop(patience=1)
        await self.bots.worker.close()
        await self.analyst.worker.close()

    def dismiss(self, viewer: Viewer) -> None:
        """Forget a connection that has ended."""
        self.roster.viewers.discard(viewer)
        self.lobby.followers.discard(viewer)
        if self.queue.drop(viewer):
            self.tasks.start(self.queue.sweep())
        for id in list(viewer.watching):
            self.rooms.unwatch(id, viewer)

    def _stepped(self, step: Step) -> None:
        self.metrics.count(step)
        if step.before.prompt is None or step.after.end:
            self.lobby.changed_by(step.after)
            logs.note(step.after)
        if step.after.setup.seed:
            self.bots.attend(step.after)

    async def _keep_time(self) -> float:
        pause = await deadlines.fire(self.store, self.time, self.rooms, self.bots)
        if self.time.interrupted:
            self.time.interrupted = False
            self.rooms.retell_clocks()
        return pause

    async def _tidy(self) -> float:
        if self._cluster:
            await self._cluster.poll()
        await self.queue.sweep()
        await self.queue.settle()
        await self.rooms.refresh()
        await self.roster.refresh()
        return heartbeat.INTERVAL

    async def _repeat(self, tick: Callable[[], Awaitable[float]]) -> None:
        """`tick` gives the seconds until it is next due."""
        pause = 0.0
        while True:
            await self.clock.sleep(pause)
            pause = heartbeat.INTERVAL
            try:
                pause = await tick()
            except Refusal:
                pass  # The store has logged why, and the next tick finds the same work.
            except Exception:
                log.exception("A tick failed")
