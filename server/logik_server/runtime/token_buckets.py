"""Token buckets."""

from collections.abc import Hashable

from logik_protocol.errors import Refusal
from logik_protocol.translation import translate

_FEWEST_KEPT = 1024


class Debts:
    """How many seconds each spender owes. A debt is paid off as time passes, and then takes no memory."""

    def __init__(self) -> None:
        self._paid_at: dict[Hashable, float] = {}
        self._tidy_at = _FEWEST_KEPT

    def of(self, spender: Hashable, now: float) -> float:
        return max(self._paid_at.get(spender, now) - now, 0)

    def add(self, spender: Hashable, seconds: float, now: float) -> float:
        """Gives the new debt."""
        debt = self.of(spender, now) + seconds
        self._paid_at[spender] = now + debt
        if len(self._paid_at) > self._tidy_at:
            self._paid_at = {each: at for each, at in self._paid_at.items() if at > now}
            self._tidy_at = _FEWEST_KEPT + 2 * len(self._paid_at)
        return debt


class TokenBuckets:
    """Allows each spender `burst` at once, and `per_second` in the long run.

    `complaint` is the refusal's message, marked with `N_`, with a `{seconds}` in it.
    """

    def __init__(self, per_second: float, burst: float, complaint: str) -> None:
        self._interval = 1 / per_second
        self._slack = burst / per_second if self._interval else 0
        self._complaint = complaint
        self._debts = Debts()

    def spend(self, spender: Hashable, now: float) -> None:
        if not self._interval:
            return
        if (wait := self._debts.of(spender, now) + self._interval - self._slack) > 1e-6:
            raise Refusal("rate_limited", translate(self._complaint, seconds=round(wait, 1)), round(wait + 5e-4, 3))
        self._debts.add(spender, self._interval, now)

    def refund(self, spender: Hashable, now: float) -> None:
        self._debts.add(spender, -self._interval, now)
