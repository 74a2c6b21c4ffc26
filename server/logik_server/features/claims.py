"""Lets a player end a short-clock match whose other player has been disconnected for a minute.

The minute is counted by the node of the player who stays, from what it has seen itself. It is in play time, and starts
again after an outage, so the server's own downtime is never held against anyone.
"""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, requests
from logik_protocol.messages.state import State
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, handles
from logik_server.live.connections import Connections
from logik_server.live.play_time import PlayTime
from logik_server.live.room import Room
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Outgoing, Viewer
from logik_server.match import commands
from logik_server.match.timing import Moment
from logik_server.store.store import Store

_PATIENCE_SECONDS = 60


class _Absence(NamedTuple):
    """`due` is the move that was awaited from the seat when it was last looked at."""

    seat: int
    since: float
    due: tuple[int, int] | None

    def claim_in(self, moment: Moment) -> float:
        return round(max(max(self.since, moment.resumed) + _PATIENCE_SECONDS - moment.now, 0), 1)


class Claims(Feature):
    advertised = ("claims",)

    def __init__(self, store: Store, time: PlayTime, rooms: Rooms, connections: Connections) -> None:
        self._store = store
        self._time = time
        self._rooms = rooms
        self._connections = connections
        self._absences: WeakKeyDictionary[Room, _Absence] = WeakKeyDictionary()
        rooms.state_additions.append(self._add_to_state)

    @handles(requests.Claim, rate=Rate.CHANGES)
    async def claim(self, caller: Caller, request: requests.Claim) -> None:
        player = caller.account.key
        async with self._rooms.held(request.match) as room:
            moment = await self._time.beat()
            if player not in room.match.seats:
                raise Refusal("not_a_player", _("You have no seat in this match."))
            if not room.match.end:
                await self._look_at([room])
                self._check_can_claim(room, player, moment)
            await self._rooms.play(room.id, commands.Claim(player), at=moment)

    async def tick(self) -> None:
        await self._look_at([room for room in self._rooms.followed() if _missing_seat(room) is not None])
        for room in list(self._absences):
            if _missing_seat(room) is None:
                self._note(room, None)

    def _check_can_claim(self, room: Room, player: int, moment: Moment) -> None:
        if not room.match.setup.terms.time_control.is_one_sitting:
            raise Refusal("no_claim", _("A win can be claimed only when the clock is under an hour."))
        absence = self._absences.get(room)
        if absence is None or room.match.seats[absence.seat] == player:
            raise Refusal("too_early", _("A win can be claimed only once your opponent has been gone for a minute."))
        if wait := absence.claim_in(moment):
            raise Refusal("too_early", _("Your opponent has a minute to come back, and it is not over yet."), wait)

    async def _look_at(self, rooms: Sequence[Room]) -> None:
        """A player who is connected is not absent, even if they are looking at something else."""
        missing = {room: seat for room in rooms if (seat := _missing_seat(room)) is not None}
        players = {room.match.seats[seat] for room, seat in missing.items()}
        connected = await self._store.read(self._connections.connected, players) if players else set()
        for room in rooms:
            is_absent = room in missing and room.match.seats[missing[room]] not in connected
            self._note(room, missing[room] if is_absent else None)

    def _note(self, room: Room, absent: int | None) -> None:
        known = self._absences.pop(room, None)
        if absent is None:
            if known and not room.match.end:
                self._tell(room, None)
            return
        due = room.match.due_from(absent)
        # A script can connect, move and be gone between two looks.
        if known and known.seat == absent and known.due in (None, due):
            self._absences[room] = known._replace(due=due)
        else:
            self._absences[room] = _Absence(absent, self._time.now().now, due)
            self._tell(room, _PATIENCE_SECONDS)

    def _tell(self, room: Room, claim_in: float | None) -> None:
        outgoing = Outgoing(notices.Claimable(room.id, claim_in))
        for viewer in room.players:
            viewer.tell(outgoing)

    def _add_to_state(self, state: State, room: Room, viewer: Viewer) -> State:
        absence = self._absences.get(room)
        if absence is None or state.result or state.seat in (None, absence.seat):
            return state
        return replace(state, claim_in=absence.claim_in(self._time.now()))


def _missing_seat(room: Room) -> int | None:
    """The seat that does not follow a running short-clock match, while the other follows it on this node."""
    if len({viewer.player for viewer in room.players}) != 1 or not room.match.prompt:
        return None
    if len(room.match.seats) == 1 or not room.match.setup.terms.time_control.is_one_sitting:
        return None
    online = room.presence().online
    return 1 - online[0] if len(online) == 1 else None
