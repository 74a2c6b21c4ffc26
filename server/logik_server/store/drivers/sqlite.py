"""SQLite: a thread each for writes, reads and lists, so that neither they nor the event loop wait for each other."""

import asyncio
import sqlite3
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from logik_server.runtime.clock import Clock
from logik_server.store import schema
from logik_server.store.database import DatabaseFailed, Operation, Row, T
from logik_server.store.drivers import sqlite_files
from logik_server.store.drivers.upgrade_log import upgrade_logged
from logik_server.store.news import News, Topic

Sharing = Literal["alone", "shared", "visiting"]

_BUSY_SECONDS = 1
_ROWS_AT_ONCE = 64
_SETUP_SECONDS = 10
_DIALECT = {"key": "INTEGER PRIMARY KEY AUTOINCREMENT", "clustered": "WITHOUT ROWID"}
_PRAGMAS = "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"


@dataclass
class SQLite:
    _reader: "_Connection"
    _lister: "_Connection"
    _writer: "_Connection"
    shared: bool
    _cleanup: AsyncExitStack
    name = "sqlite"
    concurrent = False

    @classmethod
    async def open(cls, path: Path, clock: Clock, sharing: Sharing = "alone") -> "SQLite":
        """A server that is alone holds the file's lock throughout, those that share it only to set it up."""
        sqlite_files.check_library()
        async with AsyncExitStack() as cleanup:
            with sqlite_files.explained(path):
                sqlite_files.create_or_recognise(path)
                lock = cleanup.enter_context(ExitStack())
                if sharing != "visiting":
                    patience = _SETUP_SECONDS if sharing == "shared" else 0
                    await asyncio.to_thread(lock.enter_context, sqlite_files.locked(path, patience))
                reader, lister, writer = (_Connection(path, clock) for _ in range(3))
                for connection in writer, reader, lister:
                    cleanup.push_async_callback(connection.close)
                await writer.call(writer.prepare, path, sharing == "visiting")
                if sharing == "shared":
                    lock.close()
            return cls(reader, lister, writer, sharing != "alone", cleanup.pop_all())

    async def read(self, operation: Operation[T]) -> T:
        return await self._reader.call(self._reader.transact, "BEGIN", operation)

    read_latest = read  # It has no round trips to save.

    async def read_list(self, operation: Operation[T]) -> T:
        return await self._lister.call(self._lister.transact, "BEGIN", operation)

    async def write(self, operation: Operation[T], locks: Collection[Topic] = ()) -> T:
        return await self._writer.call(self._writer.transact, "BEGIN IMMEDIATE", operation)

    write_at_once = write_briefly = write  # There is one writer, and no lock smaller than the file.

    async def scrub(self) -> None:
        await self._writer.call(self._writer.transact, "", lambda tx: tx.run("PRAGMA wal_checkpoint(TRUNCATE)"))

    async def close(self) -> None:
        await self._cleanup.aclose()


class _Connection:
    """A connection and the thread that it lives on. To an operation, it is the `Transaction`."""

    skip_locked = ""  # A writer has the whole file to itself.

    def __init__(self, path: Path, clock: Clock) -> None:
        self.news: list[News] = []
        self._clock = clock
        self._thread = ThreadPoolExecutor(1, "logik-sqlite")
        self._opening = self._thread.submit(self._connect, path)

    async def call(self, work: Callable[..., T], *arguments: object) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)
        except sqlite3.Error as error:
            raise DatabaseFailed(error) from error

    async def close(self) -> None:
        await self.call(self._close)
        self._thread.shutdown()

    def prepare(self, path: Path, visiting: bool) -> None:
        async def migrate(tx: "_Connection") -> None:
            found = sqlite_files.version(self._connection, path)
            if visiting and found == 0:
                raise schema.no_database(str(path))
            if found < schema.VERSION:
                if visiting and sqlite_files.is_locked(path):
                    raise schema.older_server(str(path))
                await schema.migrate(tx, str(path), found, _DIALECT)
                await tx.run(f"PRAGMA application_id = {sqlite_files.APPLICATION_ID}")
                await tx.run(f"PRAGMA user_version = {schema.VERSION}")

        self._opening.result()
        # In this order, so that a new file's own header says whose it is.
        with upgrade_logged(str(path), sqlite_files.version(self._connection, path)):
            self.transact("BEGIN IMMEDIATE", lambda _: migrate(self))
        self._connection.execute("PRAGMA journal_mode = WAL")

    def transact(self, begin: str, operation: Operation[T]) -> T:
        with self._connection:
            self._connection.execute(begin)
            # Nothing that an operation awaits here ever suspends, so one step runs it to its end.
            try:
                operation(self).send(None)
            except StopIteration as finished:
                result: T = finished.value
                return result
            raise RuntimeError("A store operation may await only its transaction")

    async def run(self, sql: str, *parameters: object) -> Sequence[Row]:
        return self._connection.execute(sql, parameters).fetchall()

    async def each(self, sql: str, parameters: Iterable[Sequence[object]]) -> Sequence[Row]:
        execute = self._connection.execute
        return [row for each in parameters for row in execute(sql, each)]

    async def insert_keyed(self, sql: str, *parameters: object) -> int:
        return self._connection.execute(sql, parameters).lastrowid or 0

    async def insert_new(self, table: str, rows: Sequence[Sequence[Any]]) -> list[Any]:
        """Many rows to a statement, because each statement hands the interpreter to the event loop and back."""
        inserted = []
        while some := rows[:_ROWS_AT_ONCE]:
            values = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
            changes = self._connection.total_changes
            # It stops at a taken key and keeps the rows before it, so SQLite needs no file from which to undo them.
            with suppress(sqlite3.IntegrityError):
                self._connection.execute(f"INSERT OR FAIL INTO {table} VALUES {values}", [*chain.from_iterable(some)])
            new = self._connection.total_changes - changes
            inserted += [row[0] for row in some[:new]]
            rows = rows[min(new + 1, len(some)) :]
        return inserted

    async def now(self) -> float:
        return self._clock.time()

    async def try_locks(self, locks: Collection[Topic]) -> set[Topic]:
        return set()

    async def together(self, operations: Iterable[Operation[T]]) -> list[T]:
        return [await operation(self) for operation in operations]

    def _connect(self, path: Path) -> None:
        self._connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None, cached_statements=256)
        self._connection.create_function("unix_now", 0, self._clock.time, deterministic=True)
        for pragma in _PRAGMAS:
            self._connection.execute(f"PRAGMA {pragma}")

    def _close(self) -> None:
        if not self._opening.exception():
            self._connection.close()
