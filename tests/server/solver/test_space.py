from itertools import product
from random import Random

import numpy as np
import pytest

from logik_protocol import VARIANTS, Row, random_code, score
from logik_protocol.pegs import code_pegs, count_codes
from logik_server.solver.space import space_of

SMALL = [name for name, rules in VARIANTS.items() if count_codes(rules) < 20_000]


def any_guess(rules, random):
    pegs = [*code_pegs(rules), *[None] * (rules.empty == "guesses")]
    return tuple(random.choice(pegs) for _ in range(rules.pegs))


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_bulk_hints_and_counts_agree_with_the_rules(rules):
    space, random = space_of(rules), Random(0)
    codes, guesses = [random_code(rules, random) for _ in range(40)], [any_guess(rules, random) for _ in range(40)]
    hints = np.divmod(space.score(space.encode(guesses), space.encode(codes)), rules.pegs + 1)
    assert np.dstack(hints).tolist() == [[list(score(code, guess)) for code in codes] for guess in guesses]
    assert len(space.possible([])) == count_codes(rules)


@pytest.mark.parametrize("variant", SMALL)
def test_the_codes_still_possible_are_those_that_brute_force_finds(variant):
    rules, random = VARIANTS[variant], Random(1)
    space, secret, rows = space_of(rules), random_code(rules, random), []
    codes = [c for c in product(code_pegs(rules), repeat=rules.pegs) if max(map(c.count, c)) <= rules.repeats]
    for guess in [any_guess(rules, random)] * 22 + [any_guess(rules, random) for _ in range(3)]:
        rows.append(Row(guess, *score(secret, guess)))
        codes = [code for code in codes if score(code, guess) == score(secret, guess)]
        assert list(map(space.decode, space.rows(space.possible(rows)))) == codes
