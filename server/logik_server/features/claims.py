"""Lets a player end a short-clock match whose other player has owed a move and been disconnected for a minute.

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
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.live.room import Room
from logik_server.live.viewer import Viewer, tell_all
from logik_server.match import commands
from logik_server.match.timing import Moment

_PATIENCE_SECONDS = 60


class _Absence(NamedTuple):
    """It lasts no longer than the `move` that is due, since a script can come, move and go between two looks."""

    seat: int
    move: tuple[int, int] | None
    since: float

    def holds_in(self, room: Room) -> bool:
        return room.match.due_from(self.seat) == self.move

    def claim_in(self, moment: Moment) -> float:
        return round(max(max(self.since, moment.resumed) + _PATIENCE_SECONDS - moment.now, 0), 1)


class Claims(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._absences: WeakKeyDictionary[Room, _Absence] = WeakKeyDictionary()
        self._rooms.state_additions.append(self._add_to_state)

    @handles(requests.Claim, rate=Rate.CHANGES)
    async def claim(self, caller: Caller, request: requests.Claim) -> None:
        player = caller.account.key
        async with self._rooms.held(request.match) as room:
            moment = await self._time.beat()
            if player not in room.match.seats:
                raise Refusal("not_a_player", _("You have no seat in this match."))
            move = None if room.match.end else await self._move_missed(room, player, moment)
            await self._rooms.play(room.id, commands.Claim(player, move), at=moment)

    async def tick(self) -> None:
        await self._look_at([room for room in self._rooms.followed() if _missing_seat(room) is not None])
        for room in list(self._absences):
            if _missing_seat(room) is None:
                self._note(room, None)

    async def _move_missed(self, room: Room, player: int, moment: Moment) -> tuple[int, int] | None:
        if not room.match.setup.terms.time_control.is_one_sitting:
            raise Refusal("no_claim", _("A win can be claimed only when the clock is under an hour."))
        await self._look_at([room])
        absence = self._absences.get(room)
        if absence is None or room.match.seats[absence.seat] == player:
            return None
        if wait := absence.claim_in(moment):
            raise Refusal("too_early", _("Your opponent has a minute to come back, and it is not over yet."), wait)
        return absence.move

    async def _look_at(self, rooms: Sequence[Room]) -> None:
        """A player who is connected is not absent, even if they are looking at something else."""
        missing = {room: seat for room in rooms if (seat := _missing_seat(room)) is not None}
        players = {room.match.seats[seat] for room, seat in missing.items()}
        connected = await self._store.read_latest(self._connections.connected, players) if players else set()
        for room in rooms:
            seat = _missing_seat(room)
            is_absent = seat is not None and seat == missing.get(room) and room.match.seats[seat] not in connected
            self._note(room, seat if is_absent else None)

    def _note(self, room: Room, absent: int | None) -> None:
        known = self._absences.pop(room, None)
        if absent is None:
            if known and not room.match.end:
                tell_all(notices.Claimable(room.id, None), room.players)
            return
        if known and known.seat == absent and known.holds_in(room):
            self._absences[room] = known
        else:
            self._absences[room] = _Absence(absent, room.match.due_from(absent), self._time.now().now)
            tell_all(notices.Claimable(room.id, _PATIENCE_SECONDS), room.players)

    def _add_to_state(self, state: State, room: Room, viewer: Viewer) -> State:
        absence = self._absences.get(room)
        if absence is None or not absence.holds_in(room) or state.seat in (None, absence.seat):
            return state
        return replace(state, claim_in=absence.claim_in(self._time.now()))


def _missing_seat(room: Room) -> int | None:
    """The seat that owes a move in a short-clock match and does not follow it, while the other does on this node."""
    if len({viewer.player for viewer in room.players}) != 1 or not room.match.prompt:
        return None
    if len(room.match.seats) == 1 or not room.match.setup.terms.time_control.is_one_sitting:
        return None
    online = room.presence.online
    return next((seat for seat in room.match.prompt.seats if seat not in online), None)
