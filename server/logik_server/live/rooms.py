"""The matches in memory. One is loaded when it is needed, and leaves when nobody needs it."""

import asyncio
import re
from collections.abc import Callable

from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Player, State
from logik_protocol.text import quoted
from logik_server.live.playtime import PlayTime
from logik_server.live.room import Room
from logik_server.live.viewer import News, Viewer
from logik_server.match.commands import Command
from logik_server.match.decide import decide
from logik_server.match.state import Match, Step
from logik_server.match.timing import Moment, due_at
from logik_server.store import matches
from logik_server.store.store import Store

_ID = re.compile(r"[a-z0-9]{1,64}")


class Rooms:
    """`listeners` hear of every step that this server commits."""

    def __init__(self, store: Store, time: PlayTime) -> None:
        self.listeners: list[Callable[[Step], None]] = []
        self._store, self._time = store, time
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Event] = {}

    def __len__(self) -> int:
        return len(self._rooms)

    async def play(self, id: str, command: Command, newcomer: Player | None = None, at: Moment | None = None) -> Match:
        """Decide, commit, then tell. `newcomer` is who sits down if the command takes a seat."""
        room = await self._enter(id)
        try:
            async with room.lock:
                while True:
                    if room.stale:
                        await self._catch_up(room)
                    moment = at or self._time.now()
                    try:
                        step = decide(room.match, command, moment)
                    except Refusal:
                        if self._store.shared and await self._catch_up(room):
                            continue
                        raise
                    if not step.facts:
                        return room.match
                    # Stays stale on a conflict, and when the commit fails and its outcome is unknown.
                    room.stale = True
                    if await self._store.append(matches.Append(room.key, step, due_at(step.after, moment))):
                        room.stale = False
                        room.advance(step, (*room.players, newcomer) if newcomer else room.players, moment)
                        self._announce(step)
                        return room.match
        finally:
            self._leave(room)

    async def watch(self, id: str, viewer: Viewer) -> None:
        """Send the viewer the match's state, and its events from then on."""
        room = await self._enter(id)
        try:
            await self._refresh(room)
            self._admit(room, viewer)
        finally:
            self._leave(room)

    async def state(self, id: str, player: int | None) -> State:
        room = await self._enter(id)
        try:
            await self._refresh(room)
            return room.state_for(player, self._time.now())
        finally:
            self._leave(room)

    def unwatch(self, id: str, viewer: Viewer) -> None:
        if id in viewer.watching:
            viewer.watching.remove(id)
            room = self._rooms[id]
            del room.audience[viewer]
            self._evict(room)

    def open(self, stored: matches.Stored, first: Step, *viewers: Viewer) -> None:
        """Take in a match that was committed a moment ago, and show it to those who asked for it."""
        room = self._rooms.setdefault(stored.match.setup.id, Room(stored))
        for viewer in viewers:
            self._admit(room, viewer)
        self._announce(first)
        self._evict(room)

    async def refresh(self) -> None:
        """Tell audiences what other servers have stored, and what a failed commit stored after all."""
        moved: set[int] = set()
        if self._store.shared:
            known = [(room.key, room.match.seq) for room in self._rooms.values() if not room.match.end]
            moved = await self._store.read(matches.moved_on, known)
        behind = [id for id, room in self._rooms.items() if room.key in moved or (room.stale and not room.users)]
        await asyncio.gather(*(self.state(id, None) for id in behind))

    def _admit(self, room: Room, viewer: Viewer) -> None:
        room.audience[viewer] = None
        viewer.watching.add(room.match.setup.id)
        viewer.tell(News(room.state_for(viewer.player, self._time.now())))

    def _announce(self, step: Step) -> None:
        for listener in self.listeners:
            listener(step)

    async def _refresh(self, room: Room) -> None:
        async with room.lock:
            if room.stale or (self._store.shared and not room.match.end):
                await self._catch_up(room)

    async def _catch_up(self, room: Room) -> bool:
        """Returns whether there was news."""
        step, players = await self._store.read(matches.news, room.key, room.match)
        room.stale = False
        room.advance(step, players, self._time.now())
        return bool(step.facts)

    async def _enter(self, id: str) -> Room:
        # One load at a time: a slower second one could bring back a state that has since been played on.
        while id not in self._rooms and id in self._loading:
            await self._loading[id].wait()
        room = self._rooms.get(id) or await self._load(id)
        room.users += 1
        return room

    async def _load(self, id: str) -> Room:
        self._loading[id] = asyncio.Event()
        try:
            stored = await self._store.read(matches.load, id) if _ID.fullmatch(id) else None
        finally:
            self._loading.pop(id).set()
        if stored is None:
            raise Refusal("no_such_match", f"There is no match {quoted(id)} on this server. Check the link.")
        return self._rooms.setdefault(id, Room(stored))

    def _leave(self, room: Room) -> None:
        room.users -= 1
        self._evict(room)

    def _evict(self, room: Room) -> None:
        if not room.users and not room.audience:
            del self._rooms[room.match.setup.id]
