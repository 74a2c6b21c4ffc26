"""What the store needs from a database. SQL uses `?` for parameters, and `unix_now()` for the database's clock."""

from collections.abc import Callable, Collection, Coroutine, Iterable, Sequence
from typing import Any, Protocol, TypeVar

from logik_server.store.news import News, Topic

T = TypeVar("T")
Row = Sequence[Any]


class Transaction(Protocol):
    news: list[News]
    """What other nodes are to hear if this commits."""

    skip_locked: str
    """Ends a SELECT, to lock its rows and pass over those that are locked already."""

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

    async def try_locks(self, locks: Collection[Topic]) -> set[Topic]:
        """Take those that are free, and give those that are not."""

    async def together(self, operations: Iterable["Operation[T]"]) -> list[T]:
        """Run operations that do not depend on each other, in as few round trips as they can share."""


Operation = Callable[[Transaction], Coroutine[Any, Any, T]]


class Database(Protocol):
    """Reads and writes raise `DatabaseFailed`. A write returns once it is durable."""

    shared: bool
    """Whether other servers write to it too."""

    concurrent: bool
    """Whether transactions write side by side. If not, each has the whole database, and needs no other lock."""

    name: str
    """Tells its nodes from those of another database on the same bus."""

    async def read(self, operation: Operation[T]) -> T:
        """All its statements see the same moment."""

    async def read_latest(self, operation: Operation[T]) -> T:
        """Like `read`, but a statement may see a later moment than the one before. That saves two round trips."""

    async def read_list(self, operation: Operation[T]) -> T:
        """Like `read`, but no `read` waits behind it."""

    async def write(self, operation: Operation[T], locks: Collection[Topic] = ()) -> T:
        """It takes all its locks before anything else, in the same order on every node."""

    async def write_at_once(self, operation: Operation[T], locks: Collection[Topic] = ()) -> T:
        """Like `write`, but it raises `Locked` sooner than wait for a lock."""

    async def write_briefly(self, operation: Operation[T]) -> T:
        """For an operation that changes things in one statement, and so needs no round trips to begin and commit."""

    async def scrub(self) -> None:
        """Drop what old copies of deleted rows can be dropped."""

    async def close(self) -> None: ...


class DatabaseFailed(Exception):
    """The database is full, locked or out of reach. A write may or may not have been committed."""


class Locked(DatabaseFailed):
    """Another transaction holds something that this one needs. Nothing was committed."""
