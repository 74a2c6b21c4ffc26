"""Regenerates a book: `python -m logik_server.solver.search logik`, which takes about 12 minutes.

At each position all guesses are ranked by the estimated cost of their parts. The best few are searched in
full, and the cheapest is kept. A cost is the number of rows needed, summed over the codes.
"""

import argparse
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from logik_protocol.notation import read_row
from logik_protocol.variants import VARIANTS, Rules
from logik_server.solver import book
from logik_server.solver.shortlist import rows_to_crack
from logik_server.solver.space import Numbers, space_of

_NO_BOUND = 10**9
_FEW_CODES = 48
_SHORTLIST = 400
_BLOCK = 255


class Tree(NamedTuple):
    """`guess` is `None` where at most two codes are left."""

    cost: int
    guess: int | None = None
    branches: tuple[tuple[int, "Tree"], ...] = ()


class Search:
    """For variants in which every row is a legal code. It keeps all hints in a table: 1 GiB for `logik`."""

    def __init__(self, rules: Rules, plan: book.Plan) -> None:
        self._space = space = space_of(rules)
        self._plan = plan
        self._rows = space.every(space.width)
        self._table = np.empty((space.size, space.size), np.uint8)
        for at in range(0, space.size, 1024):
            self._table[at : at + 1024] = space.score(self._rows[at : at + 1024], self._rows)
        self._cracked = space.cracked
        self._hints = np.unique(self._table[:: space.symbols + 1])
        self._estimate = rows_to_crack(np.arange(space.size + 1)).astype(np.float32)
        (self._opening,) = space.numbers(space.encode([read_row(plan.opening, rules)]))

    def run(self) -> tuple[int, book.Book]:
        tree = self._play(int(self._opening), np.arange(self._space.size), 1, _NO_BOUND)
        if tree is None:
            raise ValueError(f"These widths find no strategy within {self._plan.most_rows} rows.")
        lines = self._lines(tree, ())
        return tree.cost, {hints: self._space.decode(self._rows[guess]) for hints, guess in lines}

    def _solve(self, codes: Numbers, row: int, bound: int) -> Tree | None:
        """The cheapest tree found that starts at this row and costs less than `bound`."""
        spare_rows = self._plan.most_rows - row
        if spare_rows < min(len(codes) - 1, 1):
            return None
        if len(codes) <= 2:
            return Tree(_least(len(codes)))
        best = None
        for guess in self._promising(codes, row):
            if tree := self._play(guess, codes, row, best.cost if best else bound):
                best = tree
        return best

    def _play(self, guess: int, codes: Numbers, row: int, bound: int) -> Tree | None:
        hints = self._table[guess].take(codes)
        sizes = {hint: size for hint, size in enumerate(np.bincount(hints).tolist()) if size and hint != self._cracked}
        cost = len(codes) + sum(map(_least, sizes.values()))
        branches = []
        for hint in sorted(sizes, key=sizes.__getitem__, reverse=True):
            cost -= _least(sizes[hint])
            branch = cost + _least(sizes[hint]) < bound and self._solve(codes[hints == hint], row + 1, bound - cost)
            if not branch:
                return None
            cost += branch.cost
            branches.append((hint, branch))
        return Tree(cost, guess, tuple(branches))

    def _promising(self, codes: Numbers, row: int) -> list[int]:
        if len(codes) <= len(self._hints):
            among = np.sort(self._table[np.ix_(codes, codes)], axis=1)
            repeats = (among[:, 1:] == among[:, :-1]).sum(axis=1)
            # A code that tells all the others apart cannot be beaten, nor can one that leaves a single pair.
            if repeats.min() <= 1 and (repeats.min() == 0 or row + 1 < self._plan.most_rows):
                return [int(codes[repeats.argmin()])]

        guesses, parts = self._shortlist(codes) if len(codes) <= _FEW_CODES else self._all_parts(codes)
        costs = self._estimate[parts[:, :-1]].sum(axis=1) + parts.max(axis=1) * 1e-3
        width = (*self._plan.widths, *[1] * row)[row - 2]
        distinct: dict[bytes, int] = {}
        for at in np.argsort(costs, kind="stable"):
            # Guesses that differ only by a symmetry of the position have the same parts.
            distinct.setdefault(parts[at].tobytes(), int(guesses[at]))
            if len(distinct) == width:
                break
        return list(distinct.values())

    def _shortlist(self, codes: Numbers) -> tuple[Numbers, Numbers]:
        """With few codes the number of parts nearly decides, and it is far quicker to find than their sizes."""
        seen = np.bitwise_or.reduce(np.uint32(1) << self._table[codes], axis=0)
        counts = np.bitwise_count(seen) + ((seen >> self._cracked) & 1).astype(np.uint8)
        guesses = np.argsort(~counts, kind="stable")[:_SHORTLIST]
        return guesses, self._space.tally(self._table[np.ix_(codes, guesses)].T)[:, self._hints]

    def _all_parts(self, codes: Numbers) -> tuple[Numbers, Numbers]:
        parts = np.zeros((len(self._hints), self._space.size), np.uint16)
        for at in range(0, len(codes), _BLOCK):
            block = self._table[codes[at : at + _BLOCK]]
            for counts, hint in zip(parts, self._hints, strict=True):
                counts += (block == hint).view(np.uint8).sum(axis=0, dtype=np.uint8)
        return np.arange(self._space.size), parts.T

    def _lines(self, tree: Tree, hints: book.Hints) -> Iterator[tuple[book.Hints, int]]:
        if tree.guess is not None:
            yield hints, tree.guess
        for hint, branch in tree.branches:
            yield from self._lines(branch, (*hints, divmod(hint, self._space.width + 1)))


def _least(codes: int) -> int:
    """At best one code falls to the first row, and all the others to the second."""
    return 2 * codes - 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=book.PLANS)
    variant = parser.parse_args().variant
    cost, found = Search(VARIANTS[variant], book.PLANS[variant]).run()
    book.write(variant, found)
    print(f"{variant}: {cost:,} rows over all codes, {len(found):,} positions")


if __name__ == "__main__":
    main()
