from collections import Counter
from random import Random

import pytest

from logik_protocol import VARIANTS, Refusal, Settings, check_code, check_guess, random_code
from logik_protocol.pegs import count_codes
from logik_protocol.settings import resolve


def test_the_variants_are_as_published():
    table = {name: (r.pegs, r.colours, r.rows, r.repeats, r.empty, count_codes(r)) for name, r in VARIANTS.items()}
    assert table == {
        "logik": (5, 8, 10, 5, "never", 32_768),
        "mastermind": (4, 6, 10, 4, "never", 1_296),
        "mastermind-advanced": (4, 6, 10, 4, "peg", 2_401),
        "codebreaker-easy": (3, 5, 10, 1, "guesses", 60),
        "codebreaker-intermediate": (4, 6, 8, 1, "guesses", 360),
        "codebreaker-hard": (5, 7, 15, 2, "guesses", 14_070),
        "codebreaker-extreme": (6, 7, 20, 3, "guesses", 113_610),
        "master-easy": (4, 6, 10, 1, "guesses", 360),
        "master-intermediate": (5, 8, 10, 1, "guesses", 6_720),
        "master-hard": (6, 9, 20, 2, "guesses", 430_920),
        "master-extreme": (7, 10, 30, 3, "guesses", 9_727_200),
    }


def test_codes_are_drawn_uniformly_under_a_repeat_limit():
    rules, random = VARIANTS["codebreaker-hard"], Random(1)
    shapes = Counter(len(set(random_code(rules, random))) for _ in range(14_070))
    for colours, codes in {5: 2520, 4: 8400, 3: 3150}.items():
        assert shapes[colours] == pytest.approx(codes, rel=0.05)


def test_the_repeat_limit_binds_codes_only():
    rules = VARIANTS["codebreaker-hard"]
    check_code(rules, (0, 0, 1, 1, 2))
    check_guess(rules, (0, 0, 0, 0, 0), 1)
    with pytest.raises(Refusal, match="only twice, and red appears 3 times"):
        check_code(rules, (0, 0, 0, 1, 2))


def test_empty_slots_in_guesses():
    rules = VARIANTS["master-easy"]
    check_guess(rules, (0, None, None, None), 9)
    with pytest.raises(Refusal, match="last row"):
        check_guess(rules, (0, 1, 2, None), 10)
    with pytest.raises(Refusal, match="at least one peg"):
        check_guess(rules, (None,) * 4, 1)
    with pytest.raises(Refusal, match="cannot have an empty slot"):
        check_code(rules, (0, 1, 2, None))


def test_an_empty_slot_as_a_peg_may_fill_a_code_or_the_last_row():
    rules = VARIANTS["mastermind-advanced"]
    assert check_code(rules, (None,) * 4) is check_guess(rules, (None,) * 4, 10) is None
    assert None in {peg for seed in range(20) for peg in random_code(rules, Random(seed))}


@pytest.mark.parametrize(
    ("settings", "bot", "reason"),
    [
        (Settings(mode="solo"), "hard", "no seat for a bot"),
        (Settings(), "genius", "Choose a level from 1 to 8, or easy, medium or hard"),
        (Settings(scoring="total"), None, "belong to the alternating mode"),
        (Settings(mode="alternating", rounds=3), None, "even number"),
        (Settings(mode="alternating", rounds=22), None, "2 to 20"),
        (Settings(mode="alternating", scoring="most"), None, "Choose from best, total"),
    ],
)
def test_settings_that_make_no_sense_are_refused_with_the_reason(settings, bot, reason):
    with pytest.raises(Refusal, match=reason):
        resolve(settings, bot)


def test_only_a_match_between_people_has_a_clock_by_default():
    clocks = [resolve(Settings()), resolve(Settings(mode="solo")), resolve(Settings(), "easy")]
    assert [terms.clock for terms in clocks] == [180, None, None]
