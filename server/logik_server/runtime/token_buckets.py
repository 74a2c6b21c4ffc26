"""Token buckets."""

from collections.abc import Hashable

from logik_protocol.errors import Refusal
from logik_protocol.translation import translate

_FEWEST_KEPT = 1024


class TokenBuckets:
    """Allows each spender `burst` at once, and `per_second` in the long run. A full bucket takes no memory.

    `complaint` is the refusal's message, marked with `N_`, with a `{seconds}` in it.
    """

    def __init__(self, per_second: float, burst: float, complaint: str) -> None:
        self._interval = 1 / per_second
        self._slack = burst / per_second if self._interval else 0
        self._complaint = complaint
        self._full_at: dict[Hashable, float] = {}
        self._tidy_at = _FEWEST_KEPT

    def spend(self, spender: Hashable, now: float) -> None:
        if not self._interval:
            return
        full_at = max(self._full_at.get(spender, now), now) + self._interval
        if (wait := full_at - now - self._slack) > 1e-6:
            raise Refusal("rate_limited", translate(self._complaint, seconds=round(wait, 1)), round(wait + 5e-4, 3))
        self._full_at[spender] = full_at
        if len(self._full_at) > self._tidy_at:
            self._full_at = {each: at for each, at in self._full_at.items() if at > now}
            self._tidy_at = _FEWEST_KEPT + 2 * len(self._full_at)

    def refund(self, spender: Hashable) -> None:
        if spender in self._full_at:
            self._full_at[spender] -= self._interval
