"""Who meets whom in a tournament's next round. Nothing here does I/O."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import ceil, log2

from logik_protocol.concepts import Format, TournamentCause
from logik_server.features.tournaments.berger import BergerTable
from logik_server.features.tournaments.event import Event
from logik_server.features.tournaments.standings import points_in, seeded
from logik_server.solver.jobs import Contender, PairSwiss
from logik_server.solver.swiss import can_pair

Seats = tuple[int, ...]
"""Players' keys: White and Black, or one who has a bye."""

_FEWEST_SWISS_ROUNDS = 3


def usual_rounds(event: Event) -> int:
    """At the start. A Swiss has enough rounds to leave one player who has won them all."""
    count = len(event.present)
    all_meet = count - 1 + count % 2
    if event.header.plan.format == Format.ROUND_ROBIN:
        return all_meet * event.header.plan.cycles
    return min(max(ceil(log2(count)), _FEWEST_SWISS_ROUNDS), all_meet)


def sure_rounds(count: int) -> int:
    """How many rounds a Swiss of so many players can have, whatever the results.

    It is stuck soonest when it splits into two odd groups, each of which has met all of the other.
    """
    half = ceil(count / 2)
    return half if half % 2 else half + 1


def obstacle(event: Event) -> TournamentCause | None:
    """Why those who are present cannot be paired."""
    players = event.present
    if len(players) < 2:
        return TournamentCause.TOO_FEW
    if event.header.plan.format == Format.SWISS and not can_pair(_met(event, players)):
        return TournamentCause.NO_PAIRING
    return None


def round_robin(event: Event) -> list[Seats]:
    """Whoever's opponent is away has a bye."""
    present = set(event.present)
    scheduled = BergerTable(event).pairs(event.header.round + 1)
    pairs = [tuple(player for player in pair if player is not None and player in present) for pair in scheduled]
    games = sorted(filter(None, pairs), key=len, reverse=True)
    # The table's seats are even only over all its rounds, and release 1.1 gave out the earlier ones in its own way.
    return games if event.header.stride == 1 else evenly_seated(event, games)


def swiss_order(event: Event) -> list[int]:
    """Those who are present, by points and then by seed."""
    present = set(event.present)
    by_seed = [each.key for each in seeded(event) if each.key in present]
    return sorted(by_seed, key=points_in(event).__getitem__, reverse=True)


def swiss_job(event: Event, players: Sequence[int], blocks: Collection[Seats]) -> PairSwiss:
    """The solver knows these players by their places among them."""
    points = points_in(event)
    unplayed = [game for game in event.games if game.match is None or game.forfeit]
    free_points = Counter(player for game in unplayed for player in game.seats if game.points_of(player) == 1)
    return PairSwiss(
        tuple(
            Contender(int(2 * points[player]), free_points[player], met, shuns)
            for player, met, shuns in zip(players, _met(event, players), _places(blocks, players), strict=True)
        )
    )


def evenly_seated(event: Event, pairs: Sequence[Seats]) -> list[Seats]:
    """White goes to whichever of the two has had it less, net of Black."""
    whites: Counter[int] = Counter()
    for game in event.games:
        if game.match:
            whites[game.seats[0]] += 1
            whites[game.seats[1]] -= 1
    return [tuple(sorted(pair, key=whites.__getitem__)) for pair in pairs]


def _met(event: Event, players: Sequence[int]) -> list[frozenset[int]]:
    return _places([seats for game in event.games if game.match for seats in (game.seats, game.seats[::-1])], players)


def _places(pairs: Collection[Seats], players: Sequence[int]) -> list[frozenset[int]]:
    """For each of the players, the places of those whom these pairs put after them."""
    place_of = {player: place for place, player in enumerate(players)}
    places = defaultdict(set)
    for player, other in pairs:
        if other in place_of:
            places[player].add(place_of[other])
    return [frozenset(places[player]) for player in players]
