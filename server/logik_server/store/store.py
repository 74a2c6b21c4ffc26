"""Group commit: writes from all matches and players share a transaction, and so one wait for the disk.

A write is put on a list and its caller gets a future. One task takes everything on the list, runs it in one
transaction, and settles the futures once that is durable. What arrives meanwhile makes up the next batch. If the
commit fails, everyone in it is told `unavailable`, which means that the outcome is unknown.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from math import exp
from typing import Any, Concatenate, ParamSpec

from prometheus_client import Histogram

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_server.store import match_log
from logik_server.store.database import Database, DatabaseFailed, Operation, T, Transaction
from logik_server.store.hooks import Hooks

log = logging.getLogger("logik")
P = ParamSpec("P")

_LONGEST_WAIT = 0.012
_WAIT_PER_WRITE_A_SECOND = 5e-6
_MEMORY_SECONDS = 0.25


class Store:
    """Whatever goes wrong with the database is refused as `unavailable`. `failures` counts failed commits."""

    def __init__(self, database: Database, commit_seconds: Histogram) -> None:
        self._commit_seconds = commit_seconds
        self.failures = 0
        self.hooks = Hooks()
        self.shared = database.shared
        self.name = database.name
        self._database = database
        self._failing = False
        self._loop = asyncio.get_running_loop()
        self._began = 0.0
        self._recent_writes = 0.0
        self._appends: list[tuple[match_log.Append, asyncio.Future[match_log.Appended | None]]] = []
        self._writes: list[tuple[Operation[Any], asyncio.Future[Any]]] = []
        self._committer: asyncio.Task[None] | None = None

    async def read(
        self,
        operation: Callable[Concatenate[Transaction, P], Coroutine[Any, Any, T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self._reading(self._database.read(lambda tx: operation(tx, *args, **kwargs)))

    async def read_list(
        self,
        operation: Callable[Concatenate[Transaction, P], Coroutine[Any, Any, T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """For whatever can wait. Moves, deadlines and sign-ins use `read`, which never queues behind this."""
        return await self._reading(self._database.read_list(lambda tx: operation(tx, *args, **kwargs)))

    def write(
        self,
        operation: Callable[Concatenate[Transaction, P], Coroutine[Any, Any, T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> asyncio.Future[T]:
        """Writes run in the order of these calls. An operation may refuse, but only before it changes anything."""
        done = self._next_commit()
        self._writes.append((lambda tx: operation(tx, *args, **kwargs), done))
        return done

    def append(self, append: match_log.Append) -> asyncio.Future[match_log.Appended | None]:
        """Gives `None`, having changed nothing, if the match's log has moved on."""
        done = self._next_commit()
        self._appends.append((append, done))
        return done

    async def close(self) -> None:
        if self._committer:
            await self._committer
        await self._database.close()

    async def _reading(self, read: Awaitable[T]) -> T:
        try:
            return await read
        except DatabaseFailed as error:
            self._report(error)
            raise _unavailable() from None

    def _next_commit(self) -> asyncio.Future[Any]:
        self._committer = self._committer or self._loop.create_task(self._keep_committing())
        return self._loop.create_future()

    async def _keep_committing(self) -> None:
        """A commit costs as much as several moves, so the busier the store, the longer it gathers them."""
        clock = self._loop.time
        while self._appends or self._writes:
            wait = min(self._recent_writes / _MEMORY_SECONDS * _WAIT_PER_WRITE_A_SECOND, _LONGEST_WAIT)
            await asyncio.sleep(self._began + wait - clock())
            faded = self._recent_writes * exp((self._began - clock()) / _MEMORY_SECONDS)
            self._began = clock()
            self._recent_writes = faded + len(self._appends) + len(self._writes)
            await self._commit()
            self._commit_seconds.observe(clock() - self._began)
        self._committer = None

    async def _commit(self) -> None:
        appends, self._appends = self._appends, []
        writes, self._writes = self._writes, []

        async def batch(tx: Transaction) -> Sequence[object]:
            appended = await match_log.append(tx, [append for append, _done in appends], self.hooks) if appends else []
            return [*appended, *[await _outcome(tx, operation) for operation, _done in writes]]

        try:
            outcomes = await self._database.write(batch)
        except Exception as error:  # noqa: BLE001 - even after a bug, everyone in the batch must be answered
            self.failures += 1
            self._report(error)
            outcomes = [_unavailable() for _each in range(len(appends) + len(writes))]
        else:
            if self._failing:
                log.warning("The database works again")
            self._failing = False

        for (_work, done), outcome in zip([*appends, *writes], outcomes, strict=True):
            if done.cancelled():
                continue
            if isinstance(outcome, Refusal):
                done.set_exception(outcome)
            else:
                done.set_result(outcome)

    def _report(self, error: Exception) -> None:
        if not isinstance(error, DatabaseFailed):
            log.error("A commit failed", exc_info=error)
        elif not self._failing:
            log.error("The database failed (%s). Moves are refused and clocks stand still until it works.", error)
        self._failing = True


async def _outcome(tx: Transaction, operation: Operation[T]) -> T | Refusal:
    try:
        return await operation(tx)
    except Refusal as refusal:
        return refusal


def _unavailable() -> Refusal:
    return Refusal("unavailable", _("The server cannot reach its database just now. Send that again in a moment."))
