from itertools import product
from random import Random

import numpy as np
import pytest

from logik_protocol import VARIANTS, Row, random_code, score
from logik_protocol.pegs import code_pegs, count_codes
from logik_server.solver.possible import MOST_CODES, Possible
from logik_server.solver.space import space_of
from tests.server.solver import brute_force

SMALL = [name for name, rules in VARIANTS.items() if count_codes(rules) < 20_000]
LARGE = [name for name in VARIANTS if name not in SMALL]


def any_guess(rules, random):
    pegs = [*code_pegs(rules), *[None] * (rules.empty == "guesses")]
    return tuple(random.choice(pegs) for _ in range(rules.pegs))


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_bulk_hints_and_counts_agree_with_the_rules(rules):
    space, random = space_of(rules), Random(0)
    codes, guesses = [random_code(rules, random) for _ in range(40)], [any_guess(rules, random) for _ in range(40)]
    hints = np.divmod(space.score(space.encode(guesses), space.encode(codes)), rules.pegs + 1)
    assert np.dstack(hints).tolist() == [[list(score(code, guess)) for code in codes] for guess in guesses]
    assert len(Possible(space, [])) == count_codes(rules)


@pytest.mark.parametrize("variant", SMALL)
def test_the_codes_still_possible_are_those_that_brute_force_finds(variant):
    rules, random = VARIANTS[variant], Random(1)
    space, secret, rows = space_of(rules), random_code(rules, random), []
    codes = [c for c in product(code_pegs(rules), repeat=rules.pegs) if max(map(c.count, c)) <= rules.repeats]
    for guess in [any_guess(rules, random)] * 22 + [any_guess(rules, random) for _ in range(3)]:
        rows.append(Row(guess, *score(secret, guess)))
        codes = [code for code in codes if score(code, guess) == score(secret, guess)]
        assert list(map(space.decode, Possible(space, rows).codes)) == codes


@pytest.mark.parametrize("variant", SMALL)
def test_a_guess_is_possible_only_if_brute_force_finds_it(variant):
    rules, random = VARIANTS[variant], Random(2)
    space, rows = space_of(rules), brute_force.careless_rows(rules, random_code(rules, random), random, 1)
    possible, codes = Possible(space, rows), brute_force.codes_left(rules, rows)
    guesses = [*codes, *(any_guess(rules, random) for _ in range(300))]
    assert list(map(possible.holds, space.encode(guesses))) == [guess in codes for guess in guesses]


@pytest.mark.parametrize("variant", LARGE)
def test_the_codes_left_by_each_hint_add_up_to_those_before(variant):
    rules, random = VARIANTS[variant], Random(3)
    space, first, second = space_of(rules), any_guess(rules, random), any_guess(rules, random)
    row = Row(first, *score(random_code(rules, random), first))
    hints = [(black, white) for black in range(rules.pegs + 1) for white in range(rules.pegs + 1 - black)]
    assert sum(len(Possible(space, [row, Row(second, *hint)])) for hint in hints) == len(Possible(space, [row]))


def test_a_sample_has_different_codes_that_all_fit():
    rules, row = VARIANTS["master-extreme"], Row((0, 0, 1, 2, None, 3, 4), 1, 2)
    space = space_of(rules)
    codes = set(map(space.decode, Possible(space, [row]).codes))
    assert len(codes) == MOST_CODES
    assert all(brute_force.is_legal(rules, code) and brute_force.fits(code, row) for code in codes)
