"""The coach counts, warns and suggests, and never plays a row that the player did not mean."""

import pytest
from playwright.async_api import expect

from tests.browser.match.seats import Duel
from tests.browser.tab import site
from tests.browser.tap import tapped


@pytest.fixture
async def game(host, browse):
    """No code of this variant has four pegs of a colour, so the rows of these tests cannot end it."""
    ada = await host.player()
    match = await ada.create(settings={"mode": "solo", "variant": "master-extreme"}, coach=True)
    tab, tap = await tapped(browse, ada.token)
    await tab.page.goto(f"{site(host)}m/{match}")
    await expect(tab.advice).to_have_text("Coach: 9,727,200 codes left")
    await tab.type("1111111\n")
    await tab.says("Turn 2")
    game = Duel(tab, match, ada, None)
    game.tap = tap
    game.warning = tab.page.locator(".halt")
    return game


async def test_no_enter_overrides_a_warning_and_later_rows_wait_behind_it(game):
    game.tap.holding = {"review"}
    await game.tab.type("1111111\n\n1111111\n")
    await game.tap.holds(1)
    game.tap.holding = set()
    game.tap.release()
    await expect(game.warning).to_contain_text("This guess repeats row 1.")
    await expect(game.tab.page.locator(".marked .number")).to_have_text(["1"])
    await game.tab.type("\n\n")
    await expect(game.tab.waiting).to_have_count(2)
    assert await game.guesses() == ["1111111"]
    await game.tab.button("Play anyway").dblclick()
    await game.tab.says("Turn 3")
    await expect(game.warning).to_contain_text("This guess repeats row")
    assert await game.guesses() == ["1111111"] * 2


async def test_a_row_that_is_taken_back_while_the_coach_has_it_is_not_played(game):
    game.tap.holding = {"review"}
    await game.tab.type("1111112\n")
    await game.tap.holds(1)
    await game.tab.press("Escape")
    game.tap.release()
    await game.tab.type("/say after the late answer\n")
    await expect(game.tab.page.get_by_role("log")).to_contain_text("after the late answer")
    await expect(game.warning).to_be_hidden()
    await game.tab.holds("Re Re Re Re Re Re Ye")
    assert await game.guesses() == ["1111111"]


async def test_a_warned_row_goes_back_to_be_changed(game):
    await game.tab.type("1111112\n")
    await game.tab.click("Change the row")
    await game.tab.holds("Re Re Re Re Re Re Ye")


async def test_a_suggestion_takes_the_place_of_a_warned_row(game):
    await game.tab.type("1111111\n")
    await expect(game.warning).to_be_visible()
    await game.tab.type("/suggest\n")
    await expect(game.tab.waiting).to_have_count(0)
    await expect(game.tab.page.locator(".current .slots [data-colour]")).to_have_count(7)


async def test_a_coach_who_is_busy_says_so_and_the_row_can_be_played(game):
    game.tap.busy = {"review", "suggest"}
    await game.tab.click("Suggest")
    await expect(game.tab.advice).to_have_text("The coach cannot suggest a guess just now.")
    await game.tab.type("2222222\n")
    await expect(game.warning).to_contain_text("The coach could not check this guess.")
    await game.tab.press("F8")
    await game.tab.says("Turn 3")


async def test_a_suggestion_never_replaces_what_was_typed_meanwhile(game):
    game.tap.holding = {"suggest"}
    await game.tab.type("/suggest\n")
    await game.tap.holds(1)
    await game.tab.press("2")
    game.tap.holding = set()
    game.tap.release()
    await game.tab.type("/say after the late answer\n")
    await expect(game.tab.page.get_by_role("log")).to_contain_text("after the late answer")
    await game.tab.holds("Ye - - - - - -")
    await game.tab.click("Suggest")
    await expect(game.tab.page.locator(".slots .hole")).to_have_count(0)
    await game.tab.press("Enter")
    await expect(game.tab.page.locator(".played")).to_have_count(2)
