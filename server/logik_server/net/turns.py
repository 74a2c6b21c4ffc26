"""Keeps one address to its share of the server's time, by making it wait. Nothing here refuses.

Counting requests cannot bound their cost, since one list may cost a hundred pings. So an address has one request under
way in each lane, and is charged the time that it took. An address in debt waits. Its connections wait in order, so they
share its allowance evenly. This is about real work, so it goes by the event loop's time and not by the server's clock.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from math import inf

from logik_server.config.limits import PERIOD, Lane, Limits
from logik_server.runtime.keyed_locks import KeyedLocks
from logik_server.runtime.token_buckets import Debts

_REQUEST_BURST_SECONDS = 0.25
_WORK_BURST_SECONDS = 2
_DEAREST_SECONDS = 0.05
"""A request that takes longer was waiting for something, such as a lock, which is not its fault."""


class Turns:
    def __init__(self, limits: Limits) -> None:
        self.paces_requests = limits.requests_per_address != inf
        self._seconds_a_request = PERIOD / limits.requests_per_address
        self._share = limits.work_percent_per_address / 100
        self._requests = Debts()
        self._work = Debts()
        self._locks = KeyedLocks()

    def book_request(self, address: str) -> float:
        """Before each request, whatever it turns out to be. Gives the seconds that it must wait, if more than 0."""
        return self._requests.add(address, self._seconds_a_request, time.monotonic()) - _REQUEST_BURST_SECONDS

    def take(self, address: str, lane: Lane) -> AbstractAsyncContextManager[None]:
        return nullcontext() if self._share == inf else self._take((address, lane))

    @asynccontextmanager
    async def _take(self, key: tuple[str, Lane]) -> AsyncIterator[None]:
        async with self._locks.of(key):
            # Even a wait of nothing lets others run between two requests that never wait by themselves.
            await asyncio.sleep(self._work.of(key, time.monotonic()) - _WORK_BURST_SECONDS)
            began = time.monotonic()
            try:
                yield
            finally:
                took = min(time.monotonic() - began, _DEAREST_SECONDS)
                self._work.add(key, took / self._share, began)
