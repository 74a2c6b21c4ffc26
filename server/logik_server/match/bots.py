"""The server's own players. Their keys are negative, so a match knows a bot's seat from its facts alone."""

from logik_server.match.state import Match

KEYS = {"easy": -1, "medium": -2, "hard": -3}
LEVEL_BY_KEY = {key: level for level, key in KEYS.items()}


def awaited_bot(match: Match) -> int | None:
    """The seat of a bot that has yet to move."""
    for seat in match.prompt.seats if match.prompt else ():
        if match.seats[seat] < 0:
            return seat
    return None
