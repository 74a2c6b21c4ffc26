from math import log2

import pytest
from msgspec.structs import replace

from logik_protocol import VARIANTS, Row
from logik_server.solver.analysis import analyse_row

MASTERMIND = VARIANTS["mastermind"]
OPENING = Row((0, 0, 1, 1), 2, 2)


def test_an_opening_against_its_published_parts():
    parts = 256, 256, 96, 16, 1, 256, 208, 36, 114, 32, 4, 20, 1
    worth = sum(part / 1296 * log2(1296 / part) for part in parts)
    row = analyse_row(MASTERMIND, [OPENING])
    assert (row.before, row.after, row.possible, row.contradicts, row.sampled) == (1296, 4, True, (), False)
    assert (row.worth, row.luck) == pytest.approx((worth, log2(1296 / 4) - worth), abs=0.01)
    assert len(set(row.better)) == 4 and row.best_worth == 3.06


def test_a_guess_as_good_as_any_has_no_better():
    assert analyse_row(MASTERMIND, [Row((5, 4, 3, 2), 0, 0)]).better is None


def test_with_one_code_left_only_that_code_is_good():
    known = [Row((0, 0, 1, 1), 0, 4)]
    assert analyse_row(MASTERMIND, [*known, Row((1, 1, 0, 0), 4, 0)]).better is None
    missed = analyse_row(MASTERMIND, [*known, Row((5, 5, 5, 5), 0, 0)])
    assert (missed.better, missed.contradicts, missed.luck) == ((1, 1, 0, 0), (1,), 0)


def test_in_the_last_row_any_possible_code_is_best():
    rules, first = replace(MASTERMIND, rows=2), Row((0, 0, 1, 1), 0, 0)
    assert analyse_row(rules, [first, Row((5, 5, 5, 5), 0, 0)]).better is None
    assert not {0, 1} & set(analyse_row(rules, [first, Row((0, 2, 3, 4), 1, 1)]).better)


def test_a_huge_variant_is_counted_exactly_and_valued_from_a_sample():
    row = analyse_row(VARIANTS["master-extreme"], [Row((0, None, None, None, None, None, None), 1, 0)])
    assert (row.before, row.after, row.sampled, row.possible) == (9_727_200, 972_720, True, False)
