"""Play time: the clock that deadlines are set in, which stands still while no server can store a move.

It is one row in the store. While anything has a deadline, each node adds the time since the last beat to that row,
once a second. A gap that is too long, or a commit that failed or gave up on a lock, is an outage: it adds nothing, and
is noted as `resumed`, so that `match.timing` can give everyone time to come back.
"""

import asyncio
from collections.abc import Callable
from math import inf

from logik_server.match.timing import Moment
from logik_server.runtime.clock import Clock
from logik_server.runtime.tasks import Tasks
from logik_server.store.database import Transaction
from logik_server.store.store import Store, unavailable

BEAT_SECONDS = 1.0
_LONGEST_GAP = 3.0
_CHECK_SECONDS = 2


class PlayTime:
    """`resting` says that nothing had a deadline, so the next gap is no outage. `interrupted` says that one was."""

    def __init__(self, store: Store, clock: Clock, tasks: Tasks) -> None:
        self._store = store
        self._clock = clock
        self._tasks = tasks
        self.resting = True
        self.interrupted = False
        self._last = Moment(0, 0)
        self._beat_at = -inf
        self._beating: asyncio.Task[object] | None = None
        # The only server on a store knows that the time before its first beat was an outage, however short.
        self._failures_seen = 0 if store.shared else -1

    def now(self) -> Moment:
        """An estimate, good for setting deadlines. Only what `beat` gives may be held against a player."""
        elapsed = min(self._clock.monotonic() - self._beat_at, _LONGEST_GAP)
        return Moment(self._last.now + elapsed, self._last.resumed)

    async def beat(self) -> Moment:
        """After a stall every waiting move asks for a beat, and one will do for all."""
        if self._beating is None or self._beating.done():
            self._beating = self._tasks.start(self._beat())
        await asyncio.shield(self._beating)
        return self._last

    def needs_a_beat(self) -> bool:
        return self._is_late() or self._store.failures != self._failures_seen

    async def wake(self) -> Moment:
        """Beat if need be: there are no beats while nothing has a deadline. Refuses if the store is failing."""
        if self.needs_a_beat():
            await self.beat()
        self.resting = False
        return self.now()

    async def keep_up(self) -> None:
        """Once a second, in case the loop that usually beats is busy ending matches."""
        if not self.resting and self._is_late():
            await self.beat()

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

    def _is_late(self) -> bool:
        return self._clock.monotonic() - self._beat_at > 1.5 * BEAT_SECONDS

    async def _beat(self) -> None:
        await self._store.wait_for_moves()  # The time for which they are stuck must not count.
        failures = self._store.failures
        resumed = self._last.resumed
        asked_at = self._clock.monotonic()
        self._last = await self._store.write_alone(_add_time, after_outage=failures != self._failures_seen)
        self._beat_at = asked_at
        self._failures_seen = failures
        if resumed != self._last.resumed and not self.resting:
            self.interrupted = True
        self.resting = False


async def stored_now(tx: Transaction) -> float:
    """Play time by the store alone, for a transaction that sets or checks a wait."""
    ((gap, play),) = await tx.run("SELECT unix_now() - wall, play FROM play_time")
    return float(play + gap if 0 < gap <= _LONGEST_GAP else play)


async def _add_time(tx: Transaction, *, after_outage: bool) -> Moment:
    """The time since the last beat, unless it was an outage: a kill, a failed write, a closed laptop.

    An outage adds a millisecond, so that each has a `resumed` of its own.
    """
    outage = f"? OR unix_now() - wall > {_LONGEST_GAP}"
    await tx.run(
        f"UPDATE play_time SET resumed_at = CASE WHEN {outage} THEN play + 0.001 ELSE resumed_at END,"
        f" play = play + CASE WHEN {outage} THEN 0.001 WHEN unix_now() > wall THEN unix_now() - wall ELSE 0 END,"
        " wall = unix_now()",
        *(after_outage, after_outage),
    )
    ((play, resumed),) = await tx.run("SELECT play, resumed_at FROM play_time")
    return Moment(play, resumed)
