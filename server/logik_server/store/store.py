"""Group commit: writes from all matches and players share a transaction, and so one wait for the disk.

A write is put on a list and its caller gets a future. One task takes everything on the list, runs it in one
transaction, and settles the futures once that is durable. What arrives meanwhile makes up the next batch. If the
commit fails, everyone in it is told `unavailable`, which means that the outcome is unknown.

A batch that gives up on another transaction's lock has committed nothing, so it can be tried again. It is halved, and
the halves are tried without waiting, until only the stuck parts are left to refuse. A match that was stuck is then kept
out of the batches until it gets through, so that its players' resends hold nobody up.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from math import inf
from typing import Any, Concatenate, ParamSpec

from prometheus_client import Histogram

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_server.runtime.meter import delegated
from logik_server.runtime.pace import Pace
from logik_server.store import match_log
from logik_server.store.database import Database, DatabaseFailed, Locked, Operation, T, Transaction
from logik_server.store.hooks import Hooks

log = logging.getLogger("logik")
P = ParamSpec("P")

_BUSY_WRITES_A_SECOND = 2400
_UNHEALTHY_SECONDS = 3
_MOST_STUCK = 10_000

_Appends = Sequence[tuple[match_log.Append, asyncio.Future[match_log.Appended | None]]]
_Writes = Sequence[tuple[Operation[Any], asyncio.Future[Any]]]


class Store:
    """Whatever goes wrong with the database is refused as `unavailable`. `failures` counts failed tries to commit."""

    def __init__(self, database: Database, commit_seconds: Histogram) -> None:
        self._commit_seconds = commit_seconds
        self.failures = 0
        self.hooks = Hooks()
        self.shared = database.shared
        self.name = database.name
        self._database = database
        self._failing = False
        self._loop = asyncio.get_running_loop()
        self._move_failed_at = -inf
        self._stuck: set[int] = set()
        self._pace = Pace(self._loop.time, busy=_BUSY_WRITES_A_SECOND)
        self._appends: list[tuple[match_log.Append, asyncio.Future[match_log.Appended | None]]] = []
        self._writes: list[tuple[Operation[Any], asyncio.Future[Any]]] = []
        self._committer: asyncio.Task[None] | None = None

    async def read(
        self,
        operation: Callable[Concatenate[Transaction, P], Coroutine[Any, Any, T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self._for_a_move(self._database.read(_bound(operation, args, kwargs)))

    async def read_latest(
        self,
        operation: Callable[Concatenate[Transaction, P], Coroutine[Any, Any, T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """A cheaper `read`, for an operation whose statements need not see the same moment."""
        return await self._for_a_move(self._database.read_latest(_bound(operation, args, kwargs)))

    async def read_list(
        self,
        operation: Callable[Concatenate[Transaction, P], Coroutine[Any, Any, T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """For whatever can wait. Moves, deadlines and sign-ins use `read`, which never queues behind this."""
        return await self._or_unavailable(self._database.read_list(_bound(operation, args, kwargs)))

    def write(
        self,
        operation: Callable[Concatenate[Transaction, P], Coroutine[Any, Any, T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> asyncio.Future[T]:
        """Writes run in the order of these calls. An operation may refuse, but only before it changes anything."""
        done = self._next_commit()
        self._writes.append((_bound(operation, args, kwargs), done))
        return done

    async def write_at_once(
        self,
        operation: Callable[Concatenate[Transaction, P], Coroutine[Any, Any, T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """In a transaction of its own, which a stuck batch does not hold up. It must need no lock that others take."""
        return await self._or_unavailable(self._database.write_at_once(_bound(operation, args, kwargs)))

    def append(self, append: match_log.Append) -> asyncio.Future[match_log.Appended | None]:
        """Gives `None`, having changed nothing, if the match's log has moved on."""
        done = self._next_commit()
        self._appends.append((append, done))
        return done

    def moves_are_failing(self) -> bool:
        """Whether a move has just failed, with none stored since. Only on a shared store can a beat work regardless."""
        return self.shared and self._loop.time() - self._move_failed_at < _UNHEALTHY_SECONDS

    async def close(self) -> None:
        if self._committer:
            await self._committer
        await self._database.close()

    async def _for_a_move(self, work: Awaitable[T]) -> T:
        try:
            return await work
        except DatabaseFailed as error:
            self._move_failed_at = self._loop.time()
            self._report(error)
            raise unavailable() from None

    async def _or_unavailable(self, work: Awaitable[T]) -> T:
        try:
            return await work
        except DatabaseFailed as error:
            self._report(error)
            raise unavailable() from None

    def _next_commit(self) -> asyncio.Future[Any]:
        self._committer = self._committer or self._loop.create_task(self._keep_committing())
        return self._loop.create_future()

    async def _keep_committing(self) -> None:
        while self._appends or self._writes:
            await asyncio.sleep(self._pace.seconds_to_wait())
            self._pace.begin_batch(len(self._appends) + len(self._writes))
            began = self._loop.time()
            await self._commit()
            self._commit_seconds.observe(self._loop.time() - began)
        self._committer = None

    async def _commit(self) -> None:
        appends, self._appends = self._appends, []
        writes, self._writes = self._writes, []
        stuck = [each for each in appends if each[0].key in self._stuck]
        if stuck:
            appends = [each for each in appends if each[0].key not in self._stuck]
        if not await self._try(self._database.write, appends, writes):
            log.warning("A commit gave up waiting for a lock. Clocks stand still while any move is held up.")
            await self._sift(appends, writes)
        await self._sift(stuck, [])

    async def _sift(self, appends: _Appends, writes: _Writes) -> None:
        """Commit all that needs no lock that is taken, in order, and refuse the rest."""
        if await self._try(self._database.write_at_once, appends, writes):
            self._stuck.difference_update(append.key for append, _done in appends)
        elif appends and writes:
            await self._sift(appends, [])
            await self._sift([], writes)
        elif middle := len(appends or writes) // 2:
            await self._sift(appends[:middle], writes[:middle])
            await self._sift(appends[middle:], writes[middle:])
        else:
            if len(self._stuck) >= _MOST_STUCK:
                self._stuck.clear()  # Most will have been played on through other nodes.
            self._stuck.update(append.key for append, _done in appends)
            self._refuse(appends, writes)

    async def _try(
        self, transact: Callable[[Operation[Any]], Awaitable[Any]], appends: _Appends, writes: _Writes
    ) -> bool:
        """Run one transaction and answer everyone in it. Gives `False`, and answers nobody, if it met a lock."""
        appends = _still_standing(appends)
        if not appends and not writes:
            return True

        async def batch(tx: Transaction) -> Sequence[object]:
            appended = await match_log.append(tx, [append for append, _done in appends], self.hooks) if appends else []
            return [*appended, *[await _outcome(tx, operation) for operation, _done in writes]]

        try:
            outcomes = await transact(batch)
        except Locked:
            self.failures += 1
            return False
        except Exception as error:  # noqa: BLE001 - even after a bug, everyone in the batch must be answered
            self.failures += 1
            self._report(error)
            self._refuse(appends, writes)
            return True

        if self._failing:
            log.warning("The database works again")
        self._failing = False
        if appends:
            self._move_failed_at = -inf
        for (_work, done), outcome in zip([*appends, *writes], outcomes, strict=True):
            _settle(done, outcome)
        return True

    def _refuse(self, appends: _Appends, writes: _Writes) -> None:
        if appends:
            self._move_failed_at = self._loop.time()
        for _work, done in [*appends, *writes]:
            _settle(done, unavailable())

    def _report(self, error: Exception) -> None:
        if not isinstance(error, DatabaseFailed):
            log.error("A commit failed", exc_info=error)
        elif not self._failing:
            log.error("The database failed (%s). Moves are refused and clocks stand still until it works.", error)
        self._failing = True


def _bound(operation: Callable[..., Coroutine[Any, Any, T]], args: Any, kwargs: Any) -> Operation[T]:
    """Its processor time is charged to the request that asks for it."""
    return delegated(lambda tx: operation(tx, *args, **kwargs))


async def _outcome(tx: Transaction, operation: Operation[T]) -> T | Refusal:
    try:
        return await operation(tx)
    except Refusal as refusal:
        return refusal


def _still_standing(appends: _Appends) -> _Appends:
    """Refuses the others."""
    standing = []
    for append, done in appends:
        if append.stands is None or append.stands():
            standing.append((append, done))
        else:
            _settle(done, unavailable())
    return standing


def _settle(done: asyncio.Future[Any], outcome: object) -> None:
    if done.done():
        return
    if isinstance(outcome, Refusal):
        done.set_exception(outcome)
    else:
        done.set_result(outcome)


def unavailable() -> Refusal:
    return Refusal("unavailable", _("The server cannot reach its database just now. Send that again in a moment."))
