"""Opens matches."""

from collections.abc import Mapping

from logik_protocol.errors import Refusal
from logik_protocol.pegs import random_code
from logik_protocol.settings import Terms, rules_for
from logik_server.config.limits import Limits
from logik_server.live import randomness
from logik_server.live.play_time import PlayTime
from logik_server.live.relay import CompanyChanged, Relay
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Viewer
from logik_server.match.decide import begin
from logik_server.match.facts import Setup
from logik_server.match.timing import Moment, due_at
from logik_server.store import match_log, rematch
from logik_server.store.store import Store


class MatchOpener:
    def __init__(self, store: Store, time: PlayTime, rooms: Rooms, limits: Limits, relay: Relay) -> None:
        self._relay = relay
        self._store, self._time, self._rooms, self._limits = store, time, rooms, limits

    async def create(self, viewer: Viewer, terms: Terms, seats: Mapping[int, bytes | None], *, private: bool) -> str:
        opening = self.draft(terms, seats, await self._time.wake(), private=private)
        stored = await self._store.write(match_log.create, opening)
        if stored.match is opening.step.after:
            self._rooms.open(stored, opening.step, viewer)
        else:
            await self._rooms.watch(stored.match.setup.id, viewer)
        return stored.match.setup.id

    async def rematch(self, id: str, player: int, *, withdraw: bool) -> str | None:
        """Gives the new match once everyone has agreed."""
        async with self._rooms.held(id) as room:
            match, seat = room.match, room.match.seat_of(player)
            if seat is None:
                raise Refusal("not_a_player", "Only the players of a match can ask for a rematch.")
            if match.end is None:
                raise Refusal("match_running", "This match is not over yet.")
            if len(match.seats) < match.setup.terms.seats:
                raise Refusal("match_over", "Nobody took that invitation, so there is no one to play again.")
            if withdraw:
                await self._store.write(rematch.withdraw, room.key, seat)
            else:
                swapped, moment = dict.fromkeys(reversed(match.seats)), await self._time.wake()
                opening = self.draft(match.setup.terms, swapped, moment, private=match.setup.private)
                if stored := await self._store.write(rematch.offer, room.key, seat, opening):
                    self._rooms.open(stored, opening.step)
            self._relay.tell(id, CompanyChanged(self._relay.node))
            await self._rooms.reload(id)
            return room.company.rematch.next

    def draft(
        self, terms: Terms, seats: Mapping[int, bytes | None], at: Moment, *, private: bool, rated: bool = False
    ) -> match_log.NewMatch:
        """`seats` maps each player, in seat order, to the hashed key of their request."""
        setup = Setup(
            id=randomness.match_id(),
            terms=terms,
            rules=rules_for(terms),
            private=private,
            stale_at=at.now + self._limits.invitation_seconds,
            patience=self._limits.abandon_seconds,
            seed=randomness.salt() if min(seats) < 0 else "",
            rated=rated,
        )
        drawn = (random_code(setup.rules), randomness.salt()) if terms.mode == "solo" else None
        step = begin(setup, list(seats), at, drawn)
        return match_log.NewMatch(step, due_at(step.after, at), seats)
