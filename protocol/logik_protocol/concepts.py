"""The named sets of the game.

Each member equals its text on the wire. Messages keep these fields as plain text, because a later server may add to
any of the sets.
"""

from enum import StrEnum
from typing import NamedTuple

_BRISK_SECONDS = 600


class Mode(StrEnum):
    DUEL = "duel"
    SOLO = "solo"
    ALTERNATING = "alternating"


class Scoring(StrEnum):
    """How the rounds of an alternating match add up."""

    BEST = "best"
    TOTAL = "total"


class Level(StrEnum):
    """How well one of the server's bots plays."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Status(StrEnum):
    OPEN = "open"
    LIVE = "live"
    OVER = "over"


class Outcome(StrEnum):
    """`LOST` is for solo alone. With two players, a loss is the other's win."""

    WON = "won"
    DRAW = "draw"
    LOST = "lost"
    ABORTED = "aborted"


class Reason(StrEnum):
    """Why a match ended."""

    CRACKED = "cracked"
    BOTH_CRACKED = "both_cracked"
    OUT_OF_ROWS = "out_of_rows"
    SCORE = "score"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    ABANDONED = "abandoned"


class TimeControl(NamedTuple):
    """How long a player may think. With no `seconds_a_move`, there is no clock."""

    seconds_a_move: int | None

    @property
    def is_timed(self) -> bool:
        return self.seconds_a_move is not None

    @property
    def is_brisk(self) -> bool:
        """Whether moves come often enough to be worth watching."""
        return self.seconds_a_move is not None and self.seconds_a_move <= _BRISK_SECONDS
