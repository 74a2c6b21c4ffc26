"""What the store needs from a database. SQL uses `?` for parameters."""

from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Row = Sequence[Any]


class Transaction(Protocol):
    lock_rows: str
    """Ends a SELECT, to keep others from changing its rows. Lock matches and then players, each in key order."""

    skip_locked: str
    """The same, but passes over rows that are locked already."""

    async def run(self, sql: str, *parameters: object) -> Sequence[Row]:
        """Run one statement and give its rows."""

    async def each(self, sql: str, parameters: Iterable[Sequence[object]]) -> Sequence[Row]:
        """Run one statement for each set of parameters, and give all their rows."""

    async def insert_keyed(self, sql: str, *parameters: object) -> int:
        """Run an INSERT of one row, and give the `key` that it got. SQLite before 3.35 has no RETURNING."""

    async def insert_new(self, table: str, rows: Sequence[Sequence[Any]]) -> list[Any]:
        """Insert whole rows, but not those whose key is taken. Gives the first column of each that got in."""

    async def now(self) -> float:
        """The time by the database's clock, which every server on it shares."""

    async def exclude_others(self) -> None:
        """Wait for every other transaction that has called this, and keep them out until the commit."""


Operation = Callable[[Transaction], Coroutine[Any, Any, T]]


class Database(Protocol):
    """Reads and writes raise `DatabaseFailed`. `write` returns once its transaction is durable."""

    shared: bool
    """Whether other servers write to it too."""

    name: str
    """Tells its nodes from those of another database on the same bus."""

    async def read(self, operation: Operation[T]) -> T:
        """All its statements see the same moment."""

    async def read_latest(self, operation: Operation[T]) -> T:
        """Like `read`, but a statement may see a later moment than the one before. That saves two round trips."""

    async def read_list(self, operation: Operation[T]) -> T:
        """Like `read`, on a connection of its own, so that no `read` waits behind it."""

    async def write(self, operation: Operation[T]) -> T: ...

    async def write_at_once(self, operation: Operation[T]) -> T:
        """Like `write`, but it does not queue behind one, and raises `Locked` sooner than wait for a lock."""

    async def scrub(self) -> None:
        """Drop what old copies of deleted rows can be dropped."""

    async def close(self) -> None: ...


class DatabaseFailed(Exception):
    """The database is full, locked or out of reach. A write may or may not have been committed."""


class Locked(DatabaseFailed):
    """Another transaction holds something that this one needs. Nothing was committed."""
