"""Keeps a list that the server holds up to date, with few requests: a whole club may share one address's allowance."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn

from logik_client import Client, Connected, Resumed
from logik_client.client import News
from logik_client.connection import PASSING_REFUSALS
from logik_protocol.errors import Refusal
from logik_terminal.concurrency import first_finished

_RETRY_SECONDS = 2


class Rereader:
    """It reads again after a reconnection or a suspension, and after news that `outdates` the list.

    A burst of news is read once. Only `refresh` cuts the `pause` between two readings short.
    After `longest_wait` it reads even with no news.
    """

    def __init__(
        self, client: Client, outdates: Callable[[News], bool], pause: float, longest_wait: float | None = None
    ) -> None:
        self._client = client
        self._outdates = outdates
        self._pause = pause
        self._longest_wait = longest_wait
        self._outdated = asyncio.Event()
        self._asked = asyncio.Event()

    def refresh(self) -> None:
        self._asked.set()

    async def run(self, read: Callable[[], Awaitable[None]]) -> NoReturn:
        await first_finished(self._listen(), self._keep_reading(read))
        raise AssertionError("a client's news ends only with an error")

    async def _listen(self) -> None:
        with self._client.news() as news:
            async for heard in news:
                if self._outdates(heard) or isinstance(heard, Connected | Resumed):
                    self._outdated.set()

    async def _keep_reading(self, read: Callable[[], Awaitable[None]]) -> None:
        while True:
            self._asked.clear()
            self._outdated.clear()
            try:
                await read()
            except Refusal as refusal:
                if refusal.code not in (*PASSING_REFUSALS, "internal"):
                    raise
                await asyncio.sleep(refusal.retry_after or _RETRY_SECONDS)
            else:
                await first_finished(self._asked.wait(), self._until_outdated())

    async def _until_outdated(self) -> None:
        await asyncio.sleep(self._pause)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._outdated.wait(), self._longest_wait)
