"""Spreads out the requests of an address that makes many. Each file of the page is a request.

A request over the allowance waits, and is not refused. A refusal would break a page, and would let a loop come straight
back for more. Two rates hold at once. The lasting one has a burst that covers a whole class loading the page. The peak
one spreads that burst over a few seconds, so that no pass of the event loop is long.
"""

from typing import NamedTuple

from logik_server.config.limits import PERIOD

_BURST_SECONDS = 20
_PEAK_TIMES = 5
_PEAK_BURST_SECONDS = 0.02


class _Booked(NamedTuple):
    """The times until which an address has used up each rate."""

    lasting: float
    peak: float


class Pacing:
    def __init__(self, per_period: float, longest_wait: float) -> None:
        self._interval = PERIOD / per_period
        self._longest_wait = longest_wait
        self._booked: dict[str, _Booked] = {}

    def book(self, address: str, now: float) -> float | None:
        """Gives the seconds that a request must wait, or `None` if that would be too long."""
        if not self._interval:
            return 0
        booked = self._booked.get(address, _Booked(now, now))
        start = max(now, booked.lasting - _BURST_SECONDS, booked.peak - _PEAK_BURST_SECONDS)
        if start - now > self._longest_wait:
            return None
        self._booked[address] = _Booked(
            lasting=max(booked.lasting, now) + self._interval,
            peak=max(booked.peak, now) + self._interval / _PEAK_TIMES,
        )
        return start - now

    def forget_idle(self, now: float) -> None:
        self._booked = {address: booked for address, booked in self._booked.items() if booked.lasting > now}
