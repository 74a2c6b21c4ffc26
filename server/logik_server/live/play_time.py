"""This server's reading of play time, kept true by heartbeats."""

from math import inf

from logik_server.match.timing import Moment
from logik_server.runtime.clock import Clock
from logik_server.store import heartbeat
from logik_server.store.store import Store


class PlayTime:
    """`resting` says that no match was unfinished, so the next gap is no outage. `interrupted` says that one was."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self.resting, self.interrupted = True, False
        self._last = Moment(0, 0)
        self._beat_at = -inf
        # The only server on a store knows that the time before its first beat was an outage, however short.
        self._failures_seen = 0 if store.shared else -1

    def now(self) -> Moment:
        """An estimate, good for setting deadlines. Only what `beat` gives may be held against a player."""
        elapsed = min(self._clock.monotonic() - self._beat_at, heartbeat.LONGEST_GAP)
        return Moment(self._last.now + elapsed, self._last.resumed)

    async def beat(self) -> Moment:
        failures, resumed, asked_at = self._store.failures, self._last.resumed, self._clock.monotonic()
        self._last = await self._store.write(heartbeat.beat, failures != self._failures_seen)
        self._beat_at, self._failures_seen = asked_at, failures
        self.interrupted |= resumed != self._last.resumed and not self.resting
        self.resting = False
        return self._last

    async def wake(self) -> Moment:
        """Beat if need be: there are no beats while no match is unfinished. Refuses if the store is failing."""
        late = self._clock.monotonic() - self._beat_at > 1.5 * heartbeat.INTERVAL
        if late or self._store.failures != self._failures_seen:
            await self.beat()
        self.resting = False
        return self.now()
