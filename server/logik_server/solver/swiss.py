"""Pairs a round of a Swiss, as a maximum-weight matching.

Players are the nodes, and two who have not met have an edge. With an odd number, one more node stands for the bye, and
everyone has an edge to it. An edge's cost has four parts, each of which outweighs any sum of those after it:

1. For the bye, how many players have a better claim to it: fewer points got without playing, and then a lower place.
2. The square of the gap in points.
3. Whether one has blocked the other. It only breaks ties, so that nobody can dodge the leader by a block.
4. How far it is from pairing the upper half of a score with its lower half.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from logik_server.solver.jobs import Contender

_SHUNNED = 2**18
_HALF_POINT = 2**28
_BETTER_CLAIM = 2**48
_WORST = 2**57


def can_pair(met: Sequence[Collection[int]]) -> bool:
    """Whether there is a round with no repeat. `met` has, for each place, the places that it has met."""
    count = len(met)
    # By Dirac's theorem there is one while each can still meet half of the others, so a large field is never searched.
    if all(2 * len(each) < count - 1 for each in met):
        return True
    free = [(high, low, 0) for high, low in combinations(range(count), 2) if low not in met[high]]
    return len(_cheapest_matching(count, free)) == count // 2


def pair_swiss(contenders: Sequence[Contender]) -> list[list[int]]:
    """Pairs of places, the best first, and last the bye as one place. `can_pair` says whether there are any."""
    count = len(contenders)
    edges = [*_between_players(contenders), *(_to_the_bye(contenders) if count % 2 else ())]
    pairs = [sorted(place for place in pair if place < count) for pair in _cheapest_matching(count + 1, edges)]
    return sorted(pairs, key=lambda pair: (-len(pair), pair))


def _cheapest_matching(nodes: int, edges: Sequence[tuple[int, int, int]]) -> set[tuple[int, int]]:
    """Among those with the most edges."""
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(edges)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: _WORST - cost)


def _between_players(contenders: Sequence[Contender]) -> Iterator[tuple[int, int, int]]:
    level = Counter(each.half_points for each in contenders)
    for (high, first), (low, second) in combinations(enumerate(contenders), 2):
        if low not in first.met:
            gap = first.half_points - second.half_points
            wanted_distance = 1 if gap else level[first.half_points] // 2
            shunned = low in first.shuns or high in second.shuns
            yield high, low, _HALF_POINT * gap**2 + _SHUNNED * shunned + abs(low - high - wanted_distance)


def _to_the_bye(contenders: Sequence[Contender]) -> Iterator[tuple[int, int, int]]:
    by_claim = sorted(range(len(contenders)), key=lambda place: (contenders[place].free_points, -place))
    for better_claims, place in enumerate(by_claim):
        yield place, len(contenders), _BETTER_CLAIM * better_claims
