"""The codes of a variant as arrays, and hints in bulk.

A row is an array of symbols. Where an empty slot is a peg it is the last symbol; elsewhere it is -1, which
matches nothing. A hint's number is `black * (width + 1) + white`.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from logik_protocol.pegs import Pegs, code_pegs
from logik_protocol.variants import Rules

Rows = NDArray[np.int8]
Counts = NDArray[np.uint8]
Numbers = NDArray[np.integer]
Floats = NDArray[np.floating]

_PAIRS_AT_ONCE = 2**18


class Space:
    def __init__(self, rules: Rules) -> None:
        self._pegs = code_pegs(rules)
        self.width = rules.pegs
        self.repeats = rules.repeats
        self.symbols = len(self._pegs)
        self.size = self.symbols**self.width
        self.hints = (self.width + 1) ** 2
        self.cracked = self.width * (self.width + 1)

    def encode(self, rows: Sequence[Pegs]) -> Rows:
        symbols = [[self._pegs.index(peg) if peg in self._pegs else -1 for peg in row] for row in rows]
        return np.array(symbols, np.int8).reshape(-1, self.width)

    def decode(self, row: Rows) -> Pegs:
        return tuple(self._pegs[symbol] if symbol >= 0 else None for symbol in row.tolist())

    def every(self, width: int) -> Rows:
        """All the rows of this many slots, in order."""
        return np.indices((self.symbols,) * width, np.int8).reshape(width, -1).T

    def numbers(self, rows: Rows) -> Numbers:
        """Each row's place among all rows."""
        return rows @ self.symbols ** np.arange(self.width)[::-1]

    def bags(self, rows: Rows) -> Counts:
        """For each symbol, how often each row has it."""
        return _count(rows.T.copy()[:, None] == np.arange(self.symbols, dtype=np.int8)[:, None])

    def score(self, guesses: Rows, codes: Rows) -> Counts:
        """The hint for each guess against each code."""
        if len(guesses) > len(codes):  # A hint is the same both ways, and numpy is quickest along a long last axis.
            return self.score(codes, guesses).T
        hints: Counts = blacks(guesses, codes) * self.width + shared(guesses, self.bags(codes))
        return hints

    def parts(self, guesses: Rows, codes: Rows) -> Numbers:
        """For each guess, how many of the codes give each hint."""
        step = max(_PAIRS_AT_ONCE // (len(codes) + self.hints), 1)
        batches = (guesses[at : at + step] for at in range(0, len(guesses), step))
        return np.vstack([self.tally(self.score(batch, codes)) for batch in batches])

    def tally(self, hints: Counts) -> Numbers:
        """Count the hints in each row of a table."""
        cells = hints + np.arange(len(hints), dtype=np.int32)[:, None] * self.hints
        return np.bincount(cells.ravel("K"), minlength=len(hints) * self.hints).reshape(-1, self.hints)


def blacks(guesses: Rows, codes: Rows) -> Counts:
    """For each guess against each code."""
    return _count(guesses.T[:, :, None] == codes.T.copy()[:, None])


def shared(guesses: Rows, bags: Counts) -> Counts:
    """Blacks and whites together. The nth peg of a colour in a guess earns one from a bag that has n or more."""
    slots = guesses.T
    nth = _count((slots[:, None] == slots) & ~np.tri(len(slots), k=-1, dtype=bool)[:, :, None])
    nth[slots < 0] = len(slots) + 1
    return _count(bags.take(slots, axis=0) >= nth[:, :, None])


@cache
def space_of(rules: Rules) -> Space:
    """Boards that differ only in their rows share one."""
    return space_of(replace(rules, rows=0)) if rules.rows else Space(rules)


def _count(truths: NDArray[np.bool_]) -> Counts:
    counts: Counts = truths.view(np.uint8).sum(axis=0, dtype=np.uint8)
    return counts
