"""The token bucket behind every rate."""

from collections.abc import Callable, Hashable
from math import inf

from logik_protocol.errors import Refusal
from logik_protocol.translation import translate

_FEWEST_KEPT = 1024
_ROUNDING_SECONDS = 1e-6


class Budget:
    """Allows each spender `burst` at once, and `per_second` in the long run.

    It keeps only the time by which each will have paid off what they spent. One who has takes no memory.
    """

    def __init__(self, per_second: float, burst: float, clock: Callable[[], float]) -> None:
        self._interval = 1 / per_second
        self._burst = burst
        self._burst_seconds = max(burst, 1) / per_second + _ROUNDING_SECONDS
        self._clock = clock
        self._paid_at: dict[Hashable, float] = {}
        self._tidy_at = _FEWEST_KEPT

    def debt(self, spender: Hashable) -> float:
        """In seconds."""
        debt = self._paid_at.get(spender, -inf) - self._clock()
        return debt if debt > 0 else 0

    def wait(self, spender: Hashable, amount: float = 1) -> float:
        """The seconds until that can be afforded. More than a burst can be when nothing is owed."""
        if not (debt := self.debt(spender)):
            return 0
        wait = debt - max(self._burst - amount, 0) * self._interval
        return wait if wait > _ROUNDING_SECONDS else 0

    def charge(self, spender: Hashable, amount: float = 1) -> float:
        """Whether or not it can be afforded. Gives the seconds until it can, or less than 0."""
        if not self._interval:
            return -1
        now = self._clock()
        paid_at = self._paid_at.get(spender, now)
        paid_at = self._paid_at[spender] = (paid_at if paid_at > now else now) + amount * self._interval
        if len(self._paid_at) > self._tidy_at:
            self._paid_at = {each: at for each, at in self._paid_at.items() if at > now}
            self._tidy_at = _FEWEST_KEPT + 4 * len(self._paid_at)
        return paid_at - now - self._burst_seconds

    def spend(self, spender: Hashable, complaint: str, amount: float = 1) -> None:
        """Charge it, or refuse. `complaint` is marked with `N_`, and has a `{seconds}` in it."""
        if wait := self.wait(spender, amount):
            raise Refusal("rate_limited", translate(complaint, seconds=round(wait, 1)), round(wait + 5e-4, 3))
        self.charge(spender, amount)
