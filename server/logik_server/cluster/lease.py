"""This node's place among the others."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from logik_protocol.errors import Refusal
from logik_server.cluster.following import Following
from logik_server.store import nodes
from logik_server.store.news import EVERYONE
from logik_server.store.store import Store


class Lease:
    """`when_nodes_changed` run after any has come, died or come back."""

    def __init__(self, store: Store, following: Following) -> None:
        self.when_nodes_changed: list[Callable[[], Awaitable[None]]] = []
        self._store = store
        self._following = following
        self._alive: set[str] = set()

    async def take(self) -> None:
        await self._store.write([EVERYONE], nodes.join, self._store.node, with_lease=self._store.shared)
        self._following.renew_all()

    async def renew(self) -> None:
        """In a loop and a transaction of its own, so that a node keeps its lease while another's locks hold it up."""
        await self._store.write_alone(nodes.renew, self._store.node)

    async def give_up(self) -> None:
        with suppress(Refusal):
            await self._store.write([EVERYONE], nodes.retire, self._store.node)

    async def poll(self) -> None:
        leases = await self._store.read_latest(nodes.read_leases)
        alive = {node for node, seconds_left in leases.items() if seconds_left > 0}
        if self._store.node not in leases:  # It was away for so long that the others forgot it.
            await self.take()
        elif self._store.node in alive and min(leases.values()) < -nodes.FORGET_SECONDS:
            await self._store.write([EVERYONE], nodes.forget_the_dead)
        self._following.poll()
        if alive != self._alive:
            for listener in self.when_nodes_changed:
                await listener()
            self._alive = alive
