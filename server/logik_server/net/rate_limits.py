"""Holds each connection, address and player to the limits, and asks for the password."""

import sys
from collections import Counter
from hmac import compare_digest
from math import inf

from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_server.config.limits import PERIOD, Limits
from logik_server.runtime.token_buckets import TokenBuckets
from logik_server.store.players import digest

_SPARE_FILES = 128
_BURST_SECONDS = 5


class RateLimits:
    def __init__(self, limits: Limits, password: str | None) -> None:
        self.connections = 0
        self.most_sockets = _file_limit() - _SPARE_FILES // 2
        self._most_connections = min(limits.connections, self.most_sockets - _SPARE_FILES // 2)
        self._limits, self._password = limits, password and digest(password)
        self._connected: Counter[str] = Counter()

        def per_address(count: float, what: str) -> TokenBuckets:
            return TokenBuckets(count / PERIOD, count, f"{what} from your address")

        rate = limits.requests_per_second
        self.requests = TokenBuckets(rate, _BURST_SECONDS * rate, "requests on this connection")
        self.players = per_address(limits.players_per_address, "new players")
        self._wrong_passwords = per_address(limits.wrong_passwords_per_address, "wrong passwords")
        matches = per_address(limits.matches_per_address, "new matches")
        # With a short burst, so that one address cannot spend it all at once on the database's reader.
        lists = TokenBuckets(
            limits.lists_per_address / PERIOD, limits.lists_per_address / 30 + 5, "lists from your address"
        )
        self.by_request: dict[type[requests.Request], TokenBuckets] = {
            **dict.fromkeys([requests.Create, requests.Queue, requests.OfferRematch], matches),
            **dict.fromkeys([requests.Lobby, requests.Unfinished, requests.History, requests.Stats], lists),
            **dict.fromkeys([requests.Leaderboard, requests.Export, requests.Count], lists),
            **dict.fromkeys([requests.Browse, requests.Playing], lists),
            requests.Analyse: per_address(limits.analyses_per_address, "analyses"),
            requests.Rename: self.players,
        }

    def enter(self, address: str) -> None:
        """Count a connection in, or refuse it. One that is let in must `leave`."""
        if self._connected[address] >= self._limits.connections_per_address:
            raise Refusal("rate_limited", "Too many connections from your address. Close one first.", 10)
        if self.connections >= self._most_connections:
            raise Refusal("server_full", "The server has as many connections as it can take. Try again later.")
        self._connected[address] += 1
        self.connections += 1

    def leave(self, address: str) -> None:
        self.connections -= 1
        self._connected[address] -= 1
        if not self._connected[address]:
            del self._connected[address]

    def check_password(self, address: str, given: str | None, now: float) -> None:
        if not self._password:
            return
        if given is None:
            raise Refusal("password_required", "This server needs a password.")
        # Paid before the comparison, or a guesser who is over the limit would still learn when they are right.
        self._wrong_passwords.spend(address, now)
        if not compare_digest(digest(given.strip()), self._password):
            raise Refusal("bad_password", "That is not this server's password.")
        self._wrong_passwords.refund(address)


def _file_limit() -> float:
    if sys.platform == "win32":
        return 512  # what select() can watch
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return inf if soft == resource.RLIM_INFINITY else soft
