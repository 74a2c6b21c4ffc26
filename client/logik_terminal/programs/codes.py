"""The codes of a run. Any one of them can be found without drawing all those before it."""

from array import array
from functools import lru_cache
from itertools import product
from random import Random

from logik_protocol.pegs import Pegs, code_pegs, is_within_repeats, random_code
from logik_protocol.variants import Rules

_BATCH = 128


class DrawnCodes:
    def __init__(self, rules: Rules, seed: int, count: int) -> None:
        self.count = count
        self._rules = rules
        self._seed = seed

    def code(self, game: int) -> Pegs:
        return _batch(self._rules, self._seed << 32 | game // _BATCH)[game % _BATCH]

    def seed_for_bots(self, game: int) -> str:
        return f"{self._seed}-{game}"


@lru_cache(maxsize=1)
def _batch(rules: Rules, seed: int) -> list[Pegs]:
    """Seeding takes several times as long as drawing a code."""
    random = Random(seed)
    return [random_code(rules, random) for _game in range(_BATCH)]


class AllCodes:
    """They are shuffled, so that one code tells nothing of the next."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._pegs = code_pegs(rules)
        self._places = [len(self._pegs) ** slot for slot in reversed(range(rules.pegs))]
        self._seed = seed
        rows = enumerate(product(self._pegs, repeat=rules.pegs))
        self._numbers = array("I", (number for number, row in rows if is_within_repeats(rules, row)))
        Random(seed).shuffle(self._numbers)
        self.count = len(self._numbers)

    def code(self, game: int) -> Pegs:
        return tuple(self._pegs[self._numbers[game] // place % len(self._pegs)] for place in self._places)

    def seed_for_bots(self, game: int) -> str:
        """One for all games, so that a bot keeps to one strategy."""
        return str(self._seed)


Codes = DrawnCodes | AllCodes
