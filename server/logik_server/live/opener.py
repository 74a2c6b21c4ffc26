"""Opens matches."""

from collections.abc import Mapping

from logik_protocol.pegs import random_code
from logik_protocol.settings import Terms, rules_for
from logik_server.limits import Limits
from logik_server.live import chance
from logik_server.live.playtime import PlayTime
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Viewer
from logik_server.match.decide import begin
from logik_server.match.facts import Setup
from logik_server.match.timing import Moment, due_at
from logik_server.store import matches
from logik_server.store.store import Store


class Opener:
    def __init__(self, store: Store, time: PlayTime, rooms: Rooms, limits: Limits) -> None:
        self._store, self._time, self._rooms, self._limits = store, time, rooms, limits

    async def create(self, viewer: Viewer, terms: Terms, seats: Mapping[int, bytes | None], *, private: bool) -> str:
        opening = self.draft(terms, seats, await self._time.wake(), private=private)
        stored = await self._store.write(matches.create, opening)
        if stored.match is opening.step.after:
            self._rooms.open(stored, opening.step, viewer)
        else:
            await self._rooms.watch(stored.match.setup.id, viewer)
        return stored.match.setup.id

    def draft(self, terms: Terms, seats: Mapping[int, bytes | None], at: Moment, *, private: bool) -> matches.Opening:
        """`seats` maps each player, in seat order, to the hashed key of their request."""
        stale_at = at.now + self._limits.invitation_seconds
        seed = chance.salt() if min(seats) < 0 else ""
        setup = Setup(chance.match_id(), terms, rules_for(terms), private, stale_at, self._limits.abandon_seconds, seed)
        drawn = (random_code(setup.rules), chance.salt()) if terms.mode == "solo" else None
        step = begin(setup, list(seats), at, drawn)
        return matches.Opening(step, due_at(step.after, at), seats)
