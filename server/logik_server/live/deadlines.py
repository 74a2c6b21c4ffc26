"""Ends matches on time, whether or not they are in memory.

There is no timer for each match. One loop reads the store's `due_at` index. An ordinary move does not update that
column, so a match may come up before its real deadline. The loop then finds nothing to end, and writes the later time.
"""

import asyncio
from collections.abc import Callable

from logik_server.live.play_time import BEAT_SECONDS, PlayTime
from logik_server.live.rooms import Rooms
from logik_server.match.commands import Expire
from logik_server.match.state import Match
from logik_server.match.timing import Moment, due_at
from logik_server.store import match_log
from logik_server.store.store import Store

_AT_ONCE = 200
_SHORTEST_PAUSE = 0.1


class Deadlines:
    """`when_due` hear of each match that came up, as it is afterwards."""

    def __init__(self, store: Store, time: PlayTime, rooms: Rooms) -> None:
        self.when_due: list[Callable[[Match], None]] = []
        self._store = store
        self._time = time
        self._rooms = rooms

    async def tick(self) -> float:
        """Beat, see to what is overdue, and give the seconds until this is next worth doing."""
        try:
            return await self._fire()
        finally:
            if self._time.interrupted:
                self._time.interrupted = False
                self._rooms.retell_clocks()

    async def _fire(self) -> float:
        next_due = await self._store.read(match_log.next_due)
        if next_due is None:
            self._time.resting = True
            return BEAT_SECONDS
        moment = await self._time.beat()
        if next_due <= moment.now:
            overdue = await self._store.read(match_log.due, moment.now, _AT_ONCE)
            await asyncio.gather(*(self._see_to(id, was_due_at, moment) for id, was_due_at in overdue))
        return min(max(next_due - moment.now, _SHORTEST_PAUSE), BEAT_SECONDS)

    async def _see_to(self, id: str, was_due_at: float, moment: Moment) -> None:
        match = await self._rooms.play(id, Expire(), at=moment)
        for listener in self.when_due:
            listener(match)
        # A match that is still running has been played on, waits for a bot, or was given time after an outage.
        if later := due_at(match, moment):
            await self._store.write(match_log.postpone, id, was_due_at, later)
