"""Keeps this node's rooms in step with those of the other nodes.

Moves go through the log, and not the outbox. A node that follows a match knows which others do, and tells them on the
bus how far it has got: one message for all that it has committed in a batch. Each second they look in the log anyway.
"""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterable, Set
from weakref import WeakKeyDictionary

from logik_server.cluster.following import AudienceChanged, Following
from logik_server.cluster.lease import Lease, NodesChanged
from logik_server.cluster.relay import Relay
from logik_server.live.room import Audience, Room
from logik_server.live.rooms import OtherNodes, Rooms
from logik_server.match.state import Step
from logik_server.runtime.tasks import Tasks
from logik_server.store import match_log
from logik_server.store.database import Transaction
from logik_server.store.news import Changed, News
from logik_server.store.store import Store


class Moved(News, frozen=True):
    """The `seq` that each match has reached, by its id."""

    matches: dict[str, int]


class RoomSync(OtherNodes):
    """`when_node_came` hear of the nodes that have begun to follow a room's match."""

    def __init__(
        self, store: Store, rooms: Rooms, relay: Relay, following: Following, lease: Lease, tasks: Tasks
    ) -> None:
        self.when_node_came: list[Callable[[Room, Set[str]], None]] = []
        self._store = store
        self._rooms = rooms
        self._relay = relay
        self._following = following
        self._lease = lease
        self._tasks = tasks
        self._read_numbers = itertools.count(1)
        self._latest_read: WeakKeyDictionary[Room, int] = WeakKeyDictionary()
        self._unsaid: dict[str, dict[str, int]] = {}
        relay.listen(Changed, self._hear_changed)
        relay.listen(Changed, self._hear_audience_changed)
        relay.listen(AudienceChanged, self._hear_audience_changed)
        relay.listen(NodesChanged, lambda news: asyncio.gather(*map(self.read_audience, rooms.followed())))
        relay.listen(Moved, self._hear_moved)
        if store.shared:
            rooms.other_nodes = self
            rooms.when_committed.append(self._note_step)

    async def poll(self) -> None:
        running = {room.key: room for room in self._rooms.followed() if not room.match.end}
        known = [(key, room.match.seq) for key, room in running.items()]
        moved = await self._store.read_latest(match_log.moved_on, known)
        await asyncio.gather(*(self._rooms.catch_up(running[key].id, seq + 1) for key, seq in known if key in moved))

    async def read_audience(self, room: Room) -> None:
        """Reads can overtake each other. A room keeps the answer of the one that began last."""
        number = next(self._read_numbers)
        audience = await self._store.read_latest(audience_elsewhere, room.id, self._lease.dead | {self._store.node})
        if number < self._latest_read.get(room, 0):
            return
        self._latest_read[room] = number
        newcomers = audience.nodes - room.elsewhere.nodes
        room.elsewhere = audience
        room.tell_presence()
        if newcomers:
            self._announce(room, newcomers)  # They were not told of the moves made since they read the match.
            for listener in self.when_node_came:
                listener(room, newcomers)

    def audience_changed(self, room: Room) -> None:
        if room.followed:
            self._following.follow(room.id, room.audience())
        else:
            self._following.unfollow(room.id)

    def _note_step(self, step: Step) -> None:
        room = self._rooms.in_memory(step.after.setup.id)
        if room and room.followed:
            self._announce(room, room.elsewhere.nodes)
        elif room and step.is_a_move:
            self._relay.post_later(Changed(room.id))

    def _announce(self, room: Room, nodes: Iterable[str]) -> None:
        for node in nodes:
            if not self._unsaid:
                asyncio.get_running_loop().call_soon(self._say)
            self._unsaid.setdefault(node, {})[room.id] = room.match.seq

    def _say(self) -> None:
        unsaid, self._unsaid = self._unsaid, {}
        for node, matches in unsaid.items():
            self._relay.send_by_bus([node], Moved(node, matches))

    def _hear_moved(self, news: Moved) -> None:
        for id, seq in news.matches.items():
            room = self._rooms.in_memory(id)
            if room and seq > room.match.seq:
                self._tasks.start(self._rooms.catch_up(id, seq))

    def _hear_changed(self, news: Changed) -> Awaitable[None] | None:
        room = self._rooms.in_memory(str(news.topic))
        return self._rooms.reload(room.id) if room else None

    def _hear_audience_changed(self, news: News) -> Awaitable[None] | None:
        room = self._rooms.in_memory(str(news.topic))
        return self.read_audience(room) if room else None


async def audience_elsewhere(tx: Transaction, id: str, but: Set[str]) -> Audience:
    found = Audience()
    for seats, spectators, node in await tx.run("SELECT seats, spectators, node FROM follows WHERE topic = ?", id):
        if node not in but:
            found = Audience(found.seats | seats, found.spectators + spectators, found.nodes | {node})
    return found
