"""The hint that a guess earns."""

from collections.abc import Sequence
from functools import cache
from operator import eq
from typing import NamedTuple


class Hint(NamedTuple):
    black: int
    white: int


_shared_hint = cache(Hint)  # There are few, and finding one is quicker than making it.


def score(code: Sequence[int | None], guess: Sequence[int | None]) -> Hint:
    """Count pegs in the right slot (black), then right colours among the pegs left over (white).

    An empty slot needs no case of its own: it can match only where codes may hold one.
    """
    unmatched = list(code)
    for peg in guess:
        if peg in unmatched:
            unmatched.remove(peg)
    black = sum(map(eq, code, guess))
    return _shared_hint(black, len(code) - len(unmatched) - black)
