"""Ends matches on time, whether or not they are in memory.

There is no timer for each match. One loop reads the store's `due_at` index. An ordinary move does not update that
column, so a match may come up before its real deadline. The loop then finds nothing to end, and writes the later time.
"""

import asyncio
from collections.abc import Callable
from math import inf

from logik_server.live.play_time import BEAT_SECONDS, PlayTime
from logik_server.live.rooms import Rooms
from logik_server.match.commands import Expire
from logik_server.match.state import Match, Step
from logik_server.match.timing import Moment, due_at, warnings
from logik_server.runtime.clock import Clock
from logik_server.runtime.tasks import Tasks
from logik_server.store import match_log
from logik_server.store.database import Operation
from logik_server.store.store import Store

_AT_ONCE = 200
_SHORTEST_PAUSE = 0.1


class Deadlines:
    """`when_due` hear of each match that came up, as it is afterwards. `when_running_out` hear of each seat whose
    time for a warning has come, on just one node.

    Play time runs while a match is unfinished, or one of `other_waits` says that something else has a deadline.
    """

    def __init__(self, store: Store, time: PlayTime, rooms: Rooms, clock: Clock, tasks: Tasks) -> None:
        self.when_due: list[Callable[[Match], None]] = []
        self.when_running_out: list[Callable[[Match, int], None]] = []
        self.other_waits: list[Operation[bool]] = []
        self._store = store
        self._time = time
        self._rooms = rooms
        self._clock = clock
        self._tasks = tasks
        rooms.when_committed.append(self._note_step)

    async def tick(self) -> float:
        """Beat, see to what is overdue, and give the seconds until this is next worth doing."""
        try:
            return await self._fire()
        finally:
            if self._time.interrupted:
                self._time.interrupted = False
                self._rooms.retell_clocks()

    def _note_step(self, step: Step) -> None:
        """A bank that is nearly empty can run out before the loop's next look."""
        prompt = step.after.prompt
        if prompt and prompt.banks:
            left = prompt.deadline - self._time.now().now
            if left < BEAT_SECONDS:
                self._tasks.start(self._expire_after(step.after.setup.id, left))

    async def _expire_after(self, id: str, seconds: float) -> None:
        await self._clock.sleep(max(seconds, 0) + _SHORTEST_PAUSE)
        await self._rooms.play(id, Expire(), at=await self._time.beat())

    async def _fire(self) -> float:
        next_due = await self._store.read_latest(match_log.next_due)
        if next_due == inf and not any([await self._store.read_latest(each) for each in self.other_waits]):
            self._time.resting = True
            return BEAT_SECONDS
        moment = await self._time.beat()
        if next_due <= moment.now:
            overdue = await self._store.read_latest(match_log.due, moment.now, _AT_ONCE)
            await asyncio.gather(*(self._see_to(id, was_due_at, moment) for id, was_due_at in overdue))
        return min(max(next_due - moment.now, _SHORTEST_PAUSE), BEAT_SECONDS)

    async def _see_to(self, id: str, was_due_at: float, moment: Moment) -> None:
        match = await self._rooms.play(id, Expire(), at=moment)
        for listener in self.when_due:
            listener(match)
        # A match that is still running has been played on, waits for a bot, was given time, or is due a warning.
        later = due_at(match, moment)
        if later and await self._store.write_chore((), match_log.postpone, id, was_due_at, later):
            for seat, at in warnings(match).items():
                if was_due_at <= at <= moment.now:
                    for warn in self.when_running_out:
                        warn(match, seat)
