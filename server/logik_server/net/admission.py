"""Who gets in: it counts connections and checks the password, of which wrong ones are limited too."""

import sys
from collections import Counter
from hmac import compare_digest
from math import inf

from logik_protocol.errors import Refusal
from logik_protocol.translation import N_, _
from logik_server.config.limits import PERIOD, Limits
from logik_server.runtime.budget import Budget
from logik_server.runtime.clock import Clock
from logik_server.store.players import digest

_SPARE_FILES = 128
_WRONG_PASSWORDS = N_("Too many wrong passwords from your address. Try again in {seconds} s.")


class Admission:
    def __init__(self, limits: Limits, password: str | None, clock: Clock) -> None:
        self.connections = 0
        self.most_sockets = _file_limit() - _SPARE_FILES // 2
        self._most_connections = min(limits.connections, self.most_sockets - _SPARE_FILES // 2)
        self._limits = limits
        self._password = password and digest(password)
        self._connected: Counter[str] = Counter()
        wrong = limits.wrong_passwords_per_address
        self._wrong_passwords = Budget(wrong / PERIOD, wrong, clock.monotonic)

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

    def check_password(self, address: str, given: str | None) -> None:
        if not self._password:
            return
        if given is None:
            raise Refusal("password_required", _("This server needs a password."))
        # Paid before the comparison, or a guesser who is over the limit would still learn when they are right.
        self._wrong_passwords.spend(address, _WRONG_PASSWORDS)
        if not compare_digest(digest(given.strip()), self._password):
            raise Refusal("bad_password", _("That is not this server's password."))
        self._wrong_passwords.charge(address, -1)


def _file_limit() -> float:
    if sys.platform == "win32":
        return inf  # Its event loop does not use select(), and a process has no limit on sockets.
    import resource

    soft, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    return inf if soft == resource.RLIM_INFINITY else soft
