"""SQLite: one thread writes and one reads, so that neither the event loop nor a read waits for the disk."""

import asyncio
import os
import sqlite3
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from pathlib import Path

from filelock import FileLock, Timeout

from logik_server.clock import Clock
from logik_server.errors import CannotStart
from logik_server.store import schema
from logik_server.store.database import DatabaseFailed, Operation, Row, T, Transaction

_APPLICATION_ID = 0x4C4F474B  # "LOGK"
_BUSY_SECONDS = 2
_SETUP_SECONDS = 10
_DIALECT = {"key": "INTEGER PRIMARY KEY AUTOINCREMENT", "clustered": "WITHOUT ROWID"}


class SQLite:
    def __init__(self, reader: "_Connection", writer: "_Connection", shared: bool, cleanup: AsyncExitStack) -> None:
        self.shared = shared
        self._reader, self._writer, self._cleanup = reader, writer, cleanup

    @classmethod
    async def open(cls, path: Path, clock: Clock, *, shared: bool = False) -> "SQLite":
        """A server that does not share the file holds its lock throughout. Those that do, only to set it up."""
        async with AsyncExitStack() as cleanup:
            try:
                _create_privately(path)
                lock = FileLock(f"{path.resolve()}.lock", mode=0o600, thread_local=False)
                cleanup.enter_context(await asyncio.to_thread(lock.acquire, _SETUP_SECONDS if shared else 0))
                reader, writer = _Connection(path, clock), _Connection(path, clock)
                for connection in writer, reader:
                    cleanup.push_async_callback(connection.close)
                # Checked before anything is written, so that somebody else's file is left as it was.
                await writer.transact("BEGIN", lambda tx: _version(tx, path))
                for connection in writer, reader:
                    await connection.configure()
                await writer.transact("BEGIN IMMEDIATE", lambda tx: _prepare(tx, path))
                if shared:
                    lock.release()
            except Timeout:
                raise CannotStart(f"Another Logik server is using {path}. Stop it, or choose another --db.") from None
            except OSError as error:
                raise CannotStart(f"Cannot write the database {path}: {error.strerror or error}.") from None
            except DatabaseFailed as error:
                raise CannotStart(f"Cannot use the database {path}: {error}.") from None
            return cls(reader, writer, shared, cleanup.pop_all())

    async def read(self, operation: Operation[T]) -> T:
        return await self._reader.transact("BEGIN", operation)

    async def write(self, operation: Operation[T]) -> T:
        return await self._writer.transact("BEGIN IMMEDIATE", operation)

    async def close(self) -> None:
        await self._cleanup.aclose()


class _Connection:
    """A connection and the thread that it lives on. To an operation, it is the `Transaction`."""

    def __init__(self, path: Path, clock: Clock) -> None:
        self._clock = clock
        self._thread = ThreadPoolExecutor(1, "logik-sqlite")
        self._opening = self._thread.submit(sqlite3.connect, path, timeout=_BUSY_SECONDS, isolation_level=None)

    async def transact(self, begin: str, operation: Operation[T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, begin, operation)
        except sqlite3.Error as error:
            raise DatabaseFailed(error) from error

    async def configure(self) -> None:
        async def pragmas(tx: Transaction) -> None:
            for pragma in "journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON":
                await tx.run(f"PRAGMA {pragma}")

        await self.transact("", pragmas)

    async def close(self) -> None:
        def close() -> None:
            if not self._opening.exception():
                self._opening.result().close()

        await asyncio.wrap_future(self._thread.submit(close))
        self._thread.shutdown()

    def _transact(self, begin: str, operation: Operation[T]) -> T:
        connection = self._opening.result()
        self._execute = connection.execute
        with connection:
            connection.execute(begin)
            # Nothing that an operation awaits here ever suspends, so one step runs it to its end.
            try:
                operation(self).send(None)
            except StopIteration as finished:
                result: T = finished.value
                return result
            raise RuntimeError("A store operation may await only its transaction")

    async def run(self, sql: str, *parameters: object) -> Sequence[Row]:
        return self._execute(sql, parameters).fetchall()

    async def each(self, sql: str, parameters: Iterable[Sequence[object]]) -> Sequence[Row]:
        return [row for each in parameters for row in self._execute(sql, each)]

    async def now(self) -> float:
        return self._clock.time()


def _create_privately(path: Path) -> None:
    """The file holds live codes. SQLite gives its side files the same mode."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))


async def _version(tx: Transaction, path: Path) -> int:
    """The file's format, or 0 for an empty one."""
    ((application,),) = await tx.run("PRAGMA application_id")
    if application != _APPLICATION_ID:
        if application or await tx.run("SELECT 1 FROM sqlite_master LIMIT 1"):
            raise CannotStart(f"{path} is not a Logik database: it belongs to another program.")
        return 0
    version: int = (await tx.run("SELECT version FROM format"))[0][0]
    schema.check_version(str(path), version)
    return version


async def _prepare(tx: Transaction, path: Path) -> None:
    await schema.migrate(tx, await _version(tx, path), _DIALECT)
    await tx.run(f"PRAGMA application_id = {_APPLICATION_ID}")
