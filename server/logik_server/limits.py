"""The bounds on what one client can cost."""

from math import inf

from msgspec import Struct
from msgspec.structs import replace

_DAY = 24 * 3600


class Limits(Struct, frozen=True, kw_only=True):
    frame_bytes: int = 8192
    buffer_bytes: int = 2**20
    hello_seconds: int = 10
    requests_per_second: float = 50
    chat_per_minute: float = 20
    invitation_seconds: int = 7 * _DAY
    abandon_seconds: int = 30 * _DAY

    def without_rates(self) -> "Limits":
        """Lift every rate and count, for load tests. Sizes and times stay."""
        return replace(self, requests_per_second=inf, chat_per_minute=inf)
