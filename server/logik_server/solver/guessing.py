"""How each level of bot chooses a guess. The same seed and rows always give the same one."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np

from logik_protocol.messages.state import Row
from logik_protocol.pegs import Pegs
from logik_protocol.variants import Rules
from logik_server.solver.book import book_for
from logik_server.solver.shortlist import shortlist
from logik_server.solver.space import Space, space_of
from logik_server.solver.worth import rows_to_crack

_EASY_RECALL = 0.2


def choose_guess(level: str, rules: Rules, rows: Sequence[Row], seed: str) -> Pegs:
    """`seed` is a secret of the match and round."""
    if level == "hard" and (guess := _from_book(rules, rows, seed)):
        return guess
    space = space_of(rules)
    random = np.random.default_rng([*seed.encode(), len(rows)])
    if level == "easy":
        return _absent_minded(space, rows, random)
    possible = space.possible(rows)
    if level == "medium" or len(possible) <= 2 or len(rows) == rules.rows - 1:
        return space.decode(space.rows(random.choice(possible, 1))[0])

    guesses, parts = shortlist(space, possible, random)
    parts[:, space.cracked] = 0
    costs = rows_to_crack(parts * (len(possible) / parts.sum(axis=1).max())).sum(axis=1)
    return space.decode(guesses[costs.argmin()])


def _absent_minded(space: Space, rows: Sequence[Row], random: np.random.Generator) -> Pegs:
    """Heeds the last hint and the best one, overlooks most of the others, and never repeats a guess."""
    best = sorted(rows, key=lambda row: (row.black + row.white, row.black))[-1:]
    heeded = [row for row in rows if row in best or row is rows[-1] or random.random() < _EASY_RECALL]
    possible = space.possible(heeded)
    drawn = space.rows(random.choice(possible, min(len(rows) + 1, len(possible)), replace=False))
    played = {row.guess for row in rows}
    return next(guess for guess in map(space.decode, drawn) if guess not in played)


def _from_book(rules: Rules, rows: Sequence[Row], seed: str) -> Pegs | None:
    """Hints survive relabelling colours and slots, so the book's lines hold under this match's own labels."""
    book = book_for(rules)
    hints = tuple((row.black, row.white) for row in rows)
    if hints not in book:
        return None
    colours, slots = _labels(seed, rules.colours, rules.pegs)

    def relabelled(row: Pegs) -> Pegs:
        return tuple(colours[row[slot]] for slot in slots)

    # After an upgrade in mid-match, the earlier rows may have come from another book.
    on_its_line = all(row.guess == relabelled(book[hints[:at]]) for at, row in enumerate(rows))
    return relabelled(book[hints]) if on_its_line else None


@lru_cache(maxsize=64)
def _labels(seed: str, colours: int, pegs: int) -> tuple[dict[int | None, int], list[int]]:
    random = Random(seed)
    return dict(enumerate(random.sample(range(colours), colours))), random.sample(range(pegs), pegs)
