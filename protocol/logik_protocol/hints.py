"""The hint that a guess earns."""

from collections.abc import Sequence
from typing import NamedTuple


class Hint(NamedTuple):
    black: int
    white: int


def score(code: Sequence[int | None], guess: Sequence[int | None]) -> Hint:
    """Count pegs in the right slot (black), then right colours among the pegs left over (white).

    An empty slot needs no case of its own: it can match only where codes may hold one.
    """
    unmatched = list(code)
    black = 0
    for slot, peg in enumerate(guess):
        if peg == code[slot]:
            black += 1
        if peg in unmatched:
            unmatched.remove(peg)
    return Hint(black, len(code) - len(unmatched) - black)
