"""Tells other nodes which matches have moved on, and has them read those moves from the store.

A node that follows a match knows which others do. All that it commits in one batch reaches each of them in one message,
and none is sent for a match that nobody else follows. A node that does not follow a match has to say it on that match's
topic.
"""

import asyncio
from collections.abc import Iterable

from logik_server.cluster.relay import NodeMessage, Relay
from logik_server.live.room import Room
from logik_server.live.rooms import Rooms
from logik_server.match.state import Step
from logik_server.runtime.tasks import Tasks


class Moved(NodeMessage, frozen=True):
    """The `seq` that each match has reached, by its id."""

    matches: dict[str, int]


class Moves:
    def __init__(self, rooms: Rooms, relay: Relay, tasks: Tasks) -> None:
        self._rooms = rooms
        self._relay = relay
        self._tasks = tasks
        self._unsaid: dict[str, dict[str, int]] = {}
        rooms.when_committed.append(self._note_step)
        relay.listen(Moved, self._hear)

    def announce(self, room: Room, topics: Iterable[str]) -> None:
        for topic in topics:
            if not self._unsaid:
                asyncio.get_running_loop().call_soon(self._say)
            self._unsaid.setdefault(topic, {})[room.id] = room.match.seq

    def _note_step(self, step: Step) -> None:
        if room := self._rooms.in_memory(step.after.setup.id):
            self.announce(room, room.elsewhere.nodes if room.followed else [room.id])

    def _say(self) -> None:
        unsaid, self._unsaid = self._unsaid, {}
        for topic, matches in unsaid.items():
            self._relay.tell(topic, Moved(self._relay.node, matches))

    def _hear(self, topic: str, moved: Moved) -> None:
        for id, seq in moved.matches.items():
            room = self._rooms.in_memory(id)
            if room and seq > room.match.seq:
                self._tasks.start(self._rooms.reload(id, up_to=seq))
