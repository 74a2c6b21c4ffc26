"""Connections to PostgreSQL, and the transactions on them.

Every wait has a limit. PostgreSQL gives up on a lock or a statement and says so, which leaves the connection usable. If
it says nothing, this side hangs up a second later. The watchdog frees the locks of those who have gone silent.

Behind a pooler such as PgBouncer, each transaction may run on another backend. There the limits are set in every
transaction, no statement is kept prepared, and even a lone statement needs a transaction. A direct connection is spared
those costs.
"""

import asyncio
import os
import ssl
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import asyncpg

from logik_protocol.errors import Refusal
from logik_server.store.database import DatabaseFailed, Locked, Operation, T
from logik_server.store.drivers.postgres_transaction import PostgresTransaction, lock_number
from logik_server.store.drivers.postgres_url import Target
from logik_server.store.drivers.postgres_watchdog import SILENCE_SECONDS
from logik_server.store.news import Topic

FAILURES = asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError

_POOL_WAIT_SECONDS = 5
_PREPARED_STATEMENTS = 500
_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
_WRITE = "BEGIN ISOLATION LEVEL READ COMMITTED"
# Only with `off` can a commit be lost. Any other value stays, since some make it wait for standbys too.
_BE_DURABLE = (
    "SELECT set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), {locally})"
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

    def __init__(self, target: Target, size: int, timeouts: Timeouts, pooled: bool) -> None:
        self._timeouts = timeouts
        self._pooled = pooled
        self._wait_seconds = target.connect_seconds and max(target.connect_seconds, _POOL_WAIT_SECONDS)
        settings = {} if pooled else {"default_transaction_isolation": "read committed", **timeouts.settings()}
        self._pool = asyncpg.create_pool(
            target.url,
            min_size=0,
            max_size=size,
            init=_nothing if pooled else _be_durable,
            reset=_nothing,  # Nothing outlives a transaction, so a connection needs no cleaning between uses.
            timeout=target.connect_seconds,
            command_timeout=timeouts.statement + 1 if timeouts.statement else None,
            statement_cache_size=0 if pooled else _PREPARED_STATEMENTS,
            server_settings={"application_name": target.application_name, **settings},
        )

    async def start(self) -> None:
        await self._pool

    async def read(self, operation: Operation[T]) -> T:
        return await self._transact(_READ + (_set_locally(self._timeouts) if self._pooled else ""), operation)

    async def write(
        self, operation: Operation[T], locks: Collection[Topic] = (), timeouts: Timeouts | None = None
    ) -> T:
        """Cancelling it hangs up, so that what has not been committed never is."""
        begin = _WRITE
        if self._pooled or timeouts:
            begin += f"{_set_locally(timeouts or self._timeouts)}; {_BE_DURABLE.format(locally=True)}"
        if locks:
            numbers = sorted(map(lock_number, locks))
            begin += f"; SELECT pg_advisory_xact_lock(number) FROM unnest(ARRAY{numbers}::bigint[]) AS number"
        return await self._transact(begin, operation)

    async def write_briefly(self, operation: Operation[T]) -> T:
        """Each statement is a transaction of its own, where the connection allows that."""
        return await (self.write(operation) if self._pooled else self._transact(None, operation))

    async def close(self) -> None:
        self._pool.terminate()

    async def _acquire(self) -> asyncpg.Connection:
        try:
            async with asyncio.timeout(self._wait_seconds):
                return await self._pool.acquire()
        except FAILURES as error:
            raise DatabaseFailed(cause(error)) from error

    async def _transact(self, begin: str | None, operation: Operation[T]) -> T:
        connection = await self._acquire()
        try:
            try:
                return await _commit_or_roll_back(connection, begin, operation)
            finally:
                await self._pool.release(connection)
        except (asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError) as error:
            raise Locked(cause(error)) from error
        except FAILURES as error:
            raise DatabaseFailed(cause(error)) from error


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
        result = await operation(PostgresTransaction.on(connection))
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


async def _be_durable(connection: asyncpg.Connection) -> None:
    await connection.execute(_BE_DURABLE.format(locally=False))


async def _nothing(connection: asyncpg.Connection) -> None:
    pass
