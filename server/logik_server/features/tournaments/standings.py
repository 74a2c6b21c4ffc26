"""Points, tie-breaks and ranks. Nothing here does I/O.

The tie-break is Sonneborn-Berger. Rounds that were not played count as FIDE's tie-break regulations say (C.07, in force
from 1 March 2026): by article 16 in a Swiss, and by article 15.2 in a round robin.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from logik_protocol.concepts import Attendance, Award, Format, Status
from logik_server.features.tournaments.berger import BergerTable
from logik_server.features.tournaments.event import Entrant, Event, Game

_DRAW = 0.5
_FIRST_RATING = 1500
_POINTS_BY_SEAT = {award: (award.points(0), award.points(1)) for award in Award}

Scores = dict[int, float]


class Place(NamedTuple):
    rank: int
    entrant: Entrant
    points: float
    tiebreak: float


def as_counted(event: Event) -> Event:
    """A round that was cut short gives no point without a match: no bye, and no half point for having missed it."""
    header = event.header
    if not header.cut_short:
        return event
    games = tuple(
        game if game.match or game.round < header.round else game._replace(award=None) for game in event.games
    )
    entrants = {key: each._replace(late=each.late and header.round > 1) for key, each in event.entrants.items()}
    return Event(header, entrants, games)


def standings(event: Event) -> list[Place]:
    """Whoever was removed comes last, or has no place if they were never paired. Those who are level go by seed."""
    points = points_in(event)
    tiebreaks = _tiebreaks(event, points)
    paired = {player for game in event.games for player in game.seats}
    placed = [each for each in seeded(event) if each.attendance != Attendance.REMOVED or each.key in paired]

    def merit(entrant: Entrant) -> tuple[bool, float, float]:
        return entrant.attendance != Attendance.REMOVED, points[entrant.key], tiebreaks[entrant.key]

    places: list[Place] = []
    for entrant in sorted(placed, key=merit, reverse=True):
        is_level = bool(places) and merit(places[-1].entrant) == merit(entrant)
        rank = places[-1].rank if is_level else len(places) + 1
        places.append(Place(rank, entrant, points[entrant.key], tiebreaks[entrant.key]))
    return places


def seeded(event: Event) -> list[Entrant]:
    """By rating, and then in the order of joining. Whoever has no rating stands at the one that all start from."""

    def rating(entrant: Entrant) -> int:
        return entrant.player.rating.value if entrant.player.rating else _FIRST_RATING

    return sorted(event.entrants.values(), key=rating, reverse=True)


def points_in(event: Event) -> Scores:
    points = {key: _DRAW if entrant.late else 0.0 for key, entrant in event.entrants.items()}
    for _game, player, _opponent, scored in _results(event):
        points[player] += scored
    return points


def _tiebreaks(event: Event, points: Scores) -> Scores:
    """The sum, over a player's rounds, of what they scored times what their opponent has."""
    if event.header.plan.format == Format.SWISS and not event.header.ranked_as_1_1:
        return _swiss_tiebreaks(event, points)
    tiebreaks: Scores = defaultdict(float)
    table = BergerTable(event) if event.games and not event.header.ranked_as_1_1 else None
    for game, player, opponent, scored in _results(event):
        if opponent is None and table:
            opponent = table.opponent(player, game.round)  # A bye for want of an opponent is a win against them.
        if opponent is not None:
            tiebreaks[player] += scored * points[opponent]
    return tiebreaks


def _swiss_tiebreaks(event: Event, points: Scores) -> Scores:
    """An unplayed round is against a dummy with the player's own points, up to a cap."""
    rounds_so_far = max((game.round for game in event.games if game.award), default=0)
    adjusted = _adjusted_points(event, points, rounds_so_far)
    all_drawn = _DRAW * (rounds_so_far if event.header.status == Status.OVER else event.header.rounds or 0)
    tiebreaks = {key: _DRAW * min(points[key], all_drawn) if each.late else 0.0 for key, each in event.entrants.items()}
    for game, player, opponent, scored in _results(event):
        worth = all_drawn if opponent is None else adjusted[opponent]
        is_unplayed = opponent is None or game.forfeit
        tiebreaks[player] += scored * (min(points[player], worth) if is_unplayed else worth)
    return tiebreaks


def _adjusted_points(event: Event, points: Scores, rounds: int) -> Scores:
    """What each player is worth to their opponents: a round that they sat out after their last game is a draw."""
    last_attended: Counter[int] = Counter()
    forfeited_since: Counter[int] = Counter()
    for game in event.games:
        for player in game.seats if game.round <= rounds else ():
            if game.forfeit and game.points_of(player) == 0:
                forfeited_since[player] += 1
            else:
                last_attended[player] = game.round
                forfeited_since[player] = 0
    adjusted = {}
    for key, entrant in event.entrants.items():
        sat_out = rounds - last_attended[key] - forfeited_since[key]
        scored_as_a_draw_already = entrant.late and not last_attended[key]
        adjusted[key] = points[key] + _DRAW * (sat_out - scored_as_a_draw_already)
    return adjusted


def _results(event: Event) -> Iterator[tuple[Game, int, int | None, float]]:
    """Each decided game from each side: the player, their opponent if it is no bye, and what they scored."""
    for game in event.games:
        if game.award:
            white, black = _POINTS_BY_SEAT[game.award]
            if game.match:
                yield game, game.seats[0], game.seats[1], white
                yield game, game.seats[1], game.seats[0], black
            else:
                yield game, game.seats[0], None, white
