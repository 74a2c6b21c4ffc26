"""News for any number of readers, each at its own pace."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

T = TypeVar("T")


class Reader(Generic[T]):
    def __init__(self) -> None:
        self.unread: asyncio.Queue[T | Exception] = asyncio.Queue()

    def skip(self) -> None:
        """Drop what is unread, for a reader that is about to look afresh."""
        for _unread in range(self.unread.qsize()):
            if isinstance(item := self.unread.get_nowait(), Exception):
                self.unread.put_nowait(item)

    def __aiter__(self) -> "Reader[T]":
        return self

    async def __anext__(self) -> T:
        item = await self.unread.get()
        if isinstance(item, Exception):
            self.unread.put_nowait(item)
            raise item
        return item


class Feed(Generic[T]):
    def __init__(self) -> None:
        self._readers: list[Reader[T]] = []
        self._end: Exception | None = None

    @contextmanager
    def read(self, *first: T) -> Iterator[Reader[T]]:
        """Gives `first`, then everything that is published while the block lasts."""
        reader: Reader[T] = Reader()
        backlog: list[T | Exception] = [*first, self._end] if self._end else [*first]
        for item in backlog:
            reader.unread.put_nowait(item)
        self._readers.append(reader)
        try:
            yield reader
        finally:
            self._readers.remove(reader)

    def publish(self, item: T | Exception) -> None:
        """An exception ends the feed: every reader gets it, after what came before."""
        if self._end is None:
            self._end = item if isinstance(item, Exception) else None
            for reader in self._readers:
                reader.unread.put_nowait(item)
