"""How long to gather work before doing it in one batch."""

from collections.abc import Callable
from math import exp

_LONGEST_WAIT = 0.012
_MEMORY_SECONDS = 0.25


class Pace:
    """A batch costs as much as several of its items, so the more items there have been lately, the longer it waits.

    From the start of one batch to the next, that is 12 ms at `busy` items a second or more, and less in proportion.
    A batch's first item does not count, so work that comes one item after another never waits for company.
    """

    def __init__(self, clock: Callable[[], float], *, busy: float) -> None:
        self._clock = clock
        self._busy = busy
        self._began = 0.0
        self._recent_items = 0.0

    def seconds_to_wait(self) -> float:
        load = min(self._recent_items / _MEMORY_SECONDS / self._busy, 1)
        return max(self._began + load * _LONGEST_WAIT - self._clock(), 0)

    def begin_batch(self, items: int) -> None:
        now = self._clock()
        self._recent_items = self._recent_items * exp((self._began - now) / _MEMORY_SECONDS) + items - 1
        self._began = now
