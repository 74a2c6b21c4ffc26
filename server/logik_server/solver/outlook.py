"""How soon a board will be cracked by somebody who guesses well.

A strategy is a tree: a guess splits the codes that are left into parts, one for each hint, and each part gets a guess
of its own. An outlook sums up that tree, with a line of four chances for each row to come:

- `sure`: the row is reached with one code left.
- `unsure`: it is reached with more.
- `planned`: it is reached with more, and the strategy's guess cracks it.
- `forced`: it is reached with more, and a guess among those codes would crack it. That is the guess to make when no
  later row counts.

The tree is followed to its ends for up to `_FEW_CODES` codes. With more, only the next guess is searched for, and each
part is estimated from its size: it is taken to split as that variant's positions of such a size usually do.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from logik_protocol.messages.state import Row
from logik_protocol.variants import Rules
from logik_server.solver.shortlist import best_guess, sample
from logik_server.solver.space import Numbers, Rows, Space, space_of
from logik_server.solver.worth import Floats

Outlook = NDArray[np.float64]

MOST_CODES = 33_000
"""With more codes than this, a guess's parts are measured on a sample."""

_DEPTH = 16  # more rows than any variant takes
_FEW_CODES = 30
_MIDDLE_GAME_CODES = 500
_MIDDLE_GAMES = 4

# A part is harder than its size says, a small one most of all, because its codes are so alike.
# These two were fitted to the rows that the hard bot takes in five variants.
_HARDNESS = 1.3
_EVENING_POWER = 0.75


@lru_cache(maxsize=1024)
def outlook_of(rules: Rules, rows: tuple[Row, ...]) -> Outlook:
    """Of a board that is not cracked."""
    space = space_of(rules)
    return _searched(space, space.possible(rows))


def outlooks_with(space: Space, possible: Numbers, guesses: Rows) -> list[Outlook]:
    """For each guess, if it is played next, whatever the other board does."""
    codes = sample(possible, MOST_CODES, np.random.default_rng(0))
    outlooks = []
    for guess, hints in zip(guesses, space.score(guesses, space.rows(codes)), strict=True):
        cracks = space.holds(possible, guess) / len(possible)
        later = _nothing()
        for hint in set(hints.tolist()) - {space.cracked}:
            part = codes[hints == hint]
            share = len(part) / len(codes)
            if len(possible) <= _FEW_CODES:
                later += share * _searched(space, part)
            else:
                later += share * _estimated(space, round(share * len(possible)))
        outlooks.append(_one_row_before(later, planned=cracks, forced=cracks))
    return outlooks


def outlook_given(rules: Rules, rows: tuple[Row, ...], next_row: Row) -> Outlook:
    """If the next row is known to be this one."""
    if next_row.black == rules.pegs:
        return _cracking_now()
    return _one_row_before(outlook_of(rules, (*rows, next_row)), planned=0, forced=0)


def _searched(space: Space, possible: Numbers) -> Outlook:
    if len(possible) <= 2:
        return _estimated(space, len(possible))
    (outlook,) = outlooks_with(space, possible, good_guess(space, possible)[None])
    outlook[0, 3] = 1 / len(possible)
    return outlook


def good_guess(space: Space, possible: Numbers) -> Rows:
    if len(possible) <= _FEW_CODES:
        # No search can beat a code that tells all the others apart.
        codes = space.rows(possible)
        perfect = codes[space.parts(codes, codes).max(axis=1) == 1]
        if len(perfect):
            first: Rows = perfect[0]
            return first
    return best_guess(space, possible, np.random.default_rng(0))


def _estimated(space: Space, size: int) -> Outlook:
    """Exact for one or two codes. Sizes are rounded to two digits, so that few have to be worked out."""
    return _of_size(space, int(float(f"{size:.2g}")))


@cache
def _of_size(space: Space, size: int) -> Outlook:
    if size == 1:
        return _cracking_now()
    parts = _deal(size - 1, _usual_shares(space, size)) if size > 2 else [1]
    later = _nothing()
    for part in parts:
        later += part / size * _estimated(space, min(round(part * _HARDNESS), size - 1))
    return _one_row_before(later, planned=1 / size, forced=1 / size)


def _deal(codes: int, shares: Floats) -> list[int]:
    """Whole parts as near to these shares as can be. A few codes come out evenly spread, as a chosen guess does it."""
    exact = codes * shares
    parts = exact.astype(int)
    parts[np.argsort(parts - exact, kind="stable")[: codes - parts.sum()]] += 1
    return [part for part in parts.tolist() if part]


def _usual_shares(space: Space, size: int) -> Floats:
    """Largest first. An opening splits unevenly, and each later guess more like one in the middle of a game."""
    opening, middle = _measured_shares(space)
    earliness = np.interp(np.log(size), np.log([_FEW_CODES, space.size]), [0, 1])
    weights = (earliness * opening + (1 - earliness) * middle) ** _EVENING_POWER
    shares: Floats = weights / weights.sum()
    return shares


@cache
def _measured_shares(space: Space) -> tuple[Floats, Floats]:
    """Of a good opening, and the mean of good guesses in the middles of a few seeded games."""
    random = np.random.default_rng(0)

    def shares(possible: Numbers) -> Floats:
        codes = space.rows(sample(possible, MOST_CODES, random))
        parts = space.parts(best_guess(space, possible, random)[None], codes)[0]
        largest_first: Floats = np.sort(parts)[::-1] / len(codes)
        return largest_first

    middles = [shares(_middle_game(space, random)) for _game in range(_MIDDLE_GAMES)]
    return shares(space.possible([])), np.mean(middles, axis=0)


def _middle_game(space: Space, random: np.random.Generator) -> Numbers:
    """Possible codes are played, and each earns its likeliest hint, until few enough are left."""
    rows: list[Row] = []
    while len(possible := space.possible(rows)) > _MIDDLE_GAME_CODES:
        guess = space.rows(random.choice(possible, 1))
        hint = space.parts(guess, space.rows(sample(possible, _MIDDLE_GAME_CODES, random))).argmax()
        rows.append(Row(space.decode(guess[0]), *divmod(int(hint), space.width + 1)))
    return possible


def _one_row_before(later: Outlook, *, planned: float, forced: float) -> Outlook:
    return np.vstack([[0, 1, planned, forced], later[:-1]])


def _cracking_now() -> Outlook:
    outlook = _nothing()
    outlook[0, 0] = 1
    return outlook


def _nothing() -> Outlook:
    return np.zeros((_DEPTH, 4))
