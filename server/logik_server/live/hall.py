"""The parts of a running server that requests act on, and the tick that keeps them in time."""

import logging

from logik_protocol.errors import Refusal
from logik_server import logs
from logik_server.live import deadlines
from logik_server.live.analyst import Analyst
from logik_server.live.bots import Bots
from logik_server.live.chat import Chat
from logik_server.live.lobby import Lobby
from logik_server.live.opener import Opener
from logik_server.live.playtime import PlayTime
from logik_server.live.queue import Queue
from logik_server.live.rooms import Rooms
from logik_server.live.roster import Roster
from logik_server.live.viewer import Viewer
from logik_server.metrics import Metrics
from logik_server.options import Options
from logik_server.store import heartbeat, queue
from logik_server.store.store import Store
from logik_server.tasks import Tasks

log = logging.getLogger("logik")


class Hall:
    def __init__(self, store: Store, options: Options, metrics: Metrics) -> None:
        clock, limits = options.clock, options.limits
        self.store, self.clock, self.limits, self.metrics = store, clock, limits, metrics
        self.tasks = Tasks()
        self.time = PlayTime(store, clock)
        self.rooms = Rooms(store, self.time)
        self.opener = Opener(store, self.time, self.rooms, limits)
        self.lobby = Lobby(clock, self.tasks)
        self.queue = Queue(store, self.time, self.rooms, self.opener, self.lobby)
        self.chat = Chat(self.rooms, clock, limits, enabled=options.chat)
        self.bots = Bots(self.rooms, self.time, self.tasks)
        self.analyst = Analyst()
        self.roster = Roster(store, self.rooms)
        self.rooms.listeners += self.lobby.notice, metrics.count, logs.note, lambda step: self.bots.attend(step.after)

    async def open(self) -> None:
        await self.store.write(queue.clear)
        await self.time.beat()
        await self.roster.open()
        self.tasks.start(self._keep_ticking())

    async def close(self) -> None:
        await self.tasks.stop()
        await self.bots.worker.close()
        await self.analyst.worker.close()

    def dismiss(self, viewer: Viewer) -> None:
        """Forget a connection that has ended."""
        self.roster.viewers.discard(viewer)
        self.lobby.followers.discard(viewer)
        self.queue.drop(viewer)
        for id in list(viewer.watching):
            self.rooms.unwatch(id, viewer)

    async def _keep_ticking(self) -> None:
        pause = 0.0
        while True:
            await self.clock.sleep(pause)
            pause = heartbeat.INTERVAL
            try:
                pause = await deadlines.fire(self.store, self.time, self.rooms, self.bots)
                await self.queue.sweep()
                await self.rooms.refresh()
                await self.roster.refresh()
                if self.time.interrupted:
                    self.time.interrupted = False
                    self.rooms.retell_clocks()
            except Refusal:
                pass  # The store has logged why, and the next tick finds the same work.
            except Exception:
                log.exception("A tick failed")
