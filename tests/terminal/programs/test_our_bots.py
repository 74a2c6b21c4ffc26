"""How strong the levels are, as the arena measures them."""

from itertools import pairwise

import pytest


async def test_hard_plays_the_best_five_row_strategy_for_mastermind(arena):
    [hard] = await arena("hard", "--all-codes", variant="mastermind")
    assert (hard["games"], hard["rows"], hard["most_rows"]) == (1296, 5626, 5)


@pytest.mark.slow
async def test_hard_against_every_code_of_logik(arena):
    [hard] = await arena("hard", "--all-codes", variant="logik")
    assert (hard["games"], hard["rows"], hard["most_rows"]) == (32768, 178_611, 7)


async def test_medium_is_fair_and_easy_can_be_beaten_by_a_beginner(arena):
    medium, easy = await arena("medium", "easy", "--games", 400, "--seed", 0, variant="logik")
    assert medium["mean"] == pytest.approx(5.85, abs=0.15)
    assert 8 < easy["mean"] < 9.5 and easy["uncracked"] < 200


@pytest.mark.slow
@pytest.mark.parametrize("level", range(2, 9))
async def test_each_level_beats_the_one_below_by_a_like_margin(arena, level):
    higher, _lower = await arena(level, level - 1, "--games", 1000, "--seed", 0, variant="logik")
    assert 0.55 <= higher["score"] <= 0.72


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["mastermind-advanced", "codebreaker-easy", "master-intermediate"])
async def test_no_level_is_clearly_weaker_than_the_one_below_on_other_boards(arena, variant):
    levels = await arena(*range(1, 9), "--games", 200, "--seed", 0, variant=variant)
    for lower, higher in pairwise(levels):
        assert higher["mean"] < lower["mean"] + lower["mean_margin"], higher["name"]


@pytest.mark.slow
async def test_live_search_beats_guessing_among_the_possible(arena):
    hard, medium = await arena("hard", "medium", "--all-codes", "--seed", 0, variant="mastermind-advanced")
    assert hard["rows"] < 0.97 * medium["rows"]
