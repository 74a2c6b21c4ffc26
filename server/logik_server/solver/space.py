"""All the codes of a variant as arrays, and hints in bulk.

A row is an array of symbols. Where an empty slot is a peg it is the last symbol; elsewhere it is -1, which
matches nothing.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from logik_protocol.messages.state import Row
from logik_protocol.pegs import Pegs, code_pegs
from logik_protocol.variants import Rules

Rows = NDArray[np.int8]
Numbers = NDArray[np.integer]

_PAIRS_AT_ONCE = 2**18
_ROWS_IN_A_WORD = 21  # at three bits for each count of blacks


class Space:
    """A code's number is its symbols read as digits. A hint's is `black * (width + 1) + white`.

    Codes are never listed, since there may be ten million. They are a grid of left halves by right halves:
    the blacks of a code are the sum of its halves', and its other pegs depend only on its bag of colours.
    """

    def __init__(self, rules: Rules) -> None:
        self._pegs = code_pegs(rules)
        self.width = rules.pegs
        self.symbols = len(self._pegs)
        self.size = self.symbols**self.width
        self.hints = (self.width + 1) ** 2
        self.cracked = self.width * (self.width + 1)
        self._cut = self.width // 2
        self._left = self._every(self._cut)
        self._right = self._every(self.width - self._cut)
        left_bags, self._left_bag = np.unique(self._bags(self._left), axis=0, return_inverse=True)
        right_bags, self._right_bag = np.unique(self._bags(self._right), axis=0, return_inverse=True)
        pairs = (left_bags[:, None] + right_bags).reshape(-1, self.symbols)
        _, first, bag_of = np.unique(pairs @ 8 ** np.arange(self.symbols), return_index=True, return_inverse=True)
        self._all_bags = pairs[first]
        self._bag_of = bag_of.reshape(len(left_bags), -1)
        self._legal = self._all_bags.max(axis=1) <= rules.repeats

    def encode(self, rows: Sequence[Pegs]) -> Rows:
        symbols = [[self._pegs.index(peg) if peg in self._pegs else -1 for peg in row] for row in rows]
        return np.array(symbols, np.int8).reshape(-1, self.width)

    def decode(self, row: Rows) -> Pegs:
        return tuple(self._pegs[symbol] if symbol >= 0 else None for symbol in row.tolist())

    def rows(self, numbers: Numbers) -> Rows:
        left, right = np.divmod(numbers, len(self._right))
        return np.hstack([self._left[left], self._right[right]])

    def holds(self, numbers: Numbers, row: Rows) -> bool:
        return bool(row.min() >= 0 and np.ravel_multi_index(tuple(row), (self.symbols,) * self.width) in numbers)

    def possible(self, rows: Sequence[Row]) -> Numbers:
        """The numbers of the legal codes that would have earned all these hints."""
        guesses = self.encode([row.guess for row in rows])
        blacks = np.array([row.black for row in rows], np.int64)
        earned = np.minimum(self._all_bags[:, None], self._bags(guesses)).sum(axis=2)
        fitting = (self._legal & (earned == [row.black + row.white for row in rows]).all(axis=1))[self._bag_of]

        words = []
        for at in range(0, len(rows), _ROWS_IN_A_WORD):
            some = guesses[at : at + _ROWS_IN_A_WORD]
            places = 8 ** np.arange(len(some), dtype=np.int64)
            left = (self._left[:, None] == some[:, : self._cut]).sum(axis=2) @ places
            right = (self._right[:, None] == some[:, self._cut :]).sum(axis=2) @ places
            words.append((blacks[at : at + _ROWS_IN_A_WORD] @ places - left, right))

        found = []
        step = max(_PAIRS_AT_ONCE // len(self._right), 1)
        for at in range(0, len(self._left), step):
            fits = fitting[self._left_bag[at : at + step]].take(self._right_bag, axis=1)
            for missing, right in words:
                fits &= missing[at : at + step, None] == right
            found.append(np.flatnonzero(fits).astype(np.int32) + at * len(self._right))
        return np.concatenate(found)

    def score(self, guesses: Rows, codes: Rows) -> NDArray[np.uint8]:
        """The hint for each guess against each code."""
        scored: NDArray[np.uint8] = (self._features(guesses, self.width) @ self._features(codes, 1).T).astype(np.uint8)
        return scored

    def parts(self, guesses: Rows, codes: Rows) -> Numbers:
        """For each guess, how many of the codes give each hint."""
        left, right = self._features(guesses, self.width), self._features(codes, 1).T
        step = max(_PAIRS_AT_ONCE // len(codes), 1)
        return np.vstack([self.tally(left[at : at + step] @ right) for at in range(0, len(guesses), step)])

    def tally(self, hints: NDArray[np.number]) -> Numbers:
        """Count the hints in each row of a table."""
        cells = hints.astype(np.intp) + np.arange(len(hints))[:, None] * self.hints
        return np.bincount(cells.ravel(), minlength=len(hints) * self.hints).reshape(-1, self.hints)

    def _features(self, rows: Rows, black_weight: int) -> NDArray[np.float32]:
        """Vectors whose dot product is a hint: blacks count equal slots, and min(a, b) counts the k below both."""
        slots = rows[:, :, None] == np.arange(self.symbols)
        levels = slots.sum(axis=1, dtype=np.int8)[:, :, None] > np.arange(self.width)
        features = np.hstack([slots.reshape(len(rows), -1), levels.reshape(len(rows), -1)]).astype(np.float32)
        features[:, : self.width * self.symbols] *= black_weight
        return features

    def _every(self, width: int) -> Rows:
        return np.indices((self.symbols,) * width, np.int8).reshape(width, -1).T

    def _bags(self, rows: Rows) -> Rows:
        bags: Rows = (rows[:, :, None] == np.arange(self.symbols)).sum(axis=1, dtype=np.int8)
        return bags


def space_of(rules: Rules) -> Space:
    return _space(replace(rules, rows=0))


_space = cache(Space)
