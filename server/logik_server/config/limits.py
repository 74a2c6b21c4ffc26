"""The bounds on what one client can cost."""

from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from enum import Enum, StrEnum
from math import inf

from msgspec import Struct
from msgspec.structs import asdict, replace

from logik_protocol.notation import normalise
from logik_protocol.text import quoted
from logik_server.config.errors import BadOption

PERIOD = 300
"""The seconds in which an address's allowance comes back."""

DAY = 24 * 3600
_LEAST = {"frame_bytes": 4096, "frame_depth": 3, "buffer_bytes": 65536}


class Rate(StrEnum):
    """The kinds of thing that one address may ask for only so often, each with the name of its limit."""

    NEW_PLAYERS = "players_per_address"
    NEW_MATCHES = "matches_per_address"
    LISTS = "lists_per_address"
    ANALYSES = "analyses_per_address"
    CHAT = "chat_per_address"
    CHANGES = "changes_per_address"
    NEW_TOURNAMENTS = "tournaments_per_address"
    DEVICES = "devices_per_address"
    REPORTS = "reports_per_address"
    WRONG_CODES = "wrong_codes_per_address"


class Lane(Enum):
    """The seconds of debt for work up to which a request may begin, and how many may be under way with no debt.

    An address has one debt. Its lists stop first, so they never hold up its way into a match, and neither holds up a
    sign-in or a move. Even lists may run up enough for a whole room that looks at a new round.
    """

    LISTS = 6, 4
    MATCHES = 9, 32
    URGENT = 12, 48

    def __init__(self, credit: float, at_once: int) -> None:
        self.credit = credit
        self.deposit = credit / at_once


class Limits(Struct, frozen=True, kw_only=True):
    """`docs/hosting.md` says what each means. Sizes and times are integers; rates and counts may be infinite."""

    frame_bytes: int = 8192
    frame_depth: int = 8
    buffer_bytes: int = 2**20
    hello_seconds: int = 10
    invitation_seconds: int = 7 * DAY
    abandon_seconds: int = 30 * DAY

    requests_per_second: float = 50
    chat_per_minute: float = 20
    connections: float = 20_000
    connections_per_address: float = 800
    requests_per_address: float = 300_000
    work_percent_per_address: float = 20
    megabytes_per_address: float = 200
    fetches_per_address: float = 60_000
    lists_per_address: float = 60_000
    players_per_address: float = 600
    matches_per_address: float = 1200
    tournaments_per_address: float = 10
    analyses_per_address: float = 1200
    chat_per_address: float = 6000
    changes_per_address: float = 1500
    devices_per_address: float = 1500
    reports_per_address: float = 40
    wrong_passwords_per_address: float = 60
    wrong_codes_per_address: float = 60
    devices_per_player: float = 50
    unfinished_per_player: float = 50
    tournaments_per_player: float = 20
    blocks_per_player: float = 500
    watched_per_connection: float = 64
    bot_backlog: float = 200
    analysis_backlog: float = 100

    def without_rates(self) -> "Limits":
        """Lift every rate and count, for load tests. Sizes and times stay."""
        return replace(self, **{name: inf for name, kind in Limits.__annotations__.items() if kind is float})

    def with_settings(self, settings: Iterable[str]) -> "Limits":
        """Apply `NAME=VALUE` settings. Raises `CannotStart`."""
        return replace(self, **dict(map(_read, settings)))


def _read(setting: str) -> tuple[str, float]:
    typed, _equals, value = normalise(setting).partition("=")
    name = typed.strip().replace("-", "_")
    names = list(asdict(Limits()))
    if name not in names:
        close = get_close_matches(name, names, 1)
        if close:
            raise BadOption(f"There is no limit {quoted(typed)}. Did you mean {close[0]}?")
        raise BadOption(f"There is no limit {quoted(typed)}. The limits are {', '.join(names)}.")
    liftable = Limits.__annotations__[name] is float
    least = _LEAST.get(name, 1)
    if liftable and value.strip() == "none":
        return name, inf
    with suppress(ValueError):
        if least <= (number := int(value)) <= 2**40:
            return name, number
    or_none = " or none" if liftable else ""
    raise BadOption(f"Write that limit as {name}=N, with a whole number of at least {least}{or_none}.")
