"""Work that waits for some of the database's connections, and goes in batches."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine, Hashable, Sequence
from typing import Any

from msgspec import Struct

from logik_server.runtime.pace import Pace
from logik_server.store.news import Topic

_MOST_LOCKS = 128
"""In one batch. PostgreSQL has room for about 64 for each connection, and under half of a node's take any."""


class Job(Struct):
    """Jobs of one `kind` do the same sort of `work`. One that is `brief` needs no transaction.

    It can have its `shared_locks` in common with the rest of its batch, but none of its `locks`.
    """

    kind: Hashable
    work: Any
    done: asyncio.Future[Any]
    brief: bool = False
    locks: Sequence[Topic] = ()
    shared_locks: Sequence[Topic] = ()
    tries: int = 0


class Lane:
    """A batch has up to `most` jobs of one kind, which need different locks. So they can share their round trips.

    Jobs that need the same lock run in the order in which they came, and wait here instead of on a connection. With no
    `most`, a batch is simply all that is waiting, which is right for a database that does one thing at a time.

    A job that `run` leaves unanswered goes in the next batch.
    """

    def __init__(
        self, run: Callable[[list[Job]], Coroutine[Any, Any, Any]], *, connections: int, most: int | None, busy: float
    ) -> None:
        self._run = run
        self._connections = connections
        self._most = most
        self._loop = asyncio.get_running_loop()
        self._pace = Pace(self._loop.time, busy=busy)
        self._waiting: deque[Job] = deque()
        self._running: dict[asyncio.Task[None], list[Job]] = {}
        self._planned = False

    def add(self, job: Job) -> asyncio.Future[Any]:
        self._waiting.append(job)
        if not self._planned:
            self._plan()
        return job.done

    def running(self) -> list[Job]:
        return [job for jobs in self._running.values() for job in jobs]

    async def close(self) -> None:
        """For when nobody waits for an answer any more."""
        self._connections = 0
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _plan(self) -> None:
        if self._waiting and not self._planned and len(self._running) < self._connections:
            self._planned = True
            self._loop.call_later(self._pace.seconds_to_wait(), self._start_batches)

    def _start_batches(self) -> None:
        self._planned = False
        while len(self._running) < self._connections and (batch := self._take_batch()):
            self._pace.begin_batch(len(batch))
            task = self._loop.create_task(self._run(batch))
            self._running[task] = batch
            task.add_done_callback(self._end_batch)

    def _end_batch(self, task: asyncio.Task[None]) -> None:
        self._waiting.extendleft([job for job in reversed(self._running.pop(task)) if not job.done.done()])
        self._plan()

    def _take_batch(self) -> list[Job]:
        if self._most is None:
            waiting, self._waiting = self._waiting, deque()
            return list(waiting)
        batch: list[Job] = []
        passed_over: list[Job] = []
        locks = 0
        busy = locks_of(self.running())
        while self._waiting and len(batch) < self._most and locks < _MOST_LOCKS:
            job = self._waiting.popleft()
            if job.done.cancelled():
                continue
            if (not batch or job.kind == batch[0].kind) and busy.isdisjoint([*job.locks, *job.shared_locks]):
                batch.append(job)
                locks += len(job.locks)
            else:
                passed_over.append(job)
                busy.update(job.shared_locks)
            busy.update(job.locks)
        self._waiting.extendleft(reversed(passed_over))
        return batch


def locks_of(jobs: Sequence[Job]) -> set[Topic]:
    return {lock for job in jobs for lock in (*job.locks, *job.shared_locks)}
