"""Live search: as many guesses as a fixed budget allows, each tried on the codes that are left."""

import numpy as np

from logik_server.solver.space import Numbers, Rows, Space
from logik_server.solver.worth import Floats, rows_to_crack

_PAIRS = 4_000_000
_MOST_CODES = 2000
_MOST_GUESSES = 33_000


def sample(numbers: Numbers, size: int, random: np.random.Generator) -> Numbers:
    return numbers if len(numbers) <= size else random.choice(numbers, size, replace=False)


def shortlist(space: Space, possible: Numbers, random: np.random.Generator) -> tuple[Rows, Numbers]:
    """Guesses, the possible codes first, and the parts into which each splits those codes or a sample of them."""
    codes = space.rows(sample(possible, _MOST_CODES, random))
    wanted = min(_PAIRS // len(codes), _MOST_GUESSES)
    own = random.permutation(codes)[: wanted // 2]
    if space.size <= wanted:
        others = space.rows(random.permutation(space.size))
    else:
        # Blends of possible codes probe what is still unknown, and a few stray pegs break their ties.
        shape = wanted - len(own), space.width
        blends = codes[random.integers(len(codes), size=shape), np.arange(space.width)]
        strays = random.random(shape) < random.random((shape[0], 1))
        others = np.where(strays, random.integers(space.symbols, size=shape, dtype=np.int8), blends)
    guesses = np.vstack([own, others])
    return guesses, space.parts(guesses, codes)


def rows_needed(space: Space, parts: Numbers, codes: int) -> Floats:
    """For each guess, about how many more rows it leaves to be played, summed over that many codes."""
    uncracked = np.where(np.arange(space.hints) == space.cracked, 0, parts)
    needed: Floats = rows_to_crack(uncracked * (codes / uncracked.sum(axis=1).clip(1).max())).sum(axis=1)
    return needed


def best_guess(space: Space, possible: Numbers, random: np.random.Generator) -> Rows:
    guesses, parts = shortlist(space, possible, random)
    best: Rows = guesses[rows_needed(space, parts, len(possible)).argmin()]
    return best
