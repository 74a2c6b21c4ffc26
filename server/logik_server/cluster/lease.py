"""This node's place among the others."""

from logik_server.cluster.following import Following
from logik_server.cluster.relay import Relay
from logik_server.store import nodes
from logik_server.store.news import EVERYONE, News
from logik_server.store.store import Store


class NodesChanged(News, frozen=True):
    """One has come, died or come back. Each node notices that by itself."""


class Lease:
    """`dead` are the nodes whose leases had run out at the last look."""

    def __init__(self, store: Store, relay: Relay, following: Following) -> None:
        self.dead: set[str] = set()
        self._store = store
        self._relay = relay
        self._following = following
        self._known: set[str] = set()

    async def take(self) -> None:
        await self._store.write([EVERYONE], nodes.join, self._store.node, with_lease=self._store.shared)
        self._following.renew_all()
        self._known.add(self._store.node)

    async def renew(self) -> None:
        """In a loop and a transaction of its own, so that a node keeps its lease while another's locks hold it up."""
        await self._store.write_alone(nodes.renew, self._store.node)

    async def give_up(self) -> None:
        await self._store.write([EVERYONE], nodes.retire, self._store.node)

    async def poll(self) -> None:
        leases = await self._store.read_latest(nodes.read_leases)
        dead = {node for node, seconds_left in leases.items() if seconds_left <= 0}
        if set(leases) != self._known or dead != self.dead:
            self._known, self.dead = set(leases), dead
            self._relay.hear(NodesChanged(EVERYONE))
        if self._store.node not in leases:  # It was away for so long that the others forgot it.
            await self.take()
        elif self._store.node not in dead and min(leases.values()) < -nodes.FORGET_SECONDS:
            await self._store.write([EVERYONE], nodes.forget_the_dead)
        self._following.poll()
