"""The statements of a transaction on PostgreSQL, and how operations share their round trips.

Operations that run together each go on until they need a statement. All that need the same one get it in one round
trip, with a column more that says whose each row is. So a batch of one kind takes no longer than a lone operation.
"""

import itertools
import re
from collections.abc import Awaitable, Callable, Collection, Coroutine, Generator, Iterable, Sequence
from functools import cache, partial
from typing import Any
from zlib import crc32

import asyncpg

from logik_server.store.database import Operation, Row, T
from logik_server.store.news import News, Topic

_Sets = list[Sequence[object]]
_Fetch = Callable[[str, _Sets], Awaitable[Sequence[Row]]]


class _Statement:
    """Awaiting it stops an operation, until `together` has filled in its rows."""

    def __init__(self, sql: str, sets: _Sets) -> None:
        self.sql = sql
        self.sets = sets
        self.rows: list[Row] = []

    def __await__(self) -> Generator["_Statement", None, Sequence[Row]]:
        yield self
        return self.rows


class PostgresTransaction:
    skip_locked = " FOR NO KEY UPDATE SKIP LOCKED"

    def __init__(self, fetch: _Fetch, news: list[News], now: float | None) -> None:
        self.news = news
        self._fetch = fetch
        self._now = now

    @classmethod
    def on(cls, connection: asyncpg.Connection) -> "PostgresTransaction":
        return cls(partial(_fetch, connection), [], None)

    async def run(self, sql: str, *parameters: object) -> Sequence[Row]:
        return await self._fetch(sql, [parameters])

    async def each(self, sql: str, parameters: Iterable[Sequence[object]]) -> Sequence[Row]:
        sets = list(parameters)
        return await self._fetch(sql, sets) if sets else []

    async def insert_keyed(self, sql: str, *parameters: object) -> int:
        return int((await self.run(f"{sql} RETURNING key", *parameters))[0][0])

    async def insert_new(self, table: str, rows: Sequence[Sequence[Any]]) -> list[Any]:
        sql = f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))}) ON CONFLICT DO NOTHING RETURNING *"
        return [row[0] for row in await self.each(sql, rows)]

    async def now(self) -> float:
        if self._now is None:
            self._now = float((await self.run("SELECT unix_now()"))[0][0])
        return self._now

    async def try_locks(self, locks: Collection[Topic]) -> set[Topic]:
        sql = "SELECT number FROM unnest(?::bigint[]) AS number WHERE NOT pg_try_advisory_xact_lock(number)"
        busy = {number for (number,) in await self.run(sql, sorted(map(lock_number, locks)))}
        return {each for each in locks if lock_number(each) in busy}

    async def together(self, operations: Iterable[Operation[T]]) -> list[T]:
        running: list[Coroutine[Any, Any, T]] = []
        results: dict[int, T] = {}
        needed: dict[str, dict[int, _Statement]] = {}

        def advance(number: int) -> None:
            try:
                statement: _Statement = running[number].send(None)
            except StopIteration as finished:
                results[number] = finished.value
            else:
                needed.setdefault(statement.sql, {})[number] = statement

        for number, operation in enumerate(operations):
            running.append(operation(PostgresTransaction(_Statement, self.news, self._now)))
            advance(number)
        while needed:
            sql = next(iter(needed))
            statements = needed.pop(sql)
            await self._fetch_for_all(sql, list(statements.values()))
            for number in statements:
                advance(number)
        return [results[number] for number in range(len(running))]

    async def _fetch_for_all(self, sql: str, statements: Sequence[_Statement]) -> None:
        if labelled := _labelled(sql):
            sets: _Sets = [(*each, label) for label, statement in enumerate(statements) for each in statement.sets]
            for row in await self._fetch(labelled, sets):
                statements[row[-1]].rows.append(row[:-1])
        else:
            await self._fetch(sql, [each for statement in statements for each in statement.sets])


def lock_number(topic: Topic) -> int:
    """Two topics that get the same one merely take turns."""
    return crc32(ascii(topic).encode())


async def _fetch(connection: asyncpg.Connection, sql: str, sets: _Sets) -> Sequence[Row]:
    sql = _in_dialect(sql)
    rows: Sequence[Row] = await (connection.fetchmany(sql, sets) if len(sets) > 1 else connection.fetch(sql, *sets[0]))
    return rows


@cache
def _labelled(sql: str) -> str | None:
    """With a last parameter that comes back as a last column, or `None` for a statement that gives no rows."""
    if sql.startswith(("SELECT", "WITH")):
        return f"WITH found AS ({sql}) SELECT *, ?::int FROM found"
    return f"{sql}, ?::int" if " RETURNING " in sql else None


@cache
def _in_dialect(sql: str) -> str:
    numbers = itertools.count(1)
    numbered = re.sub(r"\?", lambda _mark: f"${next(numbers)}", sql)
    return numbered.replace("unix_now()", "date_part('epoch', clock_timestamp())")
