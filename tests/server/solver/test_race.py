from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from logik_protocol import VARIANTS, Row, random_code, score
from logik_server.solver.outlook import good_guess
from logik_server.solver.race import chances_of
from logik_server.solver.space import space_of
from tests.server.solver import brute_force


@cache
def guesses(rules, rows, rival):
    """Those that a player picks from, at random."""
    codes = brute_force.codes_left(rules, rows)
    if len(codes) <= 2 or len(rows) == rules.rows - 1 or len(brute_force.codes_left(rules, rival)) == 1:
        return codes
    space = space_of(rules)
    return [space.decode(good_guess(space, space.encode(codes)))]


def played_out(rules, codes, boards):
    """White's and Black's shares of the wins, over every pair of guesses."""
    wins = []
    for pair in product(guesses(rules, *boards), guesses(rules, *boards[::-1])):
        cracks = [guess == code for guess, code in zip(pair, codes, strict=True)]
        if any(cracks) or len(boards[0]) == rules.rows - 1:
            wins.append([cracks == [True, False], cracks == [False, True]])
        else:
            rows = [Row(guess, *score(code, guess)) for guess, code in zip(pair, codes, strict=True)]
            wins.append(played_out(rules, codes, ((*boards[0], rows[0]), (*boards[1], rows[1]))))
    return np.mean(wins, axis=0)


@pytest.mark.parametrize("variant", ["codebreaker-easy", "master-easy", "mastermind-advanced"])
def test_small_duels_against_playing_out_every_pair_of_codes(variant):
    random, checked = Random(variant), 0
    while checked < 15:
        turns = random.randint(2, 4)
        rules = replace(VARIANTS[variant], rows=turns + random.choice([1, 2, 3, 6]))
        boards = tuple(brute_force.careless_rows(rules, random_code(rules, random), random, turns) for _ in "wb")
        left = [brute_force.codes_left(rules, rows) for rows in boards]
        sizes = sorted(map(len, left))
        if sizes[1] <= 10:
            checked += 1
            chances = chances_of(rules, *boards)
            expected = np.mean([played_out(rules, codes, boards) for codes in product(*left)], axis=0)
            assert chances.wins == pytest.approx(expected) and chances.draw == pytest.approx(1 - sum(expected))
            assert chances.exact == (sizes[0] == 1 or sizes == [2, 2] or rules.rows == turns + 1)


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_every_variant_starts_even_and_favours_a_head_start(rules):
    start = chances_of(rules, (), ())
    assert start.wins[0] == start.wins[1] and 0.3 < start.draw < 0.5 and not start.exact

    code = random_code(rules, Random(0))
    swapped = *code[:-2], code[-1], code[-2]
    guess = swapped if swapped != code else code[::-1]
    wasted = (code[0],) * rules.pegs
    ahead = chances_of(rules, (Row(guess, *score(code, guess)),), (Row(wasted, *score(code, wasted)),))
    assert ahead.wins[0] > 0.6 and sum(ahead.wins) + ahead.draw == pytest.approx(1)


def test_one_code_or_the_last_row_is_exact_however_many_codes_are_left():
    rules, nothing = VARIANTS["logik"], Row((0,) * 5, 0, 0)
    sure = Row((0, 0, 0, 0, 0), 4, 0), Row((0, 0, 0, 0, 1), 4, 0), Row((2, 2, 2, 2, 2), 1, 0)
    chances = chances_of(rules, sure, (nothing,) * 3)
    assert chances.exact and (*chances.wins, chances.draw) == pytest.approx((1 - 7**-5, 0, 7**-5))
    assert chances.percentages() == (99, 1, 0)
    last = chances_of(replace(rules, rows=2), (nothing,), (nothing,))
    assert last.exact and last.wins == pytest.approx([7**-5 * (1 - 7**-5)] * 2)
