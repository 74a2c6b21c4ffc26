"""Keeps one address to its share of the server's time, by making it wait.

Counting requests cannot bound their cost, since one list may cost a thousand pings. So an address is charged the
processor time of each, and waits while its debt is more than the request's lane allows. A cost is known only
afterwards, so each request that is under way counts as a deposit. An address in credit thus has many under way, which
share their commits and round trips, and one at its limit has them one at a time.

This is about real work, so it goes by real time and not by the server's clock.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext, suppress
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
    """An address's requests in one lane. They begin in order, so its connections share its allowance evenly."""

    def __init__(self) -> None:
        self.front = asyncio.Lock()
        self.under_way = 0
        self.one_ended = asyncio.Event()


class Turns:
    def __init__(self, limits: Limits) -> None:
        per_second = limits.requests_per_address / PERIOD
        self._requests = Budget(per_second, per_second * _REQUEST_BURST_SECONDS, time.monotonic)
        self._work = Budget(limits.work_percent_per_address / 100, 0, time.monotonic)
        self._is_free = limits.work_percent_per_address == inf
        self._queues: WeakValueDictionary[tuple[str, Lane], _Queue] = WeakValueDictionary()

    def book_request(self, address: str, for_a_move: bool) -> float:
        """Gives the seconds that it must wait. Moves are counted apart, so that no other flood holds them up."""
        spender = address, for_a_move
        wait = self._requests.wait(spender)
        self._requests.charge(spender)
        return wait

    def charged(self, address: str, work: Coroutine[Any, Any, None]) -> Awaitable[None]:
        return work if self._is_free else metered(work, partial(self._work.charge, address))

    def take(self, address: str, lane: Lane, say_held: Callable[[], None]) -> AbstractAsyncContextManager[None]:
        return nullcontext() if self._is_free else self._take(address, lane, say_held)

    @asynccontextmanager
    async def _take(self, address: str, lane: Lane, say_held: Callable[[], None]) -> AsyncIterator[None]:
        queue = self._queues.get((address, lane)) or self._queues.setdefault((address, lane), _Queue())
        if queue.front.locked() or self._wait(address, lane, queue) > 0:
            with every_second(say_held):
                async with queue.front:
                    while (wait := self._wait(address, lane, queue)) > 0:
                        queue.one_ended.clear()
                        with suppress(TimeoutError):
                            async with asyncio.timeout(wait):
                                await queue.one_ended.wait()
        queue.under_way += 1
        try:
            await asyncio.sleep(0)  # Others run between two requests that never wait by themselves.
            yield
        finally:
            queue.under_way -= 1
            queue.one_ended.set()

    def _wait(self, address: str, lane: Lane, queue: _Queue) -> float:
        return self._work.debt(address) + queue.under_way * lane.deposit - lane.credit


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
