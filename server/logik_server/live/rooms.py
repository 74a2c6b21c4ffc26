"""The matches in memory. One is loaded when it is needed, and leaves when nobody needs it.

A room is a cache of the log, and `play` is the only way to add to the log. Under the room's lock it decides, commits,
and only then tells the audience. So commands take effect in the order in which they reached the room. It goes round
again whenever the room turns out to have been behind the store:

- The append loses, because another node has stored a step after the same `seq`.
- The command is refused, or changes nothing, on a store that others write to. That verdict may rest on an old state,
  so it stands only once the log has been read again and has nothing new.

A room is marked stale before each append, and fresh only when the append is known to be in. So after a commit whose
outcome is unknown, whoever comes next reads the log first.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from logik_protocol.errors import Refusal
from logik_protocol.messages.state import State
from logik_protocol.text import quoted
from logik_protocol.translation import _
from logik_server.live.merger import Merger
from logik_server.live.play_time import PlayTime
from logik_server.live.randomness import could_be_an_id
from logik_server.live.room import Room, StateAddition
from logik_server.live.viewer import Viewer
from logik_server.match.commands import Command
from logik_server.match.decide import decide
from logik_server.match.state import Match, Step
from logik_server.match.timing import Moment, sooner
from logik_server.store import match_log
from logik_server.store.database import Transaction
from logik_server.store.lineup import Lineup
from logik_server.store.store import Store

Guard = Callable[[Transaction, Step], Awaitable[None]]


class OtherNodes:
    """What only the whole cluster knows. This one is for a node that is alone."""

    async def read_audience(self, room: Room) -> None: ...

    def audience_changed(self, room: Room) -> None: ...


class Rooms:
    """Features subscribe through six lists.

    `when_committed` hear of every step that this node commits, and `when_status_changed` of those that open, begin or
    end a match. `when_read` run under a room's lock whenever it is brought up to date for a viewer, and may read more
    from the store. `state_additions` add to each viewer's state. `when_end_watched` run for a viewer who has asked
    for a finished match. `before_showing` may refuse a match to a player, or to a guest.
    """

    def __init__(self, store: Store, time: PlayTime, merger: Merger) -> None:
        self.when_committed: list[Callable[[Step], None]] = []
        self.when_status_changed: list[Callable[[Step], None]] = []
        self.when_read: list[Callable[[Room], Awaitable[None]]] = []
        self.when_end_watched: list[Callable[[str, Viewer], Awaitable[None]]] = []
        self.before_showing: list[Callable[[Match, int | None], Awaitable[None]]] = []
        self.state_additions: list[StateAddition] = []
        self.other_nodes = OtherNodes()
        self._store = store
        self._time = time
        self._merger = merger
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Event] = {}

    def __len__(self) -> int:
        return len(self._rooms)

    async def play(self, id: str, command: Command, at: Moment | None = None, *, guard: Guard | None = None) -> Match:
        """Decide, commit, then tell. Gives the match as it is afterwards.

        `guard` runs in the transaction that stores the step, and may refuse it.
        """
        room = self._rooms.get(id) or await self._load(id)
        room.users += 1
        try:
            async with room.lock:
                return await self._decide_and_commit(room, command, at, guard)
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
                await self._let_features_read(room)
            yield room
        finally:
            self._leave(room)

    async def reload(self, id: str, *, with_names: bool = False) -> None:
        """Read a match again, with what the features keep of it, if it is in memory."""
        if room := self._rooms.get(id):
            room.users += 1
            try:
                async with room.lock:
                    room.stale = True
                    await self._catch_up(room, with_lineup=with_names)
                    await self._let_features_read(room)
            finally:
                self._leave(room)

    async def catch_up(self, id: str, seq: int) -> None:
        """Another node has stored a match's log up to this `seq`."""
        if room := self._rooms.get(id):
            room.users += 1
            try:
                async with room.lock:
                    if room.match.seq < seq:
                        room.stale = True
                        await self._catch_up(room)
            finally:
                self._leave(room)

    @asynccontextmanager
    async def ready_to_watch(self, id: str) -> AsyncIterator[Room]:
        """All the reading that a new viewer needs is done, so that `admit` cannot fail."""
        async with self.held(id) as room:
            if not room.followed:
                await self.other_nodes.read_audience(room)
            yield room

    async def watch(self, id: str, viewer: Viewer) -> None:
        async with self.ready_to_watch(id) as room:
            await self._check_may_show(room.match, viewer.player)
            self.admit(room, viewer)
        for listener in self.when_end_watched if room.match.end else ():
            await listener(id, viewer)

    def admit(self, room: Room, *viewers: Viewer) -> None:
        # A connection may have ended while something was awaited on its behalf.
        viewers = tuple([viewer for viewer in viewers if not viewer.gone])
        for viewer in viewers:
            viewer.watching.add(room.id)
        room.admit(self._time.now(), *viewers)
        self.other_nodes.audience_changed(room)

    async def state(self, id: str, player: int | None) -> State:
        """For a look that can wait, such as an export. It brings no match into memory."""
        if id not in self._rooms:
            stored = await _found(id, lambda id: self._store.read_list(match_log.load, id))
            room = Room(stored, (), self._merger)
        else:
            async with self.held(id) as room:
                pass
        await self._check_may_show(room.match, player)
        return room.state_for(player, self._time.now())

    def unwatch(self, id: str, viewer: Viewer) -> None:
        if id in viewer.watching:
            viewer.watching.remove(id)
            room = self._rooms[id]
            room.dismiss(viewer)
            self.other_nodes.audience_changed(room)
            self._evict(room)

    def note_attention(self, viewer: Viewer) -> None:
        """It has become visible or hidden."""
        for id in viewer.watching:
            self.other_nodes.audience_changed(self._rooms[id])

    def open(self, stored: match_log.Stored, first: Step, *viewers: Viewer) -> None:
        """Take in a match that was committed a moment ago, and show it to those who asked for it."""
        room = self._rooms.setdefault(stored.match.setup.id, Room(stored, self.state_additions, self._merger))
        self.admit(room, *viewers)
        self._announce(first)
        self._evict(room)

    def in_memory(self, id: str) -> Room | None:
        return self._rooms.get(id)

    def followed(self) -> list[Room]:
        return [room for room in self._rooms.values() if room.followed]

    def is_over(self, id: str) -> bool:
        return self._rooms[id].match.end is not None

    def retell_clocks(self) -> None:
        """After an outage, the time that viewers count down is no longer the time left."""
        for room in self._rooms.values():
            if room.match.prompt and room.match.setup.terms.time_control.is_timed:
                room.admit(self._time.now(), *room.players, *room.spectators)

    def with_seat_of(self, player: int) -> list[str]:
        """The ids of their matches that are in memory, with the challenges to them."""
        return [
            id for id, room in self._rooms.items() if player in room.match.seats or room.match.setup.invited == player
        ]

    async def refresh(self) -> None:
        """Tell audiences what a failed commit stored after all."""
        await asyncio.gather(*[self.reload(id) for id, room in self._rooms.items() if room.stale and not room.users])

    async def _decide_and_commit(self, room: Room, command: Command, at: Moment | None, guard: Guard | None) -> Match:
        """The caller has the room to itself."""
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
            room.stale = True
            stands = self._time.no_outage_since(at) if at else None
            append = match_log.Append(room.key, step, sooner(step, moment), stands)
            if guard:
                appended = await self._store.write(match_log.locks_of(step.after), self._append_if, guard, append)
            else:
                appended = await self._store.append(append)
            if appended:
                self._take_in(room, step, appended.lineup or room.lineup, moment)
                self._announce(step)
                return room.match

    async def _append_if(self, tx: Transaction, guard: Guard, append: match_log.Append) -> match_log.Appended | None:
        await guard(tx, append.step)
        (appended,) = await match_log.append(tx, [append], self._store.hooks)
        return appended

    def _take_in(self, room: Room, step: Step, lineup: Lineup, moment: Moment) -> None:
        known = room.lineup
        room.stale = False
        room.advance(step, lineup, moment)
        if lineup is not known and lineup.renames(known):
            room.tell_merged("names", lambda viewers: room.send_states(self._time.now(), *viewers))

    def _announce(self, step: Step) -> None:
        for listener in self.when_committed:
            listener(step)
        if not step.is_a_move:
            for listener in self.when_status_changed:
                listener(step)

    async def _catch_up(self, room: Room, *, with_lineup: bool = False) -> bool:
        """Returns whether there was news.

        A known lineup is read again only once no seat can be taken, so it may be of a later moment than the log.
        """
        if with_lineup:
            step, lineup = await self._store.read(match_log.since, room.key, room.match, None)
        else:
            step, lineup = await self._store.read_latest(match_log.since, room.key, room.match, room.lineup)
        self._take_in(room, step, lineup, self._time.now())
        return bool(step.facts)

    async def _check_may_show(self, match: Match, player: int | None) -> None:
        for check in self.before_showing:
            await check(match, player)

    async def _let_features_read(self, room: Room) -> None:
        for read in self.when_read:
            await read(room)

    async def _load(self, id: str) -> Room:
        # One load at a time: a slower second one could bring back a state that has since been played on.
        while id in self._loading:
            await self._loading[id].wait()
        if id in self._rooms:
            return self._rooms[id]
        self._loading[id] = asyncio.Event()
        try:
            stored = await _found(id, lambda id: self._store.read(match_log.load, id))
        finally:
            self._loading.pop(id).set()
        return self._rooms.setdefault(id, Room(stored, self.state_additions, self._merger))

    def _leave(self, room: Room) -> None:
        room.users -= 1
        self._evict(room)

    def _evict(self, room: Room) -> None:
        if not room.users and not room.followed:
            del self._rooms[room.id]


async def _found(id: str, load: Callable[[str], Awaitable[match_log.Stored | None]]) -> match_log.Stored:
    stored = await load(id) if could_be_an_id(id) else None
    if stored is None:
        raise Refusal("no_such_match", _("There is no match {id} on this server. Check the link.", id=quoted(id)))
    return stored
