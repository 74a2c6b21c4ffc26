"""A token bucket."""

from logik_protocol.errors import Refusal


class Rate:
    """Allows `burst` at once, and `per_second` in the long run."""

    __slots__ = "_burst", "_full_at", "_interval"

    def __init__(self, per_second: float, burst: float) -> None:
        self._interval = 1 / per_second
        self._burst = burst / per_second if self._interval else 0
        self._full_at = 0.0

    def spend(self, now: float, what: str) -> None:
        full_at = max(self._full_at, now) + self._interval
        if (wait := full_at - now - self._burst) > 1e-6:
            raise Refusal("rate_limited", f"Too many {what}. Try again in {wait:.1f} s.", round(wait + 0.0005, 3))
        self._full_at = full_at
