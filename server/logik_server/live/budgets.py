"""How often one address may ask for each kind of thing, and how much it may store."""

from logik_protocol.settings import Terms
from logik_protocol.translation import N_
from logik_server.config.limits import DAY, PERIOD, Limits, Rate
from logik_server.runtime.budget import Budget
from logik_server.runtime.clock import Clock

_COMPLAINTS = {
    Rate.NEW_PLAYERS: N_("Too many new players from your address. Try again in {seconds} s."),
    Rate.NEW_MATCHES: N_("Too many new matches from your address. Try again in {seconds} s."),
    Rate.NEW_TOURNAMENTS: N_("Too many new tournaments from your address. Try again in {seconds} s."),
    Rate.LISTS: N_("Too many lists from your address. Try again in {seconds} s."),
    Rate.ANALYSES: N_("Too many analyses from your address. Try again in {seconds} s."),
    Rate.CHAT: N_("Too many chat messages from your address. Try again in {seconds} s."),
    Rate.CHANGES: N_("Too many changes from your address. Try again in {seconds} s."),
    Rate.DEVICES: N_("Too many changes from your address. Try again in {seconds} s."),
    Rate.REPORTS: N_("Too many reports from your address. Try again in {seconds} s."),
    Rate.WRONG_CODES: N_("Too many wrong codes from your address. Try again in {seconds} s."),
}
_STORED_TOO_MUCH = N_("Your address has stored too much today. Try again in {seconds} s.")

# The most that each can add to the database, with its indexes and half-empty pages. `tests/benchmarks/storage.py`
# compares them with the real bytes.
_BYTES = {Rate.NEW_PLAYERS: 8000, Rate.NEW_TOURNAMENTS: 1000, Rate.CHAT: 1500, Rate.CHANGES: 150, Rate.DEVICES: 4000}
_BYTES_A_SEAT = 800
_BYTES_A_TURN = 200


class Budgets:
    """A match is paid for when it is made, at the longest that it can be. So no move is ever refused for its bytes."""

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._counts = {}
        for rate in Rate:
            count = getattr(limits, rate)
            # Each line of chat goes to a whole audience, so its burst is short.
            burst = count / 10 + 5 if rate is Rate.CHAT else count
            self._counts[rate] = Budget(count / PERIOD, burst, clock.monotonic)
        # Half comes at once and half in the course of a day, so that no 24 hours hold more than the whole.
        half = limits.megabytes_per_address * 1e6 / 2
        self._bytes = Budget(half / DAY, half, clock.monotonic)

    def spend(self, address: str, rate: Rate, size: int = 0) -> None:
        self._counts[rate].spend(address, _COMPLAINTS[rate])
        if size := _BYTES.get(rate, size):
            self._bytes.spend(address, _STORED_TOO_MUCH, size)

    def give_back(self, address: str, rate: Rate) -> None:
        self._counts[rate].charge(address, -1)

    def reserve_match(self, address: str, terms: Terms) -> None:
        self._bytes.spend(address, _STORED_TOO_MUCH, _most_bytes(terms))

    def reserve_round(self, address: str, terms: Terms, matches: int) -> float:
        """Gives 0 if the round is now paid for, and otherwise the seconds until it can be.

        A try that fails counts as one match, so that any number of waiting tournaments try only so often.
        """
        count = self._counts[Rate.NEW_MATCHES]
        size = matches * _most_bytes(terms)
        if count.wait(address, matches) or self._bytes.wait(address, size):
            count.charge(address)
            return max(count.wait(address, matches), self._bytes.wait(address, size))
        count.charge(address, matches)
        self._bytes.charge(address, size)
        return 0


def _most_bytes(terms: Terms) -> int:
    turns = (terms.rounds or 1) * (terms.rows + 1)  # The codes take one.
    return terms.seats * _BYTES_A_SEAT + turns * _BYTES_A_TURN
