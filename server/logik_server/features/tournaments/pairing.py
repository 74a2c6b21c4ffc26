"""Who meets whom in a tournament's next round. Nothing here does I/O."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import ceil, log2

from logik_protocol.concepts import Attendance, Format
from logik_server.features.tournaments.event import Event, standings
from logik_server.solver.jobs import Contender, PairSwiss

Seats = tuple[int, ...]
"""Players' keys: White and Black, or one who has a bye."""

_FEWEST_SWISS_ROUNDS = 3


def usual_rounds(event: Event) -> int:
    """At the start. A Swiss has enough rounds to leave one player who has won them all."""
    count = len(present(event))
    all_meet = count - 1 + count % 2
    if event.header.plan.format == Format.ROUND_ROBIN:
        return all_meet
    return min(max(ceil(log2(count)), _FEWEST_SWISS_ROUNDS), all_meet)


def present(event: Event) -> list[int]:
    """Those who are to be paired, the best first."""
    return [place.entrant.key for place in standings(event) if place.entrant.attendance == Attendance.PLAYING]


def round_robin(event: Event) -> list[Seats]:
    """One player stays put while the others go round. Whoever's opponent is away has a bye."""
    # The first round gave everyone in the field a game, which those who were removed before it never got.
    field = [player for game in event.games if game.round == 1 for player in game.seats] or present(event)
    circle: list[int | None] = [player for player in event.entrants if player in field]
    circle += [None] * (len(circle) % 2)
    fixed = circle.pop()
    turned = event.header.round
    circle = [fixed, *circle[turned:], *circle[:turned]]
    playing = set(present(event))
    facing = [(circle[at], circle[-1 - at]) for at in range(len(circle) // 2)]
    pairs = [tuple(player for player in pair if player is not None and player in playing) for pair in facing]
    return sorted(filter(None, pairs), key=len, reverse=True)


def swiss_job(event: Event, players: Sequence[int], blocks: Collection[tuple[int, int]]) -> PairSwiss:
    """The solver knows these players by their places among them."""
    place_of = {player: place for place, player in enumerate(players)}
    points = {place.entrant.key: place.points for place in standings(event)}
    byes = Counter(game.seats[0] for game in event.games if game.match is None)
    meetings = [seats for game in event.games if game.match for seats in (game.seats, game.seats[::-1])]
    met = _places_by_player(meetings, place_of)
    shuns = _places_by_player(blocks, place_of)
    return PairSwiss(tuple(Contender(int(2 * points[each]), byes[each], met[each], shuns[each]) for each in players))


def seated(event: Event, pairs: Sequence[Seats]) -> list[Seats]:
    """White goes to whichever of the two has had it less, net of Black."""
    whites: Counter[int] = Counter()
    for game in event.games:
        if game.match:
            whites[game.seats[0]] += 1
            whites[game.seats[1]] -= 1
    return [tuple(sorted(pair, key=whites.__getitem__)) for pair in pairs]


def _places_by_player(pairs: Collection[Seats], place_of: dict[int, int]) -> dict[int, frozenset[int]]:
    places: dict[int, frozenset[int]] = defaultdict(frozenset)
    for player, other in pairs:
        if other in place_of:
            places[player] |= {place_of[other]}
    return places
