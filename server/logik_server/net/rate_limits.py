"""Holds each connection and address to the limits, and checks the password, of which wrong ones are limited too."""

import sys
from collections import Counter
from hmac import compare_digest
from math import inf

from logik_protocol.errors import Refusal
from logik_protocol.translation import N_, _
from logik_server.config.limits import PERIOD, Limits, Rate
from logik_server.runtime.token_buckets import TokenBuckets
from logik_server.store.players import digest

_SPARE_FILES = 128
_BURST_SECONDS = 5


class RateLimits:
    def __init__(self, limits: Limits, password: str | None) -> None:
        self.connections = 0
        self.most_sockets = _file_limit() - _SPARE_FILES // 2
        self._most_connections = min(limits.connections, self.most_sockets - _SPARE_FILES // 2)
        self._limits = limits
        self._password = password and digest(password)
        self._connected: Counter[str] = Counter()

        def per_period(count: float, complaint: str) -> TokenBuckets:
            return TokenBuckets(count / PERIOD, count, complaint)

        self.by_connection = TokenBuckets(
            limits.requests_per_second,
            _BURST_SECONDS * limits.requests_per_second,
            N_("Too many requests on this connection. Try again in {seconds} s."),
        )
        self.by_address = {
            Rate.NEW_PLAYERS: per_period(
                limits.players_per_address, N_("Too many new players from your address. Try again in {seconds} s.")
            ),
            Rate.NEW_MATCHES: per_period(
                limits.matches_per_address, N_("Too many new matches from your address. Try again in {seconds} s.")
            ),
            Rate.NEW_TOURNAMENTS: per_period(
                limits.tournaments_per_address,
                N_("Too many new tournaments from your address. Try again in {seconds} s."),
            ),
            Rate.ANALYSES: per_period(
                limits.analyses_per_address, N_("Too many analyses from your address. Try again in {seconds} s.")
            ),
            Rate.CHANGES: per_period(
                limits.changes_per_address, N_("Too many changes from your address. Try again in {seconds} s.")
            ),
            # Each line goes to a whole audience, so the burst is short.
            Rate.CHAT: TokenBuckets(
                limits.chat_per_address / PERIOD,
                limits.chat_per_address / 10 + 5,
                N_("Too many chat messages from your address. Try again in {seconds} s."),
            ),
            # With a short burst, so that one address cannot spend it all at once on the database's reader.
            Rate.LISTS: TokenBuckets(
                limits.lists_per_address / PERIOD,
                limits.lists_per_address / 30 + 5,
                N_("Too many lists from your address. Try again in {seconds} s."),
            ),
        }
        self._wrong_passwords = per_period(
            limits.wrong_passwords_per_address,
            N_("Too many wrong passwords from your address. Try again in {seconds} s."),
        )

    def admit(self, address: str) -> None:
        """Count a connection in, or refuse it. One that is let in must be released."""
        if self._connected[address] >= self._limits.connections_per_address:
            raise Refusal("rate_limited", _("Too many connections from your address. Close one first."), 10)
        if self.connections >= self._most_connections:
            raise Refusal("server_full", _("The server has as many connections as it can take. Try again later."))
        self._connected[address] += 1
        self.connections += 1

    def release(self, address: str) -> None:
        self.connections -= 1
        self._connected[address] -= 1
        if not self._connected[address]:
            del self._connected[address]

    def check_password(self, address: str, given: str | None, now: float) -> None:
        if not self._password:
            return
        if given is None:
            raise Refusal("password_required", _("This server needs a password."))
        # Paid before the comparison, or a guesser who is over the limit would still learn when they are right.
        self._wrong_passwords.spend(address, now)
        if not compare_digest(digest(given.strip()), self._password):
            raise Refusal("bad_password", _("That is not this server's password."))
        self._wrong_passwords.refund(address, now)


def _file_limit() -> float:
    if sys.platform == "win32":
        return inf  # Its event loop does not use select(), and a process has no limit on sockets.
    import resource

    soft, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    return inf if soft == resource.RLIM_INFINITY else soft
