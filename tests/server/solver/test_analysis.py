from math import log2
from random import Random

import pytest
from msgspec.structs import replace

from logik_protocol import VARIANTS, Row, check_guess, random_code, score
from logik_server.solver.advice import suggest
from logik_server.solver.analysis import analyse_row
from logik_server.solver.jobs import Position
from tests.server.solver import brute_force

MASTERMIND = VARIANTS["mastermind"]
TINY = VARIANTS["codebreaker-easy"]
SMALL = [name for name, rules in VARIANTS.items() if rules.pegs <= 4]


def played(code, *guesses):
    return tuple(Row(guess, *score(code, guess)) for guess in guesses)


def last_of(rules, rows, **stakes):
    return analyse_row(Position(rules, rows[:-1], **stakes), rows[-1])


def board_with(rules, random, turns, sizes):
    """A code, and that many rows which leave one of these numbers of codes."""
    while True:
        code = random_code(rules, random)
        rows = brute_force.careless_rows(rules, code, random, turns)
        if len(brute_force.codes_left(rules, rows)) in sizes:
            return code, rows


@pytest.mark.parametrize("variant", SMALL)
def test_every_figure_against_enumeration(variant):
    random = Random(variant)
    for _ in range(25):
        turn = random.randint(1, 4)
        rules = replace(VARIANTS[variant], rows=random.choice([turn, turn + 1, 10]))
        *earlier, row = rows = brute_force.careless_rows(rules, random_code(rules, random), random, turn)
        rival = brute_force.careless_rows(rules, random_code(rules, random), random, turn - 1)
        rival = random.choice([rival, None])
        found = last_of(rules, rows, rival=rival)

        codes, left = brute_force.codes_left(rules, earlier), brute_force.codes_left(rules, rows)
        worth = brute_force.worth(codes, row.guess)
        assert (found.before, found.after, found.possible) == (len(codes), len(left), row.guess in codes)
        assert found.contradicts == brute_force.contradicts(rules, earlier, row.guess)
        assert (found.worth, found.luck) == pytest.approx((worth, log2(len(codes) / len(left)) - worth), abs=0.0051)
        best_worth = max(worth, brute_force.worth(codes, found.better or row.guess))
        assert found.best_worth == pytest.approx(best_worth, abs=0.0051)

        rival_is_sure = rival is not None and len(brute_force.codes_left(rules, rival)) == 1
        if rival_is_sure or turn == rules.rows or len(codes) == 1:
            assert found.better is None if found.possible else found.better in codes
        elif found.better:
            check_guess(rules, found.better, turn)
            assert found.best_worth > found.worth or (found.better in codes and not found.possible)
            assert found.lost_points >= 3 or (rival is None and found.lost_rows >= 0.1)


def test_a_better_guess_is_better_for_the_match_by_the_margin_shown():
    random, advised = Random(0), 0
    for _ in range(60):
        code, rows = board_with(TINY, random, 2, range(2, 9))
        _, rival = board_with(TINY, random, 2, [2])
        (row,) = brute_force.careless_rows(TINY, code, random, 1)
        codes = brute_force.codes_left(TINY, rows)
        # A rival with two codes cracks now or in the next row, at even odds.
        for stake, payoffs in (rival, (75, 25, 0)), (None, tuple(range(-1, -10, -1))):
            found = analyse_row(Position(TINY, rows, stake), row)
            if found.better:
                advised += 1
                gain = [brute_force.value(TINY, codes, guess, payoffs) for guess in (found.better, row.guess)]
                shown = (
                    pytest.approx(found.lost_points, abs=0.51) if stake else pytest.approx(found.lost_rows, abs=0.01)
                )
                assert 0 < gain[0] - gain[1] == shown
    assert advised > 50


def test_luck_evens_out_over_the_codes():
    random = Random(1)
    _, rows = board_with(TINY, random, 1, range(10, 30))
    _, rival = board_with(TINY, random, 1, range(5, 30))
    codes = brute_force.codes_left(TINY, rows)
    found = [analyse_row(Position(TINY, rows, rival), *played(code, codes[0])) for code in codes]
    assert found[0].lucky_points > 20 and found[0].lucky_rows > 1
    assert sum(each.lucky_points for each in found) / len(codes) == pytest.approx(0, abs=0.5)
    assert sum(each.lucky_rows for each in found) / len(codes) == pytest.approx(0, abs=0.01)


def test_an_opening_against_its_published_parts():
    parts = 256, 256, 96, 16, 1, 256, 208, 36, 114, 32, 4, 20, 1
    worth = sum(part / 1296 * log2(1296 / part) for part in parts)
    row = last_of(MASTERMIND, (Row((0, 0, 1, 1), 2, 2),))
    assert (row.before, row.after, row.possible, row.contradicts, row.sampled) == (1296, 4, True, (), False)
    assert (row.worth, row.luck) == pytest.approx((worth, log2(1296 / 4) - worth), abs=0.01)


def test_only_a_poor_opening_has_a_better():
    assert last_of(MASTERMIND, (Row((5, 4, 3, 2), 0, 0),), rival=()).better is None
    poor = last_of(MASTERMIND, (Row((5, 5, 5, 5), 0, 0),), rival=())
    assert poor.why == "points" and len(set(poor.better)) >= 3 and poor.lost_points > 10


def test_with_one_code_left_only_that_code_is_good():
    code = 1, 1, 0, 0
    assert last_of(MASTERMIND, played(code, (0, 0, 1, 1), code)).better is None
    missed = last_of(MASTERMIND, played(code, (0, 0, 1, 1), (5, 5, 5, 5)))
    assert (missed.better, missed.why, missed.contradicts, missed.lost_rows) == (code, "only_code", (1,), 1)


def test_a_last_row_that_cannot_win_has_a_better_that_can():
    rules, code = replace(MASTERMIND, rows=2), (0, 1, 2, 3)
    assert last_of(rules, played(code, (0, 1, 2, 4), (0, 1, 2, 2))).better is None
    found = last_of(rules, played(code, (0, 1, 2, 4), (0, 0, 3, 4)))
    assert found.why == "must_crack" and score(found.better, (0, 1, 2, 4)) == (3, 0)
    assert found.best_worth >= found.worth


def test_a_probe_is_advised_only_while_there_is_time_to_use_it():
    rows = played((0, 0, 0, 5), (0, 0, 0, 0), (1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0))
    codes = brute_force.codes_left(MASTERMIND, rows)
    sure_rival = played((1, 1, 0, 0), *[(0, 0, 1, 1)] * 4)
    by_the_fifth_row = (100,) * 5 + (0,) * 6
    assert len(codes) == 4 and suggest(Position(MASTERMIND, rows)) not in codes
    for stakes in {"rival": sure_rival}, {"points": by_the_fifth_row}:
        assert suggest(Position(MASTERMIND, rows, **stakes)) in codes
        assert last_of(MASTERMIND, rows + played((0, 0, 0, 5), codes[0]), **stakes).better is None


def test_empty_slots_contradict_only_what_no_filling_fits():
    rules, gaps = VARIANTS["master-intermediate"], (None,) * 4
    rows = played((0, 3, 4, 5, 6), (1, *gaps), (2, *gaps), (None, 1, None, None, None))
    assert [last_of(rules, rows[:turn]).contradicts for turn in (2, 3)] == [(), (1,)]


def test_a_huge_variant_is_counted_exactly_and_valued_from_a_sample():
    row = last_of(VARIANTS["master-extreme"], (Row((0, None, None, None, None, None, None), 1, 0),))
    assert (row.before, row.after, row.sampled, row.possible) == (9_727_200, 972_720, True, False)
