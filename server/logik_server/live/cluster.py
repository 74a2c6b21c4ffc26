"""Keeps this node in step with the others on its store. Each second it polls; the bus only tells it sooner."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from logik_protocol.errors import Refusal
from logik_server.live import relay
from logik_server.live.lobby import Lobby
from logik_server.live.queue import Queue
from logik_server.live.room import Room
from logik_server.live.rooms import Rooms
from logik_server.runtime.tasks import Tasks
from logik_server.store import lineup, listings, match_log, nodes
from logik_server.store.store import Store


class Cluster:
    def __init__(self, store: Store, rooms: Rooms, queue: Queue, lobby: Lobby, says: relay.Relay, tasks: Tasks) -> None:
        self._store, self._rooms, self._queue, self._lobby = store, rooms, queue, lobby
        self._relay, self._tasks, self._node = says, tasks, says.node
        self._unsaved: dict[int, Room] = {}
        self._saving = False
        self._lobby_seen: object = None

    async def join(self, namespace: str) -> None:
        await self._store.write(nodes.renew, self._node)
        self._rooms.listeners.append(self._relay.moved)
        self._rooms.elsewhere = self
        for topic in relay.EVERYONE, self._node:
            self._relay.bus.follow(topic)
        self._relay.bus.start(namespace, self._hear)

    async def retire(self) -> None:
        with suppress(Refusal):
            await self._store.write(nodes.retire, self._node)

    async def poll(self) -> None:
        if await self._store.write(nodes.renew, self._node):
            self._unsaved |= {room.key: room for room in self._rooms.followed()}
            await self._queue.retry()
        await self._save_audiences()

        followed = self._rooms.followed()
        running = [(room.key, room.match.seq) for room in followed if not room.match.end]
        moved = await self._store.read(match_log.moved_on, running)
        rematches = await self._store.read(lineup.rematches, [room.key for room in followed if room.match.end])
        behind = [r for r in followed if r.key in moved or rematches.get(r.key, r.company.rematch) != r.company.rematch]
        await asyncio.gather(*(self._rooms.reload(room.match.setup.id) for room in behind))
        await self.read_audiences(followed)
        if self._lobby.followers and self._lobby_seen != (seen := await self._store.read(listings.fingerprint)):
            self._lobby_seen = seen
            self._lobby.announce(None)

    async def read_audiences(self, rooms: Sequence[Room]) -> None:
        found = await self._store.read(nodes.audiences_elsewhere, self._node, [room.key for room in rooms])
        for room in rooms:
            if room.elsewhere != (audience := found.get(room.key, nodes.Audience())):
                room.elsewhere = audience
                room.tell_presence()

    def audience_changed(self, room: Room) -> None:
        self._relay.bus.follow(room.match.setup.id, room.followed)
        self._unsaved[room.key] = room
        if not self._saving:
            self._saving = True
            self._tasks.start(self._keep_saving())

    async def _keep_saving(self) -> None:
        try:
            while self._unsaved:
                await self._save_audiences()
        finally:
            self._saving = False

    async def _save_audiences(self) -> None:
        rooms, self._unsaved = self._unsaved, {}
        try:
            if rooms:
                await self._store.write(
                    nodes.set_audiences, self._node, {key: r.audience() for key, r in rooms.items()}
                )
        except Refusal:
            self._unsaved = rooms | self._unsaved
            raise
        for room in rooms.values():
            self._relay.tell(room.match.setup.id, relay.AudienceChanged(self._node))

    def _hear(self, topic: str, message: bytes | None) -> None:
        try:
            word = None if message is None else relay.decode(message)
        except msgspec.DecodeError:
            return  # It is from a later release, and polling makes up for it.
        if word and word.node == self._node:
            return
        if isinstance(word, relay.LobbyNews):
            self._lobby.announce(word.started)
        elif isinstance(word, relay.QueueChanged):
            self._tasks.start(self._queue.settle())
        elif room := self._rooms.in_memory(topic):
            self._hear_of(room, word)

    def _hear_of(self, room: Room, word: relay.Word | None) -> None:
        id = room.match.setup.id
        match word:
            case None:
                self._relay.tell(id, relay.Arrived(self._node))
                self._tasks.start(self._rooms.reload(id))
                self._tasks.start(self.read_audiences([room]))
            case relay.Moved() if word.seq > room.match.seq:
                self._tasks.start(self._rooms.reload(id, up_to=word.seq))
            case relay.CompanyChanged():
                self._tasks.start(self._rooms.reload(id))
            case relay.AudienceChanged():
                self._tasks.start(self.read_audiences([room]))
            case relay.Said():
                room.say(word.line)
            case relay.Arrived() if room.chat:
                self._relay.tell(id, relay.SaidEarlier(self._node, room.chat))
            case relay.SaidEarlier() if not room.chat:
                for line in word.lines:
                    room.say(line)
