"""Copies one database into another that is still empty."""

from collections.abc import Awaitable, Callable
from typing import Any

from logik_server.config.errors import CannotStart
from logik_server.store import players, schema
from logik_server.store.database import Operation, Transaction

_CHUNK = 2000
_Read = Callable[[Operation[Any]], Awaitable[Any]]


async def sqlite_to_postgres(read: _Read, tx: Transaction) -> dict[str, int]:
    """Gives the rows copied, by table. Nothing may write to the source meanwhile."""
    if await tx.run("SELECT 1 FROM players WHERE key > 0 LIMIT 1"):
        raise CannotStart("That PostgreSQL database already has players. Nothing was copied; name an empty one.")
    await tx.run("DELETE FROM players")
    await tx.run("DELETE FROM site")
    copied = {table: await _copy(read, tx, table, keys) for table, keys in schema.LASTING_TABLES.items()}
    for table in [table for table, keys in schema.LASTING_TABLES.items() if keys == ("key",)]:
        await tx.run(f"SELECT setval(pg_get_serial_sequence('{table}', 'key'), greatest(max(key), 1)) FROM {table}")
    # With no wall time, the first beat counts the move as an outage.
    ((play, resumed),) = await read(lambda old: old.run("SELECT play, resumed_at FROM play_time"))
    await tx.run("UPDATE play_time SET wall = 0, play = ?, resumed_at = ?", play, resumed)
    await players.set_closed(tx, await read(players.is_closed))
    return copied


async def _copy(read: _Read, tx: Transaction, table: str, keys: tuple[str, ...]) -> int:
    kinds = {
        name: kind for _number, name, kind, *_rest in await read(lambda old: old.run(f"PRAGMA table_info({table})"))
    }
    columns = [*keys, *(name for name in kinds if name not in keys)]
    order = ", ".join(keys)
    insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    flags = [kinds[name] == "BOOLEAN" for name in columns]

    async def after(last: tuple[object, ...]) -> list[list[object]]:
        where = f"WHERE ({order}) > ({', '.join('?' * len(keys))})" if last else ""
        sql = f"SELECT {', '.join(columns)} FROM {table} {where} ORDER BY {order} LIMIT {_CHUNK}"
        rows = await read(lambda old: old.run(sql, *last))
        return [[bool(v) if flag and v is not None else v for v, flag in zip(row, flags, strict=True)] for row in rows]

    count = 0
    rows = await after(())
    while rows:
        await tx.each(insert, rows)
        count += len(rows)
        rows = await after(tuple(rows[-1][: len(keys)]))
    return count
