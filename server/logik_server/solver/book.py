"""Strategies worked out in advance by `search`.

A book has a line for each position with three or more codes left: its hints so far, each as blacks and
whites, then the guess to play. With one or two codes left, any of them is the best guess.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from logik_protocol.notation import read_row, write_keys
from logik_protocol.pegs import Pegs
from logik_protocol.variants import VARIANTS, Rules

Hints = tuple[tuple[int, int], ...]
Book = dict[Hints, Pegs]


class Plan(NamedTuple):
    """How a book is searched for. `widths` is how many guesses are tried at rows 2, 3 and so on."""

    opening: str
    most_rows: int
    widths: tuple[int, ...]


PLANS = {
    "logik": Plan("11234", 7, (16, 16, 5, 3)),
    "mastermind": Plan("1123", 5, (30, 30, 10)),
}


def book_for(rules: Rules) -> Book:
    """The book for these rules if it is sure to finish within their rows, or else an empty one."""
    for variant, plan in PLANS.items():
        if replace(VARIANTS[variant], rows=rules.rows) == rules and rules.rows >= plan.most_rows:
            return _read(variant)
    return {}


def write(variant: str, book: Book) -> None:
    lines = (
        " ".join([*(f"{black}{white}" for black, white in hints), write_keys(book[hints])]) for hints in sorted(book)
    )
    _path(variant).write_text("".join(f"{line}\n" for line in lines))


@cache
def _read(variant: str) -> Book:
    lines = map(str.split, _path(variant).read_text().splitlines())
    rules = VARIANTS[variant]
    return {tuple((int(hint[0]), int(hint[1])) for hint in hints): read_row(keys, rules) for *hints, keys in lines}


def _path(variant: str) -> Path:
    return Path(__file__).parent / "books" / f"{variant}.txt"
