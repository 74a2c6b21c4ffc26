"""The server's own players. Their keys are negative, so a match knows a bot's seat from its facts alone."""

from collections.abc import Iterable

from logik_protocol.concepts import LEVEL_BY_TAG, Level
from logik_server.match.state import Match

KEYS = dict(zip(Level, (-4, -5, -1, -6, -7, -8, -2, -3), strict=True))
LEVEL_BY_KEY = {key: level for level, key in KEYS.items()}


def is_servers_bot(player: int) -> bool:
    return player in LEVEL_BY_KEY


def has_bot(seats: Iterable[int]) -> bool:
    return not LEVEL_BY_KEY.keys().isdisjoint(seats)


def bot_tagged(tag: str) -> int | None:
    return KEYS[LEVEL_BY_TAG[tag]] if tag in LEVEL_BY_TAG else None


def awaited_bot(match: Match) -> int | None:
    """The seat of a bot that has yet to move."""
    for seat in match.prompt.seats if match.prompt else ():
        if is_servers_bot(match.seats[seat]):
            return seat
    return None
