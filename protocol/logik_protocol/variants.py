"""The boards that can be played. A variant is a row of data."""

from typing import Literal

from msgspec import Struct


class Rules(Struct, frozen=True, gc=False):
    """A variant's board.

    `repeats` is how often one colour may appear in a code. `empty` says where a slot may stay empty:
    `never`, in `guesses` only (earning nothing), or anywhere as one more `peg`.
    """

    pegs: int
    colours: int
    rows: int
    repeats: int
    empty: Literal["never", "guesses", "peg"]


VARIANTS = {
    "logik": Rules(5, 8, 10, 5, "never"),
    "mastermind": Rules(4, 6, 10, 4, "never"),
    "mastermind-advanced": Rules(4, 6, 10, 4, "peg"),
    "codebreaker-easy": Rules(3, 5, 10, 1, "guesses"),
    "codebreaker-intermediate": Rules(4, 6, 8, 1, "guesses"),
    "codebreaker-hard": Rules(5, 7, 15, 2, "guesses"),
    "codebreaker-extreme": Rules(6, 7, 20, 3, "guesses"),
    "master-easy": Rules(4, 6, 10, 1, "guesses"),
    "master-intermediate": Rules(5, 8, 10, 1, "guesses"),
    "master-hard": Rules(6, 9, 20, 2, "guesses"),
    "master-extreme": Rules(7, 10, 30, 3, "guesses"),
}
