from random import Random

import pytest
from msgspec.structs import replace

from logik_protocol import VARIANTS, Row, check_guess, random_code, score
from logik_server.solver import book
from logik_server.solver.guessing import choose_guess
from logik_server.solver.search import Search

LOGIK = VARIANTS["logik"]


def test_the_search_regenerates_the_shipped_book():
    rules = VARIANTS["mastermind"]
    assert Search(rules, book.PLANS["mastermind"]).run() == (5626, book.book_for(rules))


@pytest.mark.parametrize("rules", [*VARIANTS.values(), replace(LOGIK, rows=3)], ids=[*VARIANTS, "three rows"])
@pytest.mark.parametrize("level", ["1", "4", "7", "8"])
def test_guesses_are_legal_new_and_repeatable(rules, level):
    code, rows = random_code(rules, Random(2)), []
    while len(rows) < rules.rows and not (rows and rows[-1].guess == code):
        guess = choose_guess(level, rules, rows, "seed")
        check_guess(rules, guess, len(rows) + 1)
        assert guess not in [row.guess for row in rows]
        if level == "7" or (level == "8" and len(rows) == rules.rows - 1):
            assert all(score(guess, row.guess) == (row.black, row.white) for row in rows)
        rows.append(Row(guess, *score(code, guess)))
    assert choose_guess(level, rules, rows[:-1], "seed") == rows[-1].guess


def test_hard_leaves_the_book_if_the_rows_are_not_its_own():
    first = (7, 7, 7, 7, 7)
    assert 7 not in choose_guess("8", LOGIK, [Row(first, 0, 0)], "seed")


@pytest.mark.parametrize("variant", ["mastermind", "master-easy"], ids=["from a book", "by search"])
def test_hard_never_probes_against_a_rival_with_one_code_left(variant):
    rules, random, probes = VARIANTS[variant], Random(0), 0
    sure = [Row((0, 1, 2, 3), 3, 0), Row((0, 1, 2, 4), 3, 0), Row((5, 5, 5, 5), 1, 0), Row((0, 1, 2, 2), 3, 0)]
    for _ in range(30):
        code, rows = random_code(rules, random), []
        while (guess := choose_guess("8", rules, rows, "seed", rival=[])) != code:
            probes += any(score(guess, row.guess) != (row.black, row.white) for row in rows)
            pressed = choose_guess("8", rules, rows, "seed", rival=sure)
            assert all(score(pressed, row.guess) == (row.black, row.white) for row in rows)
            rows.append(Row(guess, *score(code, guess)))
    assert probes
