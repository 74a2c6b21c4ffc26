"""Making a row with a finger or a mouse, and the harmlessness of a second click."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.match.seats import Duel
from tests.browser.tab import PHONE
from tests.support.host import BLACK_CODE, MISS, turn


async def test_colours_fill_the_row_from_the_left_or_from_the_picked_slot(host, browse):
    ada = (await Duel.begin(host, browse, device=PHONE)).tab
    await expect(ada.advice).to_have_text("Tap colours to fill the row from the left.")
    for name in "red", "red", "red", "blue", "Erase", "Erase", "green":
        await ada.button(name).tap()
    await ada.holds("Re Re Gr - -")
    await ada.slot(5).tap()
    for name in "black", "blue", "yellow":
        await ada.button(name).tap()
    await ada.holds("Re Re Gr Bl Ye")
    await ada.button("red").tap()
    await expect(ada.advice).to_have_text("The row is full. Pick a slot to change it.")


async def test_a_double_tap_removes_a_peg(host, browse):
    ada = (await Duel.begin(host, browse)).tab
    await ada.type("12345")
    await ada.slot(2).dblclick()
    await ada.holds("Re - Bl Or Pu")


async def test_a_tap_copies_an_earlier_peg_or_row(host, browse):
    duel = await Duel.begin(host, browse)
    ada = duel.tab
    await ada.type("14567\n")
    await duel.answer(1)
    await ada.right.locator(".played .peg").nth(2).click()
    await ada.slot(1).click()
    await ada.right.locator(".played .peg").nth(4).click()
    await ada.holds("Br - Pu - -")
    await ada.click("Copy row 1")
    await ada.holds("Re Or Pu Gr Br")


async def test_a_tap_takes_back_a_row_that_waits(host, browse):
    duel = await Duel.begin(host, browse, device=PHONE)
    await duel.tab.type("11223\n34455\n66778\n")
    await duel.tab.button("Take back row 2").tap()
    await duel.tab.holds("Bl Or Or Pu Pu")
    await duel.answer(1)
    assert await duel.guesses() == ["11223"]


async def test_a_phone_opens_the_opponents_board_from_its_strip(host, browse):
    duel = await Duel.begin(host, browse, device=PHONE)
    ada = duel.tab
    await turn(duel.match, duel.white, duel.black, 1)
    await expect(ada.left.get_by_role("img", name="1 black, 1 white").first).to_be_visible()
    await expect(ada.left.get_by_role("timer")).to_be_visible()
    await expect(ada.left.get_by_role("listitem")).to_have_count(0)
    await ada.button("Bo's guesses").tap()
    await expect(ada.left.get_by_role("listitem")).to_have_count(1)
    await expect(ada.left.locator(".code .pegs")).to_be_visible()
    await ada.button("red").tap()
    await expect(ada.slot(1)).to_be_visible()


async def test_a_double_click_does_not_play_gaps_that_it_has_only_just_shown(host, browse):
    duel = await Duel.begin(host, browse, codes=([0] * 4, [5] * 4), variant="mastermind-advanced")
    for name in "red", "empty", "blue":
        await duel.tab.click(name)
    await duel.tab.button("Guess").dblclick()
    await expect(duel.tab.advice).to_contain_text("The gaps count as empty slots.")
    assert await duel.guesses() == []
    await duel.tab.click("Guess")
    await duel.answer(1, guess=[2] * 4)
    assert await duel.guesses() == ["1-3-"]


async def test_a_second_click_on_guess_does_nothing_to_a_match_that_the_first_ended(host, browse):
    duel = await Duel.begin(host, browse)
    ada = duel.tab
    await duel.black.guess(duel.match, 1, MISS)
    await ada.type("76553")
    await ada.click("Guess")
    await ada.says("You win")
    for control in ada.button("Rematch"), ada.page.get_by_role("link", name="Lobby"):
        await control.hover()
        await ada.click_again()
    await ada.type("/say gg\n")
    await duel.black.next("chat", text="gg")
    await expect(ada.page).to_have_url(re.compile(duel.match))
    assert (await duel.black.state(duel.match))["rematch"]["offers"] == []


async def test_a_double_click_on_change_the_row_does_not_play_it(host, browse):
    duel = await Duel.begin(host, browse)
    await duel.tab.type("11223\n34455\n")
    await duel.tab.says("locked in")
    await duel.tab.page.reload()
    await duel.answer(1)
    await duel.tab.button("Change the row").dblclick()
    await duel.tab.holds("Bl Or Or Pu Pu")
    assert await duel.guesses() == ["11223"]


async def test_guess_brings_back_a_row_that_is_out_of_sight_before_it_plays_it(host, browse):
    duel = await Duel.begin(host, browse, device=PHONE)
    await duel.tab.type("11223")
    await duel.tab.button("Bo's guesses").tap()
    await duel.tab.button("Guess").tap()
    await expect(duel.tab.slot(1)).to_be_visible()
    assert await duel.guesses() == []


@pytest.mark.parametrize("size", [(360, 640), (740, 360), (960, 470), (1280, 800)])
async def test_nothing_that_commits_appears_where_the_colours_and_buttons_were(host, browse, size):
    duel = await Duel.begin(host, browse, device={"viewport": {"width": size[0], "height": size[1]}})
    controls = await duel.tab.page.locator(".dock button").all()
    spots = [await duel.tab.middle(control) for control in controls]
    await turn(duel.match, duel.white, duel.black, 1, (BLACK_CODE, MISS))
    await duel.black.ok("rematch", match=duel.match)
    await expect(duel.tab.button("Decline")).to_be_visible()
    under = "spots => spots.filter(spot => document.elementFromPoint(...spot).closest('.next, .rematch-line button'))"
    assert await duel.tab.page.evaluate(under, spots) == []


async def test_a_second_click_on_rematch_leaves_the_offer_standing(host, browse):
    duel = await Duel.begin(host, browse)
    await turn(duel.match, duel.white, duel.black, 1, (BLACK_CODE, MISS))
    spot = await duel.tab.middle(duel.tab.button("Rematch"))
    await duel.tab.page.mouse.click(*spot)
    await expect(duel.tab.button("Withdraw offer")).to_be_visible()
    await duel.tab.page.mouse.click(*spot)
    await duel.tab.type("/say well?\n")
    await duel.black.next("chat", text="well?")
    assert (await duel.black.state(duel.match))["rematch"]["offers"] == [0]
