"""The server's own players. Their keys are negative, so a match knows a bot's seat from its facts alone."""

from collections.abc import Iterable

from logik_protocol.concepts import Level
from logik_server.match.state import Match

KEYS = {Level.EASY: -1, Level.MEDIUM: -2, Level.HARD: -3}
LEVEL_BY_KEY = {key: level for level, key in KEYS.items()}


def is_servers_bot(player: int) -> bool:
    return player in LEVEL_BY_KEY


def has_bot(seats: Iterable[int]) -> bool:
    return not LEVEL_BY_KEY.keys().isdisjoint(seats)


def bot_tagged(tag: str) -> int | None:
    """The key of the bot with this tag, which is its level in capitals."""
    return next((key for level, key in KEYS.items() if level.upper() == tag), None)


def awaited_bot(match: Match) -> int | None:
    """The seat of a bot that has yet to move."""
    for seat in match.prompt.seats if match.prompt else ():
        if is_servers_bot(match.seats[seat]):
            return seat
    return None
