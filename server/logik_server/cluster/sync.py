"""Keeps this node's rooms in step with the other nodes on its store.

The store is the truth, and each second this node asks it what has changed. The bus only says so sooner, so losing it
loses nothing. What a node stores about its own connections counts only while its lease lasts.
"""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from weakref import WeakKeyDictionary

from logik_protocol.errors import Refusal
from logik_server.cluster import nodes
from logik_server.cluster.mail import Mail
from logik_server.cluster.moves import Moves
from logik_server.cluster.relay import NodeMessage, Relay, RoomChanged
from logik_server.live.connections import Connections
from logik_server.live.room import Audience, Room
from logik_server.live.rooms import Rooms
from logik_server.runtime.batcher import Batcher
from logik_server.runtime.tasks import Tasks
from logik_server.store import match_log
from logik_server.store.store import Store


class AudienceChanged(NodeMessage, frozen=True):
    pass


class ClusterSync:
    """`when_lease_regained` run after other nodes have taken this one for dead."""

    def __init__(self, store: Store, rooms: Rooms, connections: Connections, relay: Relay, tasks: Tasks) -> None:
        self._mail = Mail(store, connections, relay, tasks)
        self._moves = Moves(rooms, relay, tasks)
        self._audience_reads = Batcher(self._read_audiences, tasks)
        self._read_numbers = itertools.count(1)
        self._latest_read: WeakKeyDictionary[Room, int] = WeakKeyDictionary()
        self.when_lease_regained: list[Callable[[], Awaitable[None]]] = []
        self._store = store
        self._rooms = rooms
        self._relay = relay
        self._tasks = tasks
        self._node = relay.node
        self._unsaved: dict[int, Room] = {}
        self._saving = False
        self._lapsed = False
        rooms.other_nodes = self
        relay.when_joined.append(self._catch_up)
        relay.listen(RoomChanged, self._hear_room_changed)
        relay.listen(AudienceChanged, self._hear_audience_changed)

    async def join(self) -> None:
        await self._store.write(nodes.join, self._node)
        self._relay.start(self._store.name)

    async def retire(self) -> None:
        with suppress(Refusal):
            await self._store.write(nodes.retire, self._node)

    async def renew_lease(self) -> float:
        """In a loop and a transaction of its own, so that a node keeps its lease while another's locks hold it up."""
        await self._store.write_at_once(nodes.renew, self._node)
        return nodes.RENEW_SECONDS

    async def poll(self) -> None:
        if not await self._store.read_latest(nodes.is_alive, self._node):
            self._lapsed = True
            await self._store.write(nodes.join, self._node)
        if self._lapsed:
            self._unsaved |= {room.key: room for room in self._rooms.followed()}
            self._mail.list_everyone()
            for listener in self.when_lease_regained:
                await listener()
            self._lapsed = False
        await self._save_audiences()

        followed = self._rooms.followed()
        running = [(room.key, room.match.seq) for room in followed if not room.match.end]
        moved = await self._store.read_latest(match_log.moved_on, running)
        await asyncio.gather(*(self._rooms.reload(room.id) for room in followed if room.key in moved))
        await self._read_audiences(followed)
        await self._mail.poll()

    async def count_spectators(self, ids: Sequence[str]) -> dict[str, int]:
        return await self._store.read_list(nodes.spectators, ids)

    async def attended(self, most: int) -> list[int]:
        return await self._store.read_list(nodes.attended, most)

    async def read_audience(self, room: Room) -> None:
        await self._audience_reads.ask(room)

    def audience_changed(self, room: Room) -> None:
        self._relay.follow(room.id, room.followed)
        if not room.followed:
            # This node will not learn who has just come, and may have missed the last moves.
            self._moves.announce(room, [room.id])
        self._unsaved[room.key] = room
        if not self._saving:
            self._saving = True
            self._tasks.start(self._keep_saving())

    async def _read_audiences(self, rooms: Sequence[Room]) -> list[Audience]:
        """Reads can overtake each other. A room keeps the answer of the one that began last."""
        number = next(self._read_numbers)
        found = await self._store.read_latest(nodes.audiences_elsewhere, self._node, [room.key for room in rooms])
        for room, audience in zip(rooms, found, strict=True):
            if number > self._latest_read.get(room, 0):
                self._latest_read[room] = number
                self._take_audience(room, audience)
        return [room.elsewhere for room in rooms]

    def _take_audience(self, room: Room, audience: Audience) -> None:
        if room.elsewhere != audience:
            # A node that has just come was not told of the moves made since it read the match.
            self._moves.announce(room, audience.nodes - room.elsewhere.nodes)
            room.elsewhere = audience
            room.tell_presence()

    async def _keep_saving(self) -> None:
        try:
            while self._unsaved:
                await self._save_audiences()
        finally:
            self._saving = False

    async def _save_audiences(self) -> None:
        rooms, self._unsaved = self._unsaved, {}
        if not rooms:
            return
        try:
            await self._store.write(
                nodes.set_audiences, self._node, {key: room.audience() for key, room in rooms.items()}
            )
        except Refusal:
            self._unsaved = rooms | self._unsaved
            raise
        for room in rooms.values():
            self._relay.tell(room.id, AudienceChanged(self._node))

    def _catch_up(self, topic: str) -> None:
        """What was said on a topic before it was joined has been missed."""
        if room := self._rooms.in_memory(topic):
            self._tasks.start(self._rooms.reload(room.id))
            self._tasks.start(self.read_audience(room))

    def _hear_room_changed(self, id: str, message: RoomChanged) -> None:
        self._tasks.start(self._rooms.reload(id))

    def _hear_audience_changed(self, id: str, message: AudienceChanged) -> None:
        if room := self._rooms.in_memory(id):
            self._tasks.start(self.read_audience(room))
