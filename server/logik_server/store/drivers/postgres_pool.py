"""Connections to PostgreSQL, and the transactions on them.

Every wait has a limit. PostgreSQL gives up on a lock or a statement and says so, which leaves the connection usable. If
it says nothing, this side hangs up a second later. The watchdog frees the locks of those who have gone silent.

Behind a pooler such as PgBouncer, each transaction may run on another backend. There the limits are set in every
transaction, no statement is kept prepared, and even a lone statement needs a transaction. A direct connection is spared
those costs.
"""

import asyncio
import itertools
import os
import re
import ssl
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import asyncpg

from logik_protocol.errors import Refusal
from logik_server.store.database import DatabaseFailed, Locked, Operation, Row, T
from logik_server.store.drivers.postgres_url import Target
from logik_server.store.drivers.postgres_watchdog import SILENCE_SECONDS

FAILURES = asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError

_LOCK = 0x4C4F474B  # "LOGK"
_POOL_WAIT_SECONDS = 5
_TRIES = 3
_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
# Only with `off` can a commit be lost. Any other value stays, since some make it wait for standbys too.
_WRITE = (
    "BEGIN ISOLATION LEVEL READ COMMITTED;"
    " SELECT set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), TRUE)"
)

# Any other error may mean that the server is no longer the right one, as after a failover.
_HARMLESS_TO_THE_CONNECTION = Refusal, asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError


class Timeouts(NamedTuple):
    """The seconds that a wait for a lock and a whole statement may take. 0 is no limit."""

    lock: float
    statement: float

    def settings(self) -> dict[str, str]:
        seconds = {
            "lock_timeout": self.lock,
            "statement_timeout": self.statement,
            "idle_in_transaction_session_timeout": SILENCE_SECONDS,
        }
        return {name: str(round(1000 * value)) for name, value in seconds.items()}


class Pool:
    """Connections that are opened as they are needed, and the transactions on them."""

    def __init__(self, pool: asyncpg.Pool, target: Target, timeouts: Timeouts, pooled: bool) -> None:
        self._pool = pool
        self._timeouts = timeouts
        self._pooled = pooled
        self._wait_seconds = target.connect_seconds and max(target.connect_seconds, _POOL_WAIT_SECONDS)
        self._reads: set[asyncio.Task[Any]] = set()

    @classmethod
    async def open(cls, target: Target, size: int, timeouts: Timeouts, pooled: bool) -> "Pool":
        options: dict[str, Any] = {"statement_cache_size": 0} if pooled else {}
        settings = {} if pooled else timeouts.settings()
        pool = await asyncpg.create_pool(
            target.url,
            min_size=0,
            max_size=size,
            reset=_nothing,  # Nothing outlives a transaction, so a connection needs no cleaning between uses.
            timeout=target.connect_seconds,
            command_timeout=timeouts.statement + 1 if timeouts.statement else None,
            server_settings={"application_name": target.application_name, **settings},
            **options,
        )
        return cls(pool, target, timeouts, pooled)

    async def read(self, operation: Operation[T], *, one_moment: bool = True) -> T:
        """Once begun, it runs to its end even if its caller is cancelled. That costs less than a new connection."""
        begin = _READ if one_moment or self._pooled else None
        connection = await self._acquire()
        read = asyncio.create_task(self._transact(connection, begin, self._timeouts, operation))
        self._reads.add(read)
        read.add_done_callback(self._forget)
        return await asyncio.shield(read)

    async def write(self, operation: Operation[T], timeouts: Timeouts | None = None) -> T:
        """Cancelling it hangs up, so that what has not been committed never is."""
        tries_left = _TRIES
        while True:
            tries_left -= 1
            try:
                return await self._transact(await self._acquire(), _WRITE, timeouts or self._timeouts, operation)
            except Locked as error:
                if not tries_left or not isinstance(error.__cause__, asyncpg.DeadlockDetectedError):
                    raise

    async def close(self) -> None:
        for read in self._reads:
            read.cancel()
        await asyncio.gather(*self._reads, return_exceptions=True)
        self._pool.terminate()

    def _forget(self, read: asyncio.Task[Any]) -> None:
        self._reads.discard(read)
        if not read.cancelled():
            read.exception()  # Its caller may have left, and asyncio logs an error that nobody has looked at.

    async def _acquire(self) -> asyncpg.Connection:
        try:
            async with asyncio.timeout(self._wait_seconds):
                return await self._pool.acquire()
        except FAILURES as error:
            raise DatabaseFailed(cause(error)) from error

    async def _transact(
        self, connection: asyncpg.Connection, begin: str | None, timeouts: Timeouts, operation: Operation[T]
    ) -> T:
        if begin and (self._pooled or timeouts is not self._timeouts):
            begin += _set_locally(timeouts)
        try:
            try:
                return await _commit_or_roll_back(connection, begin, operation)
            finally:
                await self._pool.release(connection)
        except (asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError) as error:
            raise Locked(cause(error)) from error
        except FAILURES as error:
            raise DatabaseFailed(cause(error)) from error


class _Transaction:
    lock_rows = " FOR NO KEY UPDATE"
    skip_locked = " FOR NO KEY UPDATE SKIP LOCKED"

    def __init__(self, connection: asyncpg.Connection) -> None:
        self._connection = connection
        self._now: float | None = None
        self._exclusive = False

    async def run(self, sql: str, *parameters: object) -> Sequence[Row]:
        rows: Sequence[Row] = await self._connection.fetch(_numbered(sql), *parameters)
        return rows

    async def each(self, sql: str, parameters: Iterable[Sequence[object]]) -> Sequence[Row]:
        sets = list(parameters)
        rows: Sequence[Row] = await self._connection.fetchmany(_numbered(sql), sets) if sets else []
        return rows

    async def insert_keyed(self, sql: str, *parameters: object) -> int:
        return int((await self.run(f"{sql} RETURNING key", *parameters))[0][0])

    async def insert_new(self, table: str, rows: Sequence[Sequence[Any]]) -> list[Any]:
        sql = f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))}) ON CONFLICT DO NOTHING RETURNING *"
        return [row[0] for row in await self.each(sql, rows)]

    async def now(self) -> float:
        if self._now is None:
            self._now = await self._connection.fetchval("SELECT extract(epoch FROM clock_timestamp())::float8")
        return self._now

    async def exclude_others(self) -> None:
        if not self._exclusive:
            await self._connection.execute(f"SELECT pg_advisory_xact_lock({_LOCK})")
            self._exclusive = True
            self._now = None  # Time has passed while waiting for the lock.


def cause(error: Exception) -> str:
    """Only the first line: PostgreSQL's details may quote a row."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate was refused ({error.verify_message.rstrip('.')})"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed ({(error.reason or str(error)).lower().replace('_', ' ')})"
    if isinstance(error, TimeoutError):
        return "no answer came in time"
    if isinstance(error, ConnectionError) and "rejected SSL upgrade" in str(error):  # asyncpg gives it no class.
        return "it does not offer TLS, which sslmode demands"
    if isinstance(error, OSError):
        return os.strerror(error.errno).lower() if error.errno and error.errno > 0 else "its host cannot be reached"
    return str(error).partition("\n")[0]


async def _commit_or_roll_back(connection: asyncpg.Connection, begin: str | None, operation: Operation[T]) -> T:
    """With no `begin`, each statement is a transaction of its own."""
    ended = False
    try:
        if begin:
            await connection.execute(begin)
        result = await operation(_Transaction(connection))
        if begin:
            await connection.execute("COMMIT")
        ended = True
        return result
    except _HARMLESS_TO_THE_CONNECTION:
        if begin:
            await connection.execute("ROLLBACK")
        ended = True
        raise
    finally:
        if not ended:
            # Hanging up rolls back without waiting for a server that may not answer.
            with suppress(asyncpg.InterfaceError):
                connection.terminate()


@cache
def _set_locally(timeouts: Timeouts) -> str:
    return "".join(f"; SET LOCAL {name} = {value}" for name, value in timeouts.settings().items())


@cache
def _numbered(sql: str) -> str:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _mark: f"${next(numbers)}", sql)


async def _nothing(connection: asyncpg.Connection) -> None:
    pass
