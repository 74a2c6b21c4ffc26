"""One match in memory, and who is following it."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from logik_protocol.messages.notices import Presence
from logik_protocol.messages.state import State
from logik_server.live.merger import FEW, Merger, Send
from logik_server.live.viewer import Outgoing, Viewer, attends, tell_all
from logik_server.match import public
from logik_server.match.bots import is_servers_bot
from logik_server.match.state import Step
from logik_server.match.timing import Moment
from logik_server.store.lineup import Lineup
from logik_server.store.match_log import Stored

StateAddition = Callable[[State, "Room", Viewer], State]
"""Adds a feature's own part, such as the recent chat, to the state that a viewer is about to get."""


class Audience(NamedTuple):
    """`seats` has a bit for each seat whose player is connected, and its `attending_bit` unless they are hidden.

    `nodes` are the others that they are on.
    """

    seats: int = 0
    spectators: int = 0
    nodes: frozenset[str] = frozenset()


NOBODY = Audience()


def attending_bit(seat: int) -> int:
    return 4 << seat


class Room:
    """`match` only ever holds what is committed. `stale` says that the store may hold more.

    `lock` keeps one append in flight, and `users` counts the requests that need the room. `elsewhere` is the audience
    on other nodes. A feature keeps what it knows of a room in a `WeakKeyDictionary`, so that it goes with it.
    """

    def __init__(self, stored: Stored, additions: Sequence[StateAddition], merger: Merger) -> None:
        self.key = stored.key
        self.match = stored.match
        self.lineup = stored.lineup
        self.players: dict[Viewer, None] = {}
        self.spectators: dict[Viewer, None] = {}
        self.lock = asyncio.Lock()
        self.users = 0
        self.stale = False
        self.elsewhere = NOBODY
        self._additions = additions
        self._merger = merger
        self.presence = self._work_out_presence()

    @property
    def id(self) -> str:
        return self.match.setup.id

    @property
    def followed(self) -> bool:
        return bool(self.players or self.spectators)

    def admit(self, moment: Moment, *viewers: Viewer) -> None:
        """Send these viewers the state, and everything from now on."""
        for viewer in viewers:
            self.spectators.pop(viewer, None)
            group = self.players if viewer.player in self.match.seats else self.spectators
            group[viewer] = None
        self.tell_presence(*viewers)
        self.send_states(moment, *viewers)

    def dismiss(self, viewer: Viewer) -> None:
        self.players.pop(viewer, None)
        self.spectators.pop(viewer, None)
        self.tell_presence()

    def advance(self, step: Step, lineup: Lineup, moment: Moment) -> None:
        """Take in a committed step, and tell the audience. The players hear first."""
        self.match = step.after
        self.lineup = lineup
        if step.facts:
            events = Outgoing(*public.events_of(step, lineup.players, lineup.ratings, moment))
            for viewer in self.players:
                viewer.tell(events)
            for viewer in self.spectators:
                viewer.tell(events)
        if step.after.seats != step.before.seats:
            # A spectator who has taken the free seat on another connection must now see it from there.
            self.admit(moment, *[each for each in self.spectators if each.player in self.match.seats])

    def tell_merged(self, subject: str, send: Send) -> None:
        """The players are told apart from the spectators, so that they do not wait for a crowd."""
        self._merger.tell((self.id, subject, "players"), self.players, send, is_frequent=len(self.spectators) > FEW)
        self._merger.tell((self.id, subject, "spectators"), self.spectators, send)

    def tell_presence(self, *except_for: Viewer) -> None:
        presence = self._work_out_presence()
        if presence == self.presence:
            return
        self.presence = presence

        def send(viewers: Sequence[Viewer]) -> None:
            tell_all(presence, [viewer for viewer in viewers if viewer not in except_for])

        self.tell_merged("presence", send)

    def audience(self) -> Audience:
        """On this node."""
        seats = 0
        for viewer in self.players:
            seat = self.match.seats.index(viewer.player)
            seats |= 1 << seat
            if attends(viewer, self.id):
                seats |= attending_bit(seat)
        return Audience(seats, len(self.spectators))

    def is_attended(self, seat: int) -> bool:
        return bool((self.audience().seats | self.elsewhere.seats) & attending_bit(seat))

    def state_for(self, player: int | None, moment: Moment) -> State:
        """Without what features add."""
        presence = self.presence
        state = public.state_for(
            self.match, self.match.seat_of(player), self.lineup.players, self.lineup.ratings, moment
        )
        return replace(state, online=presence.online, spectators=presence.spectators, invited=self.lineup.invited)

    def send_states(self, moment: Moment, *viewers: Viewer) -> None:
        """Viewers who get the same state share the work of making and encoding it."""
        by_seat: dict[int | None, State] = {}
        made: list[Outgoing] = []
        for viewer in viewers:
            seat = self.match.seat_of(viewer.player)
            if seat not in by_seat:
                by_seat[seat] = self.state_for(viewer.player, moment)
            state = by_seat[seat]
            for add in self._additions:
                state = add(state, self, viewer)
            outgoing = next((each for each in made if each.messages == (state,)), None)
            if outgoing is None:
                outgoing = Outgoing(state)
                made.append(outgoing)
            viewer.tell(outgoing)

    def _work_out_presence(self) -> Presence:
        here = self.audience()
        seats = here.seats | self.elsewhere.seats
        online = [seat for seat, player in enumerate(self.match.seats) if seats & (1 << seat) or is_servers_bot(player)]
        return Presence(self.match.setup.id, tuple(online), here.spectators + self.elsewhere.spectators)
