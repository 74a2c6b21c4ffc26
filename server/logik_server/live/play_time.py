"""Play time: the clock that deadlines are set in, which stands still while no server can store a move.

It is one row in the store. While anything has a deadline, each node adds the time since the last beat to that row,
once a second. A gap that is too long, or a commit that failed or gave up on a lock, is an outage: it adds nothing, and
is noted as `resumed`, so that `match.timing` can give everyone time to come back.
"""

import asyncio
from collections.abc import Callable
from math import inf

from logik_protocol.errors import Refusal
from logik_server.match.timing import Moment
from logik_server.runtime.clock import Clock
from logik_server.store.database import Transaction
from logik_server.store.store import Store, unavailable

BEAT_SECONDS = 1.0
_LONGEST_GAP = 3.0
_CHECK_SECONDS = 2


class PlayTime:
    """`resting` says that nothing had a deadline, so the next gap is no outage. `interrupted` says that one was."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self.resting = True
        self.interrupted = False
        self._last = Moment(0, 0)
        self._beat_at = -inf
        self._shared_beat: asyncio.Task[bool] | None = None
        # The only server on a store knows that the time before its first beat was an outage, however short.
        self._failures_seen = 0 if store.shared else -1

    def now(self) -> Moment:
        """An estimate, good for setting deadlines. Only what `beat` gives may be held against a player."""
        elapsed = min(self._clock.monotonic() - self._beat_at, _LONGEST_GAP)
        return Moment(self._last.now + elapsed, self._last.resumed)

    async def beat(self) -> Moment:
        failures = self._store.failures

        async def beat(tx: Transaction) -> Moment:
            nonlocal failures
            failures = self._store.failures  # The beat may itself have waited behind a commit that failed.
            return await _beat(tx, after_outage=failures != self._failures_seen)

        resumed = self._last.resumed
        asked_at = self._clock.monotonic()
        self._last = await self._store.write(beat)
        self._beat_at = asked_at
        self._failures_seen = failures
        if resumed != self._last.resumed and not self.resting:
            self.interrupted = True
        self.resting = False
        return self._last

    def needs_a_beat(self) -> bool:
        late = self._clock.monotonic() - self._beat_at > 1.5 * BEAT_SECONDS
        return late or self._store.failures != self._failures_seen

    async def wake(self) -> Moment:
        """Beat if need be: there are no beats while nothing has a deadline. Refuses if the store is failing."""
        if self.needs_a_beat():
            await self._share_a_beat()
        self.resting = False
        return self.now()

    async def check_health(self) -> None:
        """Refuses, and soon, unless a move could be stored now."""
        try:
            async with asyncio.timeout(_CHECK_SECONDS):
                await self.wake()
        except TimeoutError:
            raise unavailable() from None
        if self._store.moves_are_failing():
            raise unavailable()

    def no_outage_since(self, moment: Moment) -> Callable[[], bool]:
        """A test for later. Once there has been an outage, a match may not be ended on time by an earlier moment."""
        return lambda: self._store.failures == self._failures_seen and self._last.resumed == moment.resumed

    async def _share_a_beat(self) -> None:
        """After a stall every waiting move asks for a beat, and one will do for all."""
        if self._shared_beat is None or self._shared_beat.done():
            self._shared_beat = asyncio.create_task(self._try_to_beat())
        if not await asyncio.shield(self._shared_beat):
            raise unavailable()

    async def _try_to_beat(self) -> bool:
        try:
            await self.beat()
        except Refusal:
            return False
        return True


async def stored_now(tx: Transaction) -> float:
    """Play time by the store alone, for a transaction that sets or checks a wait."""
    ((wall, play),) = await tx.run("SELECT wall, play FROM play_time")
    gap = await tx.now() - wall
    return float(play + gap if 0 < gap <= _LONGEST_GAP else play)


async def _beat(tx: Transaction, *, after_outage: bool) -> Moment:
    """Add the time since the last beat, unless it was an outage: a kill, a failed write, a closed laptop."""
    await tx.exclude_others()
    ((wall, play, resumed),) = await tx.run("SELECT wall, play, resumed_at FROM play_time")
    now = await tx.now()
    if after_outage or now - wall > _LONGEST_GAP:
        play += 0.001  # so that every outage has a `resumed` of its own
        resumed = play
    else:
        play += max(now - wall, 0)
    await tx.run("UPDATE play_time SET wall = ?, play = ?, resumed_at = ?", now, play, resumed)
    return Moment(play, resumed)
