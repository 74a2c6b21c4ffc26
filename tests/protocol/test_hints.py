from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from logik_protocol import VARIANTS, score
from logik_protocol.notation import read_row

pairs = st.integers(1, 7).flatmap(lambda n: st.tuples(*[st.lists(st.integers(0, 9), min_size=n, max_size=n)] * 2))


@pytest.mark.parametrize(
    ("code", "guess", "hint"),
    [
        ("red yellow blue orange", "red blue purple orange", (2, 1)),
        ("red yellow blue orange", "orange blue yellow red", (0, 4)),
        ("red yellow blue orange", "red red red red", (1, 0)),
        ("red yellow blue orange", "red – blue –", (2, 0)),
        ("orange yellow green blue", "green red green orange", (1, 1)),
        ("orange yellow yellow orange brown", "yellow " * 5, (2, 0)),
        ("red yellow blue orange purple", "red blue purple orange green", (2, 2)),
        ("red yellow blue orange purple", "yellow blue orange purple red", (0, 5)),
        ("red yellow blue orange purple", "red " * 5, (1, 0)),
        ("red yellow blue orange purple", "red – blue – –", (2, 0)),
        ("purple yellow yellow black orange grey", "yellow " * 6, (2, 0)),
        ("1234", "1122", (1, 1)),
    ],
)
def test_worked_examples(code, guess, hint):
    rules = VARIANTS["master-extreme"]
    assert score(read_row(code, rules), read_row(guess, rules)) == hint


def test_1122_splits_the_mastermind_codes_as_published():
    parts = Counter("{}-{}".format(*score(code, (0, 0, 1, 1))) for code in product(range(6), repeat=4))
    assert parts == {
        "0-0": 256,
        "0-1": 256,
        "0-2": 96,
        "0-3": 16,
        "0-4": 1,
        "1-0": 256,
        "1-1": 208,
        "1-2": 36,
        "2-0": 114,
        "2-1": 32,
        "2-2": 4,
        "3-0": 20,
        "4-0": 1,
    }


@given(pairs)
def test_pegs_earned_are_the_colours_in_common(pair):
    code, guess = pair
    assert sum(score(code, guess)) == (Counter(code) & Counter(guess)).total()


@given(pairs)
def test_code_and_guess_can_swap(pair):
    assert score(*pair) == score(*reversed(pair))


@given(pairs, st.permutations(range(10)), st.randoms())
def test_relabelling_colours_and_slots_changes_nothing(pair, colours, random):
    slots = random.sample(range(len(pair[0])), len(pair[0]))
    assert score(*([colours[row[slot]] for slot in slots] for row in pair)) == score(*pair)


@given(pairs)
def test_only_the_code_itself_is_all_black(pair):
    code, guess = pair
    assert (score(code, guess).black == len(code)) == (code == guess)
    assert score(code, guess) != (len(code) - 1, 1)
