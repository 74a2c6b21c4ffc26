"""The named sets of the game.

Each member equals its text on the wire. Messages keep these fields as plain text, because a later server may add to
any of the sets.
"""

from enum import StrEnum
from typing import NamedTuple

_BRISK_SECONDS = 600
_SITTING_SECONDS = 3600


class Mode(StrEnum):
    DUEL = "duel"
    SOLO = "solo"
    ALTERNATING = "alternating"


class Scoring(StrEnum):
    """How the rounds of an alternating match add up."""

    BEST = "best"
    TOTAL = "total"


class Level(StrEnum):
    """A rung of the ladder: how well one of the server's bots plays."""

    FIRST = "1"
    SECOND = "2"
    EASY = "3"
    FOURTH = "4"
    FIFTH = "5"
    SIXTH = "6"
    MEDIUM = "7"
    HARD = "8"

    @property
    def word(self) -> str:
        """Its name if it has one, and otherwise its number."""
        return self.name.lower() if self in (Level.EASY, Level.MEDIUM, Level.HARD) else self.value

    @property
    def tag(self) -> str:
        return self.word.upper() if self.word.isalpha() else f"LEVEL{self}"


LEVEL_BY_WORD = {word: level for level in Level for word in (level.value, level.word)}
LEVEL_BY_TAG = {level.tag: level for level in Level}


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
    """Why a match ended, in broad terms."""

    CRACKED = "cracked"
    BOTH_CRACKED = "both_cracked"
    OUT_OF_ROWS = "out_of_rows"
    SCORE = "score"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    ABANDONED = "abandoned"


class Cause(StrEnum):
    """Exactly why a match ended. Each reason is a cause too, which stands for what no finer one does."""

    CRACKED = "cracked"
    BOTH_CRACKED = "both_cracked"
    OUT_OF_ROWS = "out_of_rows"
    SCORE = "score"
    RESIGNED = "resigned"
    WITHDRAWN = "withdrawn"
    DECLINED = "declined"
    BANNED = "banned"
    TIMEOUT = "timeout"
    ABANDONED = "abandoned"
    CLAIMED = "claimed"
    EXPIRED = "expired"
    CALLED_OFF = "called_off"


REASON_OF: dict[str, Reason] = {
    **{reason: reason for reason in Reason},
    **dict.fromkeys((Cause.WITHDRAWN, Cause.DECLINED, Cause.BANNED), Reason.RESIGNED),
    **dict.fromkeys((Cause.CLAIMED, Cause.EXPIRED, Cause.CALLED_OFF), Reason.ABANDONED),
}


class Format(StrEnum):
    """How a tournament is paired."""

    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"


class TournamentCause(StrEnum):
    """Why a tournament is over. `ENDED` and `CANCELLED` are by its organiser. One that nobody starts has `LAPSED`."""

    COMPLETED = "completed"
    ENDED = "ended"
    TOO_FEW = "too_few"
    NO_PAIRING = "no_pairing"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"
    ORGANISER_BANNED = "organiser_banned"


class Attendance(StrEnum):
    """Whether a tournament's player is paired. One who has `LEFT`, or was `ABSENT` from a match, may come back."""

    PLAYING = "playing"
    LEFT = "left"
    ABSENT = "absent"
    REMOVED = "removed"


class Award(StrEnum):
    """Who gets the point of a tournament's pairing. A bye goes to `WHITE`, and a `DRAW` shares it."""

    WHITE = "white"
    BLACK = "black"
    DRAW = "draw"
    NOBODY = "nobody"

    def points(self, seat: int) -> float:
        if self is Award.DRAW:
            return 0.5
        own = Award.WHITE if seat == 0 else Award.BLACK
        return 1.0 if self is own else 0.0


class TimeControl(NamedTuple):
    """How long a player may think: so many `seconds_a_move`, or a `bank` for the whole match, or without limit.

    The `increment` is added to a player's bank after each of their moves.
    """

    seconds_a_move: int | None
    bank: int | None = None
    increment: int = 0

    @property
    def longest_move(self) -> int | None:
        """In seconds, at the start of the match."""
        return self.bank or self.seconds_a_move

    @property
    def is_timed(self) -> bool:
        return self.longest_move is not None

    @property
    def is_one_sitting(self) -> bool:
        """Whether the clock is under an hour, so that both players are expected to be there."""
        longest = self.longest_move
        return longest is not None and longest < _SITTING_SECONDS and self.increment < _SITTING_SECONDS

    @property
    def is_brisk(self) -> bool:
        """Whether moves come often enough to be worth watching."""
        if self.bank:
            return self.is_one_sitting and self.increment <= _BRISK_SECONDS
        return self.seconds_a_move is not None and self.seconds_a_move <= _BRISK_SECONDS
