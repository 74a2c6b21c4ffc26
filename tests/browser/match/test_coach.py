"""The coach counts, warns and suggests, and never plays a row that the player did not mean."""

import re

from playwright.async_api import expect

from tests.browser.tab import site
from tests.browser.tap import tapped


async def test_a_coached_game(host, browse):
    ada, tap = await tapped(browse, (await host.player()).token)
    await ada.page.goto(site(host))
    choice = ada.page.get_by_label("Coach", exact=True)
    await ada.choose("Friend")
    await expect(choice).to_be_hidden()
    await ada.choose("Solo")
    await expect(choice).to_have_value("off")
    # No code of this variant has four pegs of a colour, so none of the rows below can end the game.
    await ada.choose("Solo", variant="master-extreme", coach="on")
    await ada.click("Play solo")
    coach = ada.page.get_by_role("group", name="Coach")
    await expect(coach).to_contain_text("9,727,200 codes left")
    await expect(ada.page.locator(".details")).to_contain_text("coached")
    await ada.stop_time()
    await ada.play(1, "1111111")

    # Enter is pressed on through the wait, and once more as the warning appears.
    tap.holding = {"review"}
    await ada.pause()
    await ada.play(2, "1111111")
    await tap.holds(1)
    await ada.pause()
    await ada.press("Enter")
    await ada.pause()
    tap.release()
    await expect(coach).to_contain_text("This guess repeats row 1.")
    await expect(ada.page.locator(".marked .number")).to_have_text(["1"])
    await ada.press("Enter")
    await ada.button("Play anyway").dblclick()
    assert (tap.asked.count("review"), tap.asked.count("guess")) == (2, 1)
    await ada.pause()
    await ada.click("Play anyway")

    # The row changes while the coach has it, and the answer on the old row is dropped.
    await ada.play(3, "1111111")
    await tap.holds(1)
    await ada.press("Escape")
    await expect(coach).to_contain_text("You went back to the row, so it was not played.")
    tap.release()
    tap.holding = set()
    await ada.press(*"1111112", "Enter")
    await expect(coach).to_contain_text("This guess contradicts the hints of rows 1 and 2.")
    await expect(ada.page.locator(".marked .number")).to_have_text(["1", "2"])
    await ada.press("s")
    await expect(ada.advice).to_contain_text("S fills only an empty row.")

    tap.busy = {"review", "suggest"}
    await ada.click("Suggest")
    await expect(coach).to_contain_text("The coach cannot suggest a guess just now.")
    await ada.press("Enter")
    await expect(coach).to_contain_text("The coach could not check this guess.")
    await ada.pause()
    await ada.press("Enter")
    await ada.says("Turn 4")

    tap.busy, tap.holding = set(), {"suggest"}
    await ada.press("s")
    await tap.holds(1)
    await ada.press("2")
    tap.release()
    tap.holding = set()
    await ada.enter("Message", "after the late answer")
    await expect(ada.page.get_by_role("log")).to_contain_text("after the late answer")
    await ada.holds("Ye - - - - - -")
    await ada.click("Suggest")
    await expect(coach).to_contain_text(re.compile(r"codes left The coach suggests this row\."))
    await expect(ada.page.locator(".slots .hole")).to_have_count(0)
    assert tap.asked.count("guess") == 3
    await ada.visit("Logik")
    await expect(ada.card("Your matches")).to_contain_text("coached")
