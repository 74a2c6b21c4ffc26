"""Carries news for a player to the other nodes that they are connected to.

Each node lists its players in the store, and has a mailbox there. The bus says that mail has come, and each second a
node looks anyway.
"""

import asyncio
from collections.abc import Collection, Sequence
from functools import reduce
from operator import or_

import msgspec

from logik_protocol.errors import Refusal
from logik_server.cluster.nodes import ALIVE
from logik_server.cluster.relay import NodeMessage, Relay
from logik_server.live.connections import Connections, News
from logik_server.runtime.tasks import Tasks
from logik_server.store.database import Transaction
from logik_server.store.store import Store


class MailCame(NodeMessage, frozen=True):
    pass


class Mail:
    def __init__(self, store: Store, connections: Connections, relay: Relay, tasks: Tasks) -> None:
        self._store = store
        self._connections = connections
        self._relay = relay
        self._tasks = tasks
        self._node = relay.node
        self._unsaved: set[int] = set()
        self._unsent: list[tuple[int, News]] = []
        self._flushing = False
        self._collecting = asyncio.Lock()
        connections.elsewhere = self
        relay.listen(MailCame, lambda topic, message: tasks.start(self._collect()))

    def changed(self, player: int) -> None:
        self._unsaved.add(player)
        self._flush_soon()

    def send(self, player: int, news: News) -> None:
        self._unsent.append((player, news))
        self._flush_soon()

    async def connected(self, tx: Transaction, players: Collection[int]) -> set[int]:
        return {player for player, _node in await _whereabouts(tx, self._node, players)}

    def list_everyone(self) -> None:
        """For when this node's lease had run out, and its list may have been cleared."""
        self._unsaved.update(self._connections.players())

    async def poll(self) -> None:
        self._flush_soon()
        await self._collect()

    def _flush_soon(self) -> None:
        if not self._flushing and (self._unsaved or self._unsent):
            self._flushing = True
            self._tasks.start(self._keep_flushing())

    async def _keep_flushing(self) -> None:
        try:
            while self._unsaved or self._unsent:
                await self._save_players()
                await self._post()
        finally:
            self._flushing = False

    async def _save_players(self) -> None:
        players, self._unsaved = self._unsaved, set()
        here = [player for player in players if self._connections.of(player)]
        try:
            if players:
                await self._store.write(_list_players, self._node, players, here)
        except Refusal:
            self._unsaved |= players
            self._unsent.clear()  # Notices may be lost, and must not pile up while the store is down.
            raise

    async def _post(self) -> None:
        unsent, self._unsent = list(dict.fromkeys(self._unsent)), []
        if not unsent:
            return
        players = {player for player, _news in unsent}
        nodes: dict[int, list[str]] = {}
        for player, node in await self._store.read_latest(_whereabouts, self._node, players):
            nodes.setdefault(player, []).append(node)
        letters = [
            (node, player, msgspec.msgpack.encode(news)) for player, news in unsent for node in nodes.get(player, ())
        ]
        if letters:
            await self._store.write(_put, letters)
        for node in {letter[0] for letter in letters}:
            self._relay.tell(node, MailCame(self._node))

    async def _collect(self) -> None:
        async with self._collecting:
            letters = await self._store.read_latest(_letters, self._node)
            if not letters:
                return
            decoder = msgspec.msgpack.Decoder(reduce(or_, self._connections.listeners))
            for _key, player, news in letters:
                self._connections.send_here(player, decoder.decode(news))
            await self._store.write(_discard, [key for key, _player, _news in letters])


async def _whereabouts(tx: Transaction, but: str, players: Collection[int]) -> list[tuple[int, str]]:
    sql = f"SELECT player, node FROM connected WHERE player = ? AND node <> ? AND node IN {ALIVE}"
    now = await tx.now()
    return [(player, node) for player, node in await tx.each(sql, [(player, but, now) for player in players])]


async def _list_players(tx: Transaction, node: str, changed: Collection[int], here: Collection[int]) -> None:
    await tx.each("DELETE FROM connected WHERE player = ? AND node = ?", [(player, node) for player in changed])
    await tx.each("INSERT INTO connected (player, node) VALUES (?, ?)", [(player, node) for player in here])


async def _put(tx: Transaction, letters: Sequence[tuple[str, int, bytes]]) -> None:
    await tx.each("INSERT INTO mail (node, player, news) VALUES (?, ?, ?)", letters)


async def _letters(tx: Transaction, node: str) -> list[tuple[int, int, bytes]]:
    rows = await tx.run("SELECT key, player, news FROM mail WHERE node = ? ORDER BY key", node)
    return [(key, player, news) for key, player, news in rows]


async def _discard(tx: Transaction, keys: Sequence[int]) -> None:
    await tx.each("DELETE FROM mail WHERE key = ?", [(key,) for key in keys])
