"""A tournament as plain data, and its standings. Nothing here does I/O."""

from collections import defaultdict
from typing import NamedTuple

from msgspec import Struct

from logik_protocol.concepts import Attendance, Award, Status
from logik_protocol.messages.state import Player
from logik_protocol.settings import Terms

_LATECOMERS_POINTS = 0.5


class Plan(Struct, frozen=True):
    """What is fixed when a tournament is created. It is stored, so a field may only be added, with a default."""

    format: str
    terms: Terms
    pause: int
    private: bool
    rated: bool


class Header(NamedTuple):
    """`due_at` is when its next round starts, or while it is open when it lapses, by the database's clock.

    `waited` says that this pause has been lengthened once, for no-shows to come back.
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


class Place(NamedTuple):
    rank: int
    entrant: Entrant
    points: float
    tiebreak: float


class Event(NamedTuple):
    """`entrants` are by key, in the order in which they joined. `games` are in the order of the rounds."""

    header: Header
    entrants: dict[int, Entrant]
    games: tuple[Game, ...]


def standings(event: Event) -> list[Place]:
    """Whoever was removed comes last. Those who share a rank are in the order of their ratings, and then of joining."""
    points = _points(event)
    tiebreaks = _sonneborn_berger(event, points)

    def merit(entrant: Entrant) -> tuple[bool, float, float]:
        return entrant.attendance != Attendance.REMOVED, points[entrant.key], tiebreaks[entrant.key]

    def rating(entrant: Entrant) -> int:
        return entrant.player.rating.value if entrant.player.rating else 0

    places: list[Place] = []
    for entrant in sorted(event.entrants.values(), key=lambda each: (merit(each), rating(each)), reverse=True):
        is_level = bool(places) and merit(places[-1].entrant) == merit(entrant)
        rank = places[-1].rank if is_level else len(places) + 1
        places.append(Place(rank, entrant, points[entrant.key], tiebreaks[entrant.key]))
    return places


def _points(event: Event) -> dict[int, float]:
    points = {key: _LATECOMERS_POINTS if entrant.late else 0.0 for key, entrant in event.entrants.items()}
    for game in event.games:
        if game.award:
            for seat, player in enumerate(game.seats):
                points[player] += game.award.points(seat)
    return points


def _sonneborn_berger(event: Event, points: dict[int, float]) -> dict[int, float]:
    """The points of each opponent beaten, and half those of each one drawn."""
    tiebreaks: dict[int, float] = defaultdict(float)
    for game in event.games:
        if game.award and len(game.seats) == 2:
            for seat, player in enumerate(game.seats):
                tiebreaks[player] += game.award.points(seat) * points[game.seats[1 - seat]]
    return tiebreaks
