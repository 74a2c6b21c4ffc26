"""The matches in memory. One is loaded when it is needed, and leaves when nobody needs it."""

import asyncio
import heapq
import re
from collections.abc import AsyncIterator, Callable, Sequence, Set
from contextlib import asynccontextmanager
from typing import Protocol

from logik_protocol.errors import Refusal
from logik_protocol.messages.state import State
from logik_protocol.text import quoted
from logik_server.live.play_time import PlayTime
from logik_server.live.room import Room
from logik_server.live.viewer import Viewer
from logik_server.match.commands import Command
from logik_server.match.decide import decide
from logik_server.match.state import Match, Step
from logik_server.match.timing import Moment, prompted_at, sooner
from logik_server.store import match_log, nodes
from logik_server.store.store import Store

_ID = re.compile(r"[a-z0-9]{1,64}")


class Elsewhere(Protocol):
    """The other nodes, if there are any."""

    async def read_audiences(self, rooms: Sequence[Room]) -> None: ...

    def audience_changed(self, room: Room) -> None: ...


class Rooms:
    """`listeners` hear of every step that this server commits."""

    def __init__(self, store: Store, time: PlayTime) -> None:
        self.listeners: list[Callable[[Step], None]] = []
        self.elsewhere: Elsewhere | None = None
        self._store, self._time = store, time
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Event] = {}

    def __len__(self) -> int:
        return len(self._rooms)

    async def play(self, id: str, command: Command, at: Moment | None = None) -> Match:
        """Decide, commit, then tell."""
        room = self._rooms.get(id) or await self._load(id)
        room.users += 1
        try:
            async with room.lock:
                while True:
                    if room.stale:
                        await self._catch_up(room)
                    # Other nodes keep play time going while this one is idle or frozen, so it may be far behind.
                    moment = at or (await self._time.wake() if self._store.shared else self._time.now())
                    try:
                        step = decide(room.match, command, moment)
                    except Refusal:
                        if self._store.shared and await self._catch_up(room):
                            continue
                        raise
                    if not step.facts:
                        if self._store.shared and await self._catch_up(room):
                            continue
                        return room.match
                    # Stays stale on a conflict, and when the commit fails and its outcome is unknown.
                    room.stale = True
                    if stored := await self._store.append(match_log.Append(room.key, step, sooner(step, moment))):
                        room.stale = False
                        room.advance(step, room.company if stored is True else stored, moment)
                        self._announce(step)
                        return room.match
        finally:
            self._leave(room)

    @asynccontextmanager
    async def held(self, id: str) -> AsyncIterator[Room]:
        """The room, up to date with the store, and kept in memory while the block lasts."""
        room = self._rooms.get(id) or await self._load(id)
        room.users += 1
        try:
            async with room.lock:
                if room.stale or self._store.shared:
                    await self._catch_up(room)
            yield room
        finally:
            self._leave(room)

    async def reload(self, id: str, up_to: int | None = None) -> None:
        """Read a match's news and company again, if it is in memory. With `up_to`, only if it is behind that `seq`."""
        if room := self._rooms.get(id):
            room.users += 1
            try:
                async with room.lock:
                    if up_to is None or room.match.seq < up_to:
                        room.stale = True
                        await self._catch_up(room, company=up_to is None)
            finally:
                self._leave(room)

    async def watch(self, id: str, viewer: Viewer) -> None:
        async with self.held(id) as room:
            if self.elsewhere and not room.followed:
                await self.elsewhere.read_audiences([room])
            self._admit(room, viewer)

    async def state(self, id: str, player: int | None) -> State:
        async with self.held(id) as room:
            return room.state_for(player, self._time.now())

    def unwatch(self, id: str, viewer: Viewer) -> None:
        if id in viewer.watching:
            viewer.watching.remove(id)
            room = self._rooms[id]
            room.dismiss(viewer)
            if self.elsewhere:
                self.elsewhere.audience_changed(room)
            self._evict(room)

    def open(self, stored: match_log.Stored, first: Step, *viewers: Viewer) -> None:
        """Take in a match that was committed a moment ago, and show it to those who asked for it."""
        room = self._rooms.setdefault(stored.match.setup.id, Room(stored))
        self._admit(room, *viewers)
        self._announce(first)
        self._evict(room)

    def in_memory(self, id: str) -> Room | None:
        return self._rooms.get(id)

    def followed(self) -> list[Room]:
        return [room for room in self._rooms.values() if room.followed]

    def is_over(self, id: str) -> bool:
        return self._rooms[id].match.end is not None

    async def spectators(self, ids: Sequence[str]) -> dict[str, int]:
        if self.elsewhere:
            return await self._store.read(nodes.spectators, ids)
        return {id: len(self._rooms[id].spectators) for id in ids if id in self._rooms}

    async def attended(self, most: int) -> list[int]:
        """The keys of public live matches that have a player connected."""
        if self.elsewhere:
            return await self._store.read(nodes.attended, most)
        found = [
            (prompted_at(room.match.setup, room.match.prompt), room.key)
            for room in self._rooms.values()
            if room.players and room.match.prompt and not room.match.setup.private
        ]
        return [key for _, key in heapq.nlargest(most, found)]

    def retell_clocks(self) -> None:
        """After an outage, the time that viewers count down is no longer the time left."""
        for room in self._rooms.values():
            if room.match.prompt and room.match.setup.terms.clock:
                room.admit(self._time.now(), *room.players, *room.spectators)

    async def reload_seats_of(self, players: Set[int]) -> None:
        for id in [id for id, room in self._rooms.items() if not players.isdisjoint(room.match.seats)]:
            await self.reload(id)

    async def refresh(self) -> None:
        """Tell crowds their size, and audiences what a failed commit stored after all."""
        behind = []
        for id, room in self._rooms.items():
            if room.spectators or room.elsewhere.spectators:
                room.tell_presence(even_a_crowd=True)
            if room.stale and not room.users:
                behind.append(id)
        await asyncio.gather(*map(self.reload, behind))

    def _admit(self, room: Room, *viewers: Viewer) -> None:
        # A connection may have ended while something was awaited on its behalf.
        viewers = tuple([viewer for viewer in viewers if not viewer.gone])
        for viewer in viewers:
            viewer.watching.add(room.match.setup.id)
        room.admit(self._time.now(), *viewers)
        if self.elsewhere:
            self.elsewhere.audience_changed(room)

    def _announce(self, step: Step) -> None:
        for listener in self.listeners:
            listener(step)

    async def _catch_up(self, room: Room, *, company: bool = False) -> bool:
        """Returns whether there was news."""
        step, seated = await self._store.read(match_log.news, room.key, room.match, None if company else room.company)
        room.stale = False
        room.advance(step, seated, self._time.now())
        return bool(step.facts)

    async def _load(self, id: str) -> Room:
        # One load at a time: a slower second one could bring back a state that has since been played on.
        while id in self._loading:
            await self._loading[id].wait()
        if id in self._rooms:
            return self._rooms[id]
        self._loading[id] = asyncio.Event()
        try:
            stored = await self._store.read(match_log.load, id) if _ID.fullmatch(id) else None
        finally:
            self._loading.pop(id).set()
        if stored is None:
            raise Refusal("no_such_match", f"There is no match {quoted(id)} on this server. Check the link.")
        return self._rooms.setdefault(id, Room(stored))

    def _leave(self, room: Room) -> None:
        room.users -= 1
        self._evict(room)

    def _evict(self, room: Room) -> None:
        if not room.users and not room.followed:
            del self._rooms[room.match.setup.id]
