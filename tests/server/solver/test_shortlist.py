from random import Random

import numpy as np

from logik_protocol import VARIANTS, Row, random_code, score
from logik_server.solver.possible import Possible
from logik_server.solver.shortlist import rows_to_crack, shortlist
from logik_server.solver.space import space_of


def test_bred_guesses_come_within_a_hundredth_of_a_row_of_the_best_of_all():
    rules, random, gaps = VARIANTS["codebreaker-extreme"], Random(0), []
    space = space_of(rules)
    for _ in range(10):
        code, rows = random_code(rules, random), []
        while len(possible := Possible(space, rows)) > 150:
            guess = random_code(rules, random)
            rows.append(Row(guess, *score(code, guess)))
        found = shortlist(space, possible.codes, len(possible), np.random.default_rng(0))[:1]
        parts = space.parts(np.vstack([found, space.every(space.width)]), possible.codes)
        needed = rows_to_crack(np.arange(len(possible) + 1))[parts[:, : space.cracked]].sum(axis=1) / len(possible)
        gaps.append(needed[0] - needed.min())
    assert np.mean(gaps) < 0.01
