"""What anyone may know of a tournament."""

from msgspec import Struct

from logik_protocol.concepts import Format, Status
from logik_protocol.messages.state import Player, Seat
from logik_protocol.settings import Terms

MAX_PLAYERS = 256
MAX_SWISS_ROUNDS = 30
MAX_CYCLES = 2
DEFAULT_PAUSE = 30


class TournamentListing(Struct, frozen=True, kw_only=True):
    """`status` is `open`, `live` or `over`. `round` is 0 until the start, and `rounds` may be null until then.

    `pause` is the seconds between rounds. `attendance` is the asker's, if they are among its `entrants`.
    Once it is over, `cause` says why. `cut_short` says that its last round was not finished, and gave no bye.
    In a round robin, each pair meets `cycles` times.
    """

    tournament: str
    name: str
    format: str
    status: str
    cancelled: bool
    round: int
    rounds: int | None
    settings: Terms
    pause: int
    private: bool
    rated: bool
    organiser: Player
    entrants: int
    attendance: str | None
    created_at: float
    ended_at: float | None
    cause: str | None = None
    cut_short: bool = False
    cycles: int = 1

    @property
    def has_rounds_to_come(self) -> bool:
        return self.status != Status.OVER and self.round != self.rounds

    @property
    def takes_newcomers(self) -> bool:
        has_fixed_its_field = self.format == Format.ROUND_ROBIN and self.status != Status.OPEN
        return self.has_rounds_to_come and not has_fixed_its_field and self.entrants < MAX_PLAYERS


class Pairing(Struct, frozen=True):
    """`players` are by seat. A bye has one player and no match. `award` says who got the point, once that is known.

    With `forfeit` the match was not played, and with `corrected` the organiser set the result.
    """

    match: str | None
    players: tuple[Player, ...]
    award: str | None = None
    forfeit: bool = False
    corrected: bool = False


class Encounter(Struct, frozen=True):
    """A pairing as one of its players had it. A bye has no `opponent`, and `points` is null until the result."""

    round: int
    match: str | None
    seat: Seat
    opponent: Player | None
    points: float | None
    forfeit: bool
    corrected: bool


class Placing(Struct, frozen=True):
    """A line of the standings. Players who are level on both `points` and `tiebreak` share a `rank`.

    One who came `late` was given half a point. `games` is empty unless it was asked for.
    """

    rank: int
    player: Player
    points: float
    tiebreak: float
    attendance: str
    late: bool = False
    games: tuple[Encounter, ...] = ()
