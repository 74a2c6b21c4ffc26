"""Live search for good guesses.

Where it is cheap, every guess is tried. Elsewhere they are bred from the possible codes. Each generation is tried on
more of the codes than the one before, so that little time goes on the poor guesses.
"""

import numpy as np

from logik_server.solver.space import Floats, Numbers, Rows, Space

_MOST_PAIRS = 4_000_000
_MOST_GUESSES = 33_000
_CODES_BY_GENERATION = 250, 500, 1000, 2000, 4000
_PAIRS_A_GENERATION = 150_000
_LARGEST_GENERATION = 1500
_FOUNDERS = 1000
_PARENTS = 60
_FINALISTS = 8


def shortlist(space: Space, codes: Rows, count: int, random: np.random.Generator) -> Rows:
    """The best few possible codes and the best few probes, the best first. `codes` may be a sample of `count`."""
    if space.size <= min(_MOST_PAIRS // count, _MOST_GUESSES):
        guesses, parts = _ranked(space, space.every(space.width)[random.permutation(space.size)], codes, count)
    else:
        guesses, parts = _bred(space, codes, count, random)
    places = []
    for pool in np.flatnonzero(parts[:, space.cracked]), np.flatnonzero(parts[:, space.cracked] == 0):
        # Guesses that differ only by a symmetry of the position have the same parts.
        distinct = {parts[place].tobytes(): place for place in reversed(pool[: 20 * _FINALISTS])}
        places += sorted(distinct.values())[:_FINALISTS]
    return guesses[sorted(places)]


def rows_to_crack(sizes: Numbers | Floats) -> Floats:
    """About how many rows it takes, summed over the codes, to crack a part of each size.

    A few codes can nearly always be told apart by one of them. Beyond that, a row divides them by about ten.
    """
    large = sizes * (2 + np.log(np.maximum(sizes, 8) / 8) / np.log(10.5))
    return np.where(sizes > 8, large, np.maximum(2.0 * sizes - 1, 0))


def _bred(space: Space, codes: Rows, count: int, random: np.random.Generator) -> tuple[Rows, Numbers]:
    codes = random.choice(codes, min(len(codes), _CODES_BY_GENERATION[-1]), replace=False)
    guesses, parts = _ranked(space, codes[:_FOUNDERS], codes[: _CODES_BY_GENERATION[0]], count)
    for most in _CODES_BY_GENERATION:
        size = min(_PAIRS_A_GENERATION // min(count, most), _LARGEST_GENERATION)
        children = _altered(space, random.choice(guesses[:_PARENTS], size), random)
        survivors = max(size // 4, 10)
        guesses = np.vstack([children, guesses[:survivors], guesses[parts[:, space.cracked] > 0][:survivors]])
        _numbers, firsts = np.unique(space.numbers(guesses), return_index=True)
        guesses, parts = _ranked(space, guesses[np.sort(firsts)], codes[:most], count)
        if parts[:_FINALISTS].max() == 1:  # Each of them tells all the codes apart.
            break
    return guesses, parts


def _altered(space: Space, rows: Rows, random: np.random.Generator) -> Rows:
    """Every other row has a peg changed, and the rest have two swapped."""
    changed, swapped = np.arange(0, len(rows), 2), np.arange(1, len(rows), 2)
    rows[changed, random.integers(space.width, size=len(changed))] = random.integers(space.symbols, size=len(changed))
    slots = random.integers(space.width, size=(2, len(swapped)))
    rows[swapped, slots] = rows[swapped, slots[::-1]]
    return rows


def _ranked(space: Space, guesses: Rows, codes: Rows, count: int) -> tuple[Rows, Numbers]:
    """The guesses and their parts, by the rows that each leaves to be played. A possible code wins a tie."""
    parts = space.parts(guesses, codes)
    needed = rows_to_crack(np.arange(len(codes) + 1) * (count / len(codes)))
    order = np.lexsort((-parts[:, space.cracked], needed.take(parts[:, : space.cracked]).sum(axis=1)))
    return guesses[order], parts[order]
