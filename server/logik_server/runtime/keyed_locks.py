"""A lock for each of any number of keys."""

import asyncio
from weakref import WeakValueDictionary


class KeyedLocks:
    """A lock takes memory only while it is held or waited for.

    In front of a queue that is served in order, this makes the keys take turns, since each has one place in it.
    """

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    def of(self, key: object) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
