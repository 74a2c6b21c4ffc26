"""A tournament as plain data."""

from typing import NamedTuple

from msgspec import Struct

from logik_protocol.concepts import Attendance, Award, Status
from logik_protocol.messages.state import Player
from logik_protocol.settings import Terms


class Plan(Struct, frozen=True):
    """What is fixed when a tournament is created. It is stored, so a field may only be added, with a default."""

    format: str
    terms: Terms
    pause: int
    private: bool
    rated: bool
    cycles: int = 1


class Header(NamedTuple):
    """A row of `tournaments`. `due_at` is when its next round starts, or an open one lapses, in play time.

    `waited` says that this pause has been lengthened once, for no-shows to come back. `cut_short` says that it was
    ended before its last round had all its results. Until it is over, it has the `address` that made it, whose limits
    its matches count against.

    Two fields keep whole what release 1.1 stored. One that it finished is `ranked_as_1_1`. A round robin that it began
    goes through the Berger table with a `stride` of two rounds.
    """

    key: int
    id: str
    organiser: int
    name: str
    plan: Plan
    status: Status
    cancelled: bool
    round: int
    rounds: int | None
    version: int
    due_at: float | None
    created_at: float
    ended_at: float | None
    waited: bool
    cause: str | None
    cut_short: bool
    ranked_as_1_1: bool
    stride: int
    address: str | None


class Entrant(NamedTuple):
    key: int
    player: Player
    attendance: Attendance
    late: bool


class Game(NamedTuple):
    """`seats` has players' keys. A bye has one, and no match."""

    round: int
    seats: tuple[int, ...]
    match: str | None
    award: Award | None
    forfeit: bool = False
    corrected: bool = False

    def points_of(self, player: int) -> float | None:
        return self.award.points(self.seats.index(player)) if self.award else None


class Event(NamedTuple):
    """`entrants` are by key, in the order in which they joined. `games` are in the order of the rounds."""

    header: Header
    entrants: dict[int, Entrant]
    games: tuple[Game, ...]

    @property
    def present(self) -> list[int]:
        """Those who are to be paired."""
        return [key for key, entrant in self.entrants.items() if entrant.attendance == Attendance.PLAYING]
