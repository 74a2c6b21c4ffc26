"""Keeps one address to its share of the server's time, by making it wait.

Counting requests cannot bound their cost, since one list may cost a thousand pings. So an address is charged the
processor time of each, and waits while its debt is more than the request's lane allows. A cost is known only
afterwards, so each request that is under way counts as a deposit. An address in credit thus has many under way, which
share their commits and round trips, and one at its limit has them one at a time.

This is about real work, so it goes by real time and not by the server's clock.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from typing import Any
from weakref import WeakValueDictionary

from logik_server.config.limits import PERIOD, Lane, Limits
from logik_server.runtime.budget import Budget
from logik_server.runtime.meter import metered

_REQUEST_BURST_SECONDS = 0.25
_SILENT_SECONDS = 1


class _Queue:
    """An address's requests that wait in one lane. They begin in order, so its connections share evenly."""

    def __init__(self) -> None:
        self.front = asyncio.Lock()
        self.one_ended = asyncio.Event()


class Turns:
    def __init__(self, limits: Limits) -> None:
        per_second = limits.requests_per_address / PERIOD
        self._work = Budget(limits.work_percent_per_address / 100, 0, time.monotonic)
        self._is_free = limits.work_percent_per_address == inf
        self._under_way: dict[tuple[str, Lane], int] = {}
        self._queues: WeakValueDictionary[tuple[str, Lane], _Queue] = WeakValueDictionary()
        self.requests = Budget(per_second, per_second * _REQUEST_BURST_SECONDS, time.monotonic)
        self.moves = Budget(per_second, per_second * _REQUEST_BURST_SECONDS, time.monotonic)
        """They are counted apart from other requests, so that no other flood holds them up."""

    def charged(self, address: str, work: Coroutine[Any, Any, None]) -> Awaitable[None]:
        return work if self._is_free else metered(work, partial(self._work.charge, address))

    def must_wait(self, address: str, lane: Lane) -> bool:
        return not self._is_free and ((address, lane) in self._queues or self._seconds_to_wait(address, lane) > 0)

    async def wait(self, address: str, lane: Lane, say_held: Callable[[], None]) -> None:
        queue = self._queues.setdefault((address, lane), _Queue())
        with every_second(say_held):
            async with queue.front:
                while not self._is_free and (seconds := self._seconds_to_wait(address, lane)) > 0:
                    queue.one_ended.clear()
                    with suppress(TimeoutError):
                        async with asyncio.timeout(seconds):
                            await queue.one_ended.wait()

    @contextmanager
    def under_way(self, address: str, lane: Lane) -> Iterator[None]:
        key = address, lane
        self._under_way[key] = self._under_way.get(key, 0) + 1
        try:
            yield
        finally:
            if others := self._under_way.pop(key) - 1:
                self._under_way[key] = others
            if queue := self._queues.get(key):
                queue.one_ended.set()

    def _seconds_to_wait(self, address: str, lane: Lane) -> float:
        return self._work.debt(address) + self._under_way.get((address, lane), 0) * lane.deposit - lane.credit


@contextmanager
def every_second(say_held: Callable[[], None]) -> Iterator[None]:
    """Around a wait. A short one goes unsaid."""
    call_later = asyncio.get_running_loop().call_later
    timer: asyncio.TimerHandle

    def say_and_repeat() -> None:
        nonlocal timer
        say_held()
        timer = call_later(_SILENT_SECONDS, say_and_repeat)

    timer = call_later(_SILENT_SECONDS, say_and_repeat)
    try:
        yield
    finally:
        timer.cancel()
