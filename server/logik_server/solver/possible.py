"""The legal codes that would have earned a board's hints.

There may be ten million, so each is one bit in a grid of left halves by right halves. The blacks of a code are the sum
of its halves', and its other pegs depend only on its halves' bags of colours, of which there are far fewer.
"""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from logik_protocol.messages.state import Row
from logik_server.solver.space import Counts, Numbers, Rows, Space, blacks, shared

MOST_CODES = 33_000
"""With more codes than this, a guess's parts are measured on a sample."""


class Possible:
    def __init__(self, space: Space, rows: Sequence[Row]) -> None:
        self.space = space
        cut = (space.width + 1) // 2
        self._left, left_bags, left_bag_of = _half(space, cut)
        self._right, right_bags, right_bag_of = _half(space, space.width - cut)
        guesses = space.encode([row.guess for row in rows])

        bags = (left_bags[:, :, None] + right_bags[:, None]).reshape(space.symbols, -1)
        fits = bags.max(axis=0) <= space.repeats
        for row, guess in zip(rows, guesses, strict=True):
            fits &= shared(guess[None], bags)[0] == row.black + row.white
        self._grid = _packed(fits.reshape(left_bags.shape[1], -1).take(right_bag_of, axis=1)).take(left_bag_of, axis=0)

        on_left, on_right = blacks(guesses[:, :cut], self._left), blacks(guesses[:, cut:], self._right)
        for row, lefts, rights in zip(rows, on_left, on_right, strict=True):
            self._grid &= _packed(np.arange(cut + 1)[:, None] + rights == row.black).take(lefts, axis=0)
        self._running_count = np.bitwise_count(self._grid).cumsum(dtype=np.int32)

    def __len__(self) -> int:
        return int(self._running_count[-1])

    def holds(self, guess: Rows) -> bool:
        left, right = divmod(int(self.space.numbers(guess)), len(self._right))
        return bool(guess.min() >= 0 and int(self._grid[left, right // 64]) >> right % 64 & 1)

    @cached_property
    def codes(self) -> Rows:
        """In order: all of them, or a sample if there are more than `MOST_CODES`."""
        return self._at(np.sort(np.random.default_rng(0).choice(len(self), min(len(self), MOST_CODES), replace=False)))

    def draw(self, count: int, random: np.random.Generator) -> Rows:
        """That many different codes, or as many as there are."""
        return self._at(random.choice(len(self), min(len(self), count), replace=False))

    def _at(self, ranks: Numbers) -> Rows:
        """Finds the word that has each code, and then its bit by halving."""
        places = self._running_count.searchsorted(ranks.astype(np.int32), side="right")
        words, from_the_top = self._grid.take(places), self._running_count[places] - ranks
        bits = np.zeros(len(ranks), np.uint8)
        for step in np.array([32, 16, 8, 4, 2, 1], np.uint8):
            bits += step * (np.bitwise_count(words >> (bits + step)) >= from_the_top)
        left, word = np.divmod(places, self._grid.shape[1])
        return np.vstack([self._left.T.take(left, axis=1), self._right.T.take(word * 64 + bits, axis=1)]).T


possible_after = lru_cache(maxsize=2)(Possible)
"""One for each board of a duel: the analysis of a row begins where that of the row before it ended."""


@cache
def _half(space: Space, width: int) -> tuple[Rows, Counts, Numbers]:
    """Its rows, their different bags, and each row's place among those."""
    rows = space.every(width)
    _keys, firsts, bag_of = np.unique((8 ** rows.astype(int)).sum(axis=1), return_index=True, return_inverse=True)
    return rows, space.bags(rows[firsts]), bag_of


def _packed(truths: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """Each line as words of 64 bits."""
    padding = np.zeros((len(truths), -truths.shape[1] % 64), bool)
    return np.packbits(np.hstack([truths, padding]), axis=1, bitorder="little").view("<u8")
