"""Pairs a round of a Swiss, as a maximum-weight matching.

Players are the nodes, and two who have not met have an edge. With an odd number, one more node stands for the bye, and
only those who have had the fewest byes have an edge to it. An edge's cost has three parts, each of which outweighs any
sum of those after it:

1. The square of the gap in points. For the bye, that is the gap to somebody below the last player.
2. Whether one has blocked the other.
3. How far it is from pairing the upper half of a score with its lower half. For the bye, how high the player stands.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from logik_server.solver.jobs import Contender

_SHUNNED = 2**18
_HALF_POINT = 2**28
_LONGEST_GAP = 2 * 31  # in half points
_WORST = _HALF_POINT * (_LONGEST_GAP + 2) ** 2


def pair_swiss(contenders: Sequence[Contender]) -> list[list[int]]:
    """Pairs of places, the best first, and last the bye as one place. It is empty if not everyone can be paired."""
    import rustworkx

    count = len(contenders)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count + count % 2))
    graph.add_edges_from([*_between_players(contenders), *(_to_the_bye(contenders) if count % 2 else ())])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: _WORST - cost)
    if 2 * len(matching) < count:
        return []
    pairs = [sorted(place for place in pair if place < count) for pair in matching]
    return sorted(pairs, key=lambda pair: (-len(pair), pair))


def _between_players(contenders: Sequence[Contender]) -> Iterator[tuple[int, int, int]]:
    level = Counter(each.half_points for each in contenders)
    for (high, first), (low, second) in combinations(enumerate(contenders), 2):
        if low not in first.met:
            gap = first.half_points - second.half_points
            wanted_distance = 1 if gap else level[first.half_points] // 2
            shunned = low in first.shuns or high in second.shuns
            yield high, low, _HALF_POINT * gap**2 + _SHUNNED * shunned + abs(low - high - wanted_distance)


def _to_the_bye(contenders: Sequence[Contender]) -> Iterator[tuple[int, int, int]]:
    fewest = min(each.byes for each in contenders)
    lowest = min(each.half_points for each in contenders)
    for place, contender in enumerate(contenders):
        if contender.byes == fewest:
            gap = contender.half_points - lowest + 1
            yield place, len(contenders), _HALF_POINT * gap**2 + 2 * (len(contenders) - place)
