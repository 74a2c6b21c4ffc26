"""What the store needs from a database. SQL uses `?` for parameters."""

from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Row = Sequence[Any]


class Transaction(Protocol):
    async def run(self, sql: str, *parameters: object) -> Sequence[Row]:
        """Run one statement and give its rows."""

    async def each(self, sql: str, parameters: Iterable[Sequence[object]]) -> Sequence[Row]:
        """Run one statement for each set of parameters, and give all their rows."""

    async def now(self) -> float:
        """The time by the database's clock, which every server on it shares."""


Operation = Callable[[Transaction], Coroutine[Any, Any, T]]


class Database(Protocol):
    """`read` and `write` raise `DatabaseFailed`. `write` returns once its transaction is durable."""

    shared: bool
    """Whether other servers write to it too."""

    async def read(self, operation: Operation[T]) -> T: ...

    async def write(self, operation: Operation[T]) -> T: ...

    async def scrub(self) -> None:
        """Drop what old copies of deleted rows can be dropped."""

    async def close(self) -> None: ...


class DatabaseFailed(Exception):
    """The database is full, locked or out of reach. A write may or may not have been committed."""
