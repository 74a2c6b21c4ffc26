"""How soon a board will be cracked by somebody who guesses well.

A strategy is a tree: a guess splits the codes that are left into parts, one for each hint, and each part gets a guess
of its own. An outlook sums up that tree, with a line of four chances for each row to come:

- `sure`: the row is reached with one code left.
- `unsure`: it is reached with more.
- `planned`: it is reached with more, and the strategy's guess cracks it.
- `forced`: it is reached with more, and a guess among those codes would crack it. That is the guess to make when no
  later row counts.

The tree is followed to its ends for up to `_FEW_CODES` codes. With more, only the next guess is searched for, and each
part is estimated from its size: it is taken to split as that variant's opening does, but more evenly.
"""

from functools import cache, lru_cache

import numpy as np

from logik_protocol.messages.state import Row
from logik_protocol.variants import Rules
from logik_server.solver.possible import Possible, possible_after
from logik_server.solver.shortlist import shortlist
from logik_server.solver.space import Floats, Numbers, Rows, Space, space_of

Outlook = Floats

_DEPTH = 16  # more rows than any variant takes
_CRACKING_NOW = np.array([[1.0, 0, 0, 0]] + [[0, 0, 0, 0]] * (_DEPTH - 1))
_FEW_CODES = 30
_SIZES = np.array([0, *sorted({round(1.025**steps) for steps in range(750)})])
"""The sizes that have an estimate: each one from 0 to 40, and then in steps of 2.5%."""

# A part is harder than its size says, because its codes are so alike, and later guesses split more evenly than an
# opening. These two were fitted to the rows that the hard bot takes in all the variants.
_HARDNESS = 1.18
_EVENING_POWER = 0.55


@lru_cache(maxsize=1024)
def shortlist_after(space: Space, rows: tuple[Row, ...]) -> Rows:
    """One search serves the chances, the luck of the row before, and the judging of the next."""
    possible = possible_after(space, rows)
    if len(possible) <= 2:
        return possible.codes
    return shortlist(space, possible.codes, len(possible), np.random.default_rng(0))


@lru_cache(maxsize=1024)
def outlook_of(rules: Rules, rows: tuple[Row, ...]) -> Outlook:
    """Of a board that is not cracked."""
    space = space_of(rules)
    possible = possible_after(space, rows)
    if len(possible) <= _FEW_CODES:
        return _searched(space, possible.codes)
    guess = shortlist_after(space, rows)[0]
    outlook = outlook_with(possible, guess, space.parts(guess[None], possible.codes)[0])
    outlook[0, 3] = 1 / len(possible)
    return outlook


def outlook_with(possible: Possible, guess: Rows, parts: Numbers) -> Outlook:
    """If a guess with these parts is played next, whatever the other board does."""
    space = possible.space
    if len(possible) <= _FEW_CODES:
        later = _followed(space, possible.codes, guess)
    else:
        shares = parts[: space.cracked] / parts.sum()
        later = np.einsum("p,prc->rc", shares, _by_size(space)[_places(shares * len(possible), len(possible))])
    cracks = possible.holds(guess) / len(possible)
    return _one_row_before(later, planned=cracks, forced=cracks)


def outlook_given(rules: Rules, rows: tuple[Row, ...], next_row: Row) -> Outlook:
    """If the next row is known to be this one."""
    if next_row.black == rules.pegs:
        return _CRACKING_NOW
    return _one_row_before(outlook_of(rules, (*rows, next_row)), planned=0, forced=0)


def good_guess(space: Space, codes: Rows) -> Rows:
    """No search can beat a code that tells all the others apart, or all but one pair."""
    hints = np.count_nonzero(space.parts(codes, codes), axis=1)
    if hints.max() >= len(codes) - 1:
        return np.asarray(codes[hints.argmax()])
    return np.asarray(shortlist(space, codes, len(codes), np.random.default_rng(0))[0])


def _searched(space: Space, codes: Rows) -> Outlook:
    if len(codes) <= 2:
        return np.array(_by_size(space)[len(codes)])
    guess = good_guess(space, codes)
    is_possible = (codes == guess).all(axis=1).any()
    return _one_row_before(_followed(space, codes, guess), planned=is_possible / len(codes), forced=1 / len(codes))


def _followed(space: Space, codes: Rows, guess: Rows) -> Outlook:
    """The rows after this guess."""
    (hints,) = space.score(guess[None], codes)
    later = np.zeros((_DEPTH, 4))
    for hint in set(hints.tolist()) - {space.cracked}:
        part = codes[hints == hint]
        later += len(part) / len(codes) * _searched(space, part)
    return later


@cache
def _by_size(space: Space) -> Floats:
    """The estimated outlook for each of `_SIZES`. It is exact for one or two codes."""
    (opening,) = space.parts(shortlist_after(space, ())[:1], possible_after(space, ()).codes)
    weights = np.sort(opening[opening > 0])[::-1] ** _EVENING_POWER
    sizes = _SIZES[2 : _SIZES.searchsorted(space.size) + 1, None]
    # Rounding the running total gives whole parts, and spreads a few codes evenly, as a chosen guess does.
    parts = np.diff(np.rint((sizes - 1) * weights.cumsum() / weights.sum()), prepend=0)
    places = _places(parts, sizes - 1)
    table = np.zeros((len(sizes) + 2, _DEPTH, 4))
    table[1] = _CRACKING_NOW
    table[2:, 0, 1] = 1
    table[2:, 0, 2:] = 1 / sizes
    for row in range(1, _DEPTH):
        table[2:, row] = np.einsum("sp,spc->sc", parts / sizes, table[:, row - 1].take(places, axis=0))
    return table


def _places(parts: Floats, most: Numbers | int) -> Numbers:
    """Among `_SIZES`, of the sizes that these parts are as hard as."""
    places: Numbers = _SIZES.searchsorted(np.minimum(np.rint(parts * _HARDNESS), most))
    return places


def _one_row_before(later: Outlook, *, planned: float, forced: float) -> Outlook:
    return np.concatenate([[[0, 1, planned, forced]], later[:-1]])
