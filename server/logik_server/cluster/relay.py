"""How news reaches whoever listens for it, on this node and on the others.

News of a change goes in that change's transaction, as `tx.news`, and so through the outbox. The bus then wakes the
nodes that have some to collect, and each second they look anyway.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable
from functools import reduce
from operator import or_
from typing import Any, TypeVar

import msgspec

from logik_protocol.errors import Refusal
from logik_server.cluster.bus import Bus
from logik_server.runtime.tasks import Tasks
from logik_server.store import outbox
from logik_server.store.database import Transaction
from logik_server.store.news import News
from logik_server.store.store import Store

Kind = TypeVar("Kind", bound=News)

_MERGE_SECONDS = 0.25


class Posted(News, frozen=True):
    """The node that is its topic has news in the outbox."""


class Relay:
    def __init__(self, store: Store, bus: Bus, tasks: Tasks) -> None:
        self._store = store
        self._bus = bus
        self._tasks = tasks
        self._listeners: dict[type[News], list[Callable[[Any], Awaitable[object] | None]]] = {}
        self._unheard: dict[News, None] = {}
        self._unposted: dict[Hashable, News] = {}
        self._has_unposted = asyncio.Event()
        self._is_woken = asyncio.Event()
        self._collected: set[int] = set()
        self._collecting = asyncio.Lock()
        store.when_posted.append(lambda nodes: self.send_by_bus(nodes, Posted(store.node)))
        self.listen(Posted, lambda news: self._is_woken.set())

    def listen(self, kind: type[Kind], listener: Callable[[Kind], Awaitable[object] | None]) -> None:
        """Before `start`. If the listener needs the store and cannot reach it, the news is heard again later."""
        self._listeners.setdefault(kind, []).append(listener)

    def start(self) -> None:
        self._decode = msgspec.msgpack.Decoder(reduce(or_, self._listeners)).decode
        self._bus.start(self._store.name, self._store.node, lambda message: self.hear(self._decode(message)))
        self._tasks.start(self._keep_collecting())
        self._tasks.start(self._keep_posting())

    def hear(self, news: News) -> list[asyncio.Task[object]]:
        """On this node. Gives the work of the listeners that need to wait."""
        unfinished = [listener(news) for listener in self._listeners[type(news)]]
        return [self._tasks.start(self._finish_hearing(news, work)) for work in unfinished if work]

    def post_later(self, news: News, merge_by: Hashable = None) -> None:
        """To other nodes, with no transaction to go in. It is merged with any like it, and lost if this node dies."""
        if self._store.shared:
            self._unposted[merge_by or news] = news
            self._has_unposted.set()

    def send_by_bus(self, nodes: Iterable[str], news: News) -> None:
        for node in nodes:
            self._bus.publish(node, msgspec.msgpack.encode(news))

    async def poll(self) -> None:
        unheard, self._unheard = self._unheard, {}
        for news in unheard:
            self.hear(news)
        await self._collect()

    async def _finish_hearing(self, news: News, work: Awaitable[object]) -> None:
        try:
            await work
        except Refusal as refusal:
            if refusal.code == "unavailable":
                self._unheard[news] = None

    async def _collect(self) -> None:
        async with self._collecting:
            found = await self._store.read_latest(outbox.read, self._store.node)
            new = [encoded for key, encoded in found.items() if key not in self._collected]
            self._collected = set(found)  # They are found again if they cannot be deleted.
            for encoded in dict.fromkeys(new):
                self.hear(self._decode(encoded))
            if found:
                await self._store.write_alone(outbox.discard, list(found))
            if len(found) == outbox.MOST_AT_ONCE:
                self._is_woken.set()

    async def _keep_collecting(self) -> None:
        while await self._is_woken.wait():
            self._is_woken.clear()
            await asyncio.wait([self._tasks.start(self._collect())])

    async def _keep_posting(self) -> None:
        while await self._has_unposted.wait():
            self._has_unposted.clear()
            unposted, self._unposted = self._unposted, {}
            try:
                await self._store.write_chore((), _post, unposted.values())
            except Refusal:
                self._unposted = unposted | self._unposted
                self._has_unposted.set()
            await asyncio.sleep(_MERGE_SECONDS)


async def _post(tx: Transaction, news: Iterable[News]) -> None:
    tx.news.extend(news)
