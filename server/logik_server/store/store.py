"""Reads and writes, in batches: the writes of many matches and players share a transaction, and one wait for the disk.

Each is put in a lane, and its caller gets a future that is settled once its batch is durable. If the commit fails,
everyone in it is told `unavailable`, which means that the outcome is unknown.

A write whose locks are taken is left for the next batch, so that it does not hold up the rest of this one. Only one
that is alone, or has been left a few times, waits its turn in the database.

A batch that gives up on another transaction's lock has committed nothing, so it can be tried again. It is halved, and
the halves are tried without waiting, until only the stuck parts are left to refuse.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial
from math import inf
from typing import Any, Concatenate, ParamSpec

from prometheus_client import Histogram

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_server.runtime.logs import log
from logik_server.runtime.meter import delegated
from logik_server.store import match_log, outbox
from logik_server.store.database import Database, DatabaseFailed, Locked, Operation, T, Transaction
from logik_server.store.lane import Job, Lane, locks_of
from logik_server.store.match_log import Append, Appended, Hooks
from logik_server.store.news import Topic

P = ParamSpec("P")
Work = Callable[Concatenate[Transaction, P], Coroutine[Any, Any, T]]
_Written = tuple[list[Job], list[Any], set[str]]

_TRIES = 3
_UNHEALTHY_SECONDS = 3
_BUSY_WRITES_A_SECOND = 2400
_BUSY_READS_A_SECOND = 600
_MOST_JOBS = 1000
_MOST_LISTS = 16


class Store:
    """Whatever goes wrong with the database is refused as `unavailable`. `failures` counts failed tries to commit.

    `when_posted` hear of the nodes that a commit has left news for, and `when_in_doubt` of the topics that a failed
    one may have changed. A store that is not `serving` belongs to a host's command, which reports failures itself.
    """

    def __init__(self, database: Database, node: str, commit_seconds: Histogram) -> None:
        self.node = node
        self.shared = database.shared
        self.name = database.name
        self.hooks = Hooks()
        self.failures = 0
        self.serving = False
        self.when_posted: list[Callable[[set[str]], None]] = []
        self.when_in_doubt: list[Callable[[set[Topic]], None]] = []
        self._database = database
        self._commit_seconds = commit_seconds
        self._loop = asyncio.get_running_loop()
        self._failing = False
        self._move_failed_at = -inf
        writes = partial(Lane, self._commit, busy=_BUSY_WRITES_A_SECOND)
        reads = partial(Lane, self._read_for_moves, busy=_BUSY_READS_A_SECOND)
        lists = partial(Lane, partial(self._read, database.read_list), busy=inf)
        if database.concurrent:
            self._moves, self._endings, self._writes, self._chores = [
                writes(connections=count, most=_MOST_JOBS) for count in (2, 1, 2, 1)
            ]
            self._reads = reads(connections=2, most=_MOST_JOBS)
            self._lists = lists(connections=2, most=_MOST_LISTS)
        else:
            self._moves = self._endings = self._writes = self._chores = writes(connections=1, most=None)
            self._reads = reads(connections=1, most=None)
            self._lists = lists(connections=1, most=1)

    def read(self, operation: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        return self._reads.add(self._job(operation, args, kwargs))

    def read_latest(self, operation: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """A cheaper `read`, for an operation whose statements need not see the same moment."""
        return self._reads.add(self._job(operation, args, kwargs, brief=True))

    def read_list(self, operation: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """For whatever can wait. Moves, deadlines and sign-ins use `read`, which never queues behind this."""
        return self._lists.add(self._job(operation, args, kwargs))

    def write(
        self, locks: Sequence[Topic], operation: Work[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """`locks` name all that it changes, or needs to stay as it is. It may refuse, but only before any change."""
        return self._writes.add(self._job(operation, args, kwargs, locks))

    def write_chore(
        self, locks: Sequence[Topic], operation: Work[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """A `write` that no request pays for. Thousands can come at once, so no other waits behind them."""
        return self._chores.add(self._job(operation, args, kwargs, locks))

    async def write_alone(self, operation: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """In no lane, so that no stuck batch holds it up. It takes no lock, and changes things in one statement."""
        job = self._job(operation, args, kwargs, brief=True)
        await self._commit([job])
        result: T = job.done.result()
        return result

    def append(self, append: Append) -> asyncio.Future[Appended | None]:
        """Gives `None`, having changed nothing, if the match's log has moved on."""
        done = self._loop.create_future()
        if append.step.is_a_move:
            return self._moves.add(Job(Append, append, done, brief=append.due_at is None))
        match = append.step.after
        tournaments = [match.setup.tournament] if match.setup.tournament else []
        return self._endings.add(Job(Append, append, done, locks=match_log.locks_of(match), shared_locks=tournaments))

    async def wait_for_moves(self) -> None:
        """Until those that have gone to the database have been stored or refused."""
        if moves := [job.done for job in self._moves.running() + self._endings.running() if job.kind is Append]:
            await asyncio.wait(moves)

    def moves_are_failing(self) -> bool:
        """Whether a move has just failed, with none stored since. Only on a shared store can a beat work regardless."""
        return self.shared and self._loop.time() - self._move_failed_at < _UNHEALTHY_SECONDS

    async def close(self) -> None:
        for lane in self._moves, self._endings, self._writes, self._chores, self._reads, self._lists:
            await lane.close()
        await self._database.close()

    def _job(
        self, operation: Work[P, T], args: Any, kwargs: Any, locks: Sequence[Topic] = (), brief: bool = False
    ) -> Job:
        """Its processor time is charged to the request that asks for it."""
        work = delegated(lambda tx: _outcome(operation(tx, *args, **kwargs)))
        return Job(operation, work, self._loop.create_future(), brief, locks)

    async def _read_for_moves(self, jobs: list[Job]) -> None:
        brief = all(job.brief for job in jobs)
        if not await self._read(self._database.read_latest if brief else self._database.read, jobs):
            self._move_failed_at = self._loop.time()

    async def _read(self, read: Callable[[Operation[list[Any]]], Awaitable[list[Any]]], jobs: list[Job]) -> bool:
        try:
            _settle(jobs, await read(lambda tx: tx.together([job.work for job in jobs])))
        except DatabaseFailed as error:
            self._report(error)
            self._refuse(jobs, error)
            return False
        except Exception as bug:  # noqa: BLE001 - it is raised again for everyone in the batch
            _settle(jobs, [bug] * len(jobs))
        return True

    async def _commit(self, jobs: list[Job]) -> None:
        began = self._loop.time()
        await self._try_to_commit(jobs, patient=True)
        self._commit_seconds.observe(self._loop.time() - began)

    async def _try_to_commit(self, jobs: list[Job], *, patient: bool) -> None:
        if unfair := [job for job in jobs if job.kind is Append and job.work.stands and not job.work.stands()]:
            _settle(unfair, [unavailable() for _job in unfair])
            jobs = [job for job in jobs if job not in unfair]
        if not jobs:
            return
        try:
            done, outcomes, posted_to = await self._transact(jobs, patient)
        except Locked as error:
            self.failures += 1
            if patient and self.serving:
                log.warning("A commit gave up waiting for a lock. Clocks stand still while any move is held up.")
            if middle := len(jobs) // 2:
                await self._try_to_commit(jobs[:middle], patient=False)
                await self._try_to_commit(jobs[middle:], patient=False)
            else:
                self._refuse(jobs, error)
            return
        except Exception as error:  # noqa: BLE001 - even after a bug, everyone in the batch must be answered
            self.failures += 1
            self._report(error)
            self._refuse(jobs, error)
            for doubt in self.when_in_doubt:
                doubt(locks_of(jobs))
            return

        if self._failing:
            log.warning("The database works again")
        self._failing = False
        if done and done[0].kind is Append:
            self._move_failed_at = -inf
        _settle(done, outcomes)
        for wake in self.when_posted:
            wake(posted_to)

    def _transact(self, jobs: list[Job], patient: bool) -> Awaitable[_Written]:
        write_all = partial(self._write, jobs)
        if not self._database.concurrent or (patient and all(job.brief for job in jobs)):
            return self._database.write_briefly(write_all)
        locks = locks_of(jobs)
        if not patient:
            return self._database.write_at_once(write_all, locks)
        if len(jobs) > 1 and locks and jobs[0].tries < _TRIES:
            return self._database.write(partial(self._write_the_free, jobs, locks))
        return self._database.write(write_all, locks)

    async def _write_the_free(self, jobs: list[Job], locks: set[Topic], tx: Transaction) -> _Written:
        busy = await tx.try_locks(locks)
        for job in jobs:
            job.tries += 1
        return await self._write([job for job in jobs if busy.isdisjoint(locks_of([job]))], tx)

    async def _write(self, jobs: list[Job], tx: Transaction) -> _Written:
        """Gives the jobs in the order in which they ran, their outcomes, and the nodes that were left news."""
        tx.news = []
        appends = [job for job in jobs if job.kind is Append]
        others = [job for job in jobs if job.kind is not Append]
        outcomes: list[Any] = await match_log.append(tx, [job.work for job in appends], self.hooks) if appends else []
        outcomes += await tx.together([job.work for job in others])
        posted_to = await outbox.post(tx, self.node, tx.news) if self.shared and tx.news else set()
        return appends + others, outcomes, posted_to

    def _refuse(self, jobs: list[Job], cause: Exception) -> None:
        if any(job.kind is Append for job in jobs):
            self._move_failed_at = self._loop.time()
        _settle(jobs, [unavailable(cause) for _job in jobs])

    def _report(self, error: Exception) -> None:
        if not isinstance(error, DatabaseFailed):
            log.error("A commit failed", exc_info=error)
        elif self.serving and not self._failing:
            log.error("The database failed (%s). Moves are refused and clocks stand still until it works.", error)
            self._failing = True


async def _outcome(work: Awaitable[T]) -> T | Refusal:
    try:
        return await work
    except Refusal as refusal:
        return refusal


def _settle(jobs: list[Job], outcomes: Sequence[object]) -> None:
    for job, outcome in zip(jobs, outcomes, strict=True):
        if job.done.done():
            continue
        if isinstance(outcome, Exception):
            job.done.set_exception(outcome)
        else:
            job.done.set_result(outcome)


def unavailable(cause: Exception | None = None) -> Refusal:
    refusal = Refusal("unavailable", _("The server cannot reach its database just now. Send that again in a moment."))
    refusal.__cause__ = cause
    return refusal
