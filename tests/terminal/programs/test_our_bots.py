"""How strong the levels are, as the arena measures them."""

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
async def test_live_search_beats_guessing_among_the_possible(arena):
    hard, medium = await arena("hard", "medium", "--all-codes", "--seed", 0, variant="mastermind-advanced")
    assert hard["rows"] < 0.97 * medium["rows"]
