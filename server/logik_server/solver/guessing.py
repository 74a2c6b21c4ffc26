"""How each level of bot chooses a guess. The same seed and rows always give the same one."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np

from logik_protocol.concepts import Level
from logik_protocol.hints import score
from logik_protocol.messages.state import Row
from logik_protocol.pegs import Pegs
from logik_protocol.variants import Rules
from logik_server.solver.book import book_for
from logik_server.solver.possible import Possible
from logik_server.solver.shortlist import shortlist
from logik_server.solver.space import Space, space_of

_RECALL: dict[str, float] = dict(zip(Level, (0.2, 0.46, 0.61, 0.725, 0.82, 0.92, 1), strict=False))
"""The chance that a hint is still heeded one row later. The last level has none, since it does more than heed."""


def choose_guess(level: str, rules: Rules, rows: Sequence[Row], seed: str, rival: Sequence[Row] | None = None) -> Pegs:
    """`seed` is a secret of the match and round. In a duel, `rival` has the rows of the other board."""
    space = space_of(rules)
    random = np.random.default_rng([*seed.encode(), len(rows)])
    if level != Level.HARD:
        return _from_memory(space, rows, _RECALL[level], random)
    may_probe = not _must_crack(rules, rows, rival)
    if may_probe and (guess := _from_book(rules, rows, seed)):
        return guess
    possible = Possible(space, rows)
    if may_probe and len(possible) > 2:
        return space.decode(shortlist(space, possible.codes, len(possible), random)[0])
    return space.decode(possible.draw(1, random)[0])


def par(rules: Rules, code: Pegs, seed: str) -> int:
    """The rows that the hard bot needs, or one more than the board has."""
    rows: list[Row] = []
    while len(rows) < rules.rows and (guess := choose_guess(Level.HARD, rules, rows, seed)) != code:
        rows.append(Row(guess, *score(code, guess)))
    return len(rows) + 1


def _must_crack(rules: Rules, rows: Sequence[Row], rival: Sequence[Row] | None) -> bool:
    return len(rows) == rules.rows - 1 or (rival is not None and len(Possible(space_of(rules), rival)) == 1)


def _from_memory(space: Space, rows: Sequence[Row], recall: float, random: np.random.Generator) -> Pegs:
    """Any new guess that fits the hints which it heeds. The older a hint is, the more often it is overlooked."""
    heeded = [row for age, row in enumerate(reversed(rows)) if random.random() < recall**age]
    drawn = Possible(space, heeded).draw(len(rows) + 1, random)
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
