import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.tab import PHONE, site
from tests.support.host import turn
from tests.support.peer import PATIENCE


async def advance_until(host, tab, text):
    """A bot thinks in another process, and then waits by the server's clock."""
    async with asyncio.timeout(PATIENCE):
        while text not in await tab.status.text_content():
            await host.clock.advance(1.5)


@pytest.mark.quick
async def test_a_browser_plays_the_command_line_while_another_watches(host, browse, logik):
    terminal = await logik("play", "--server", host.url)
    await terminal.says("Waiting for an opponent")
    ada = await browse(site(host))
    await ada.click("Accept")
    await ada.enter("Your name", "Ada")
    await ada.play(0, "12345")
    await ada.says("Your code is locked in. Waiting for sam to set a code.")
    terminal.type("88877\n")

    fan = await browse(f"{site(host)}#new-match")
    await fan.card("Live matches").locator(".match-link").click()
    await expect(ada.page.locator(".details")).to_contain_text("rated · 1 watching")
    await expect(ada.page).to_have_title(re.compile("^● Your move"))
    await expect(ada.right.get_by_role("timer")).to_have_text(re.compile(r"^\d:\d\d$"))
    await ada.play(1, "88111")
    await ada.says("Your guess is locked in. Waiting for sam to guess.")
    await expect(ada.page).not_to_have_title(re.compile("Your move"))
    await fan.says("Waiting for sam to guess")
    await expect(fan.page.locator(".board .peg:not(.hole, .covered)")).to_have_count(0)

    terminal.type("21666\n")
    await expect(ada.right.get_by_role("img", name="2 black, 0 white")).to_be_visible()
    await expect(ada.left.get_by_role("img", name="0 black, 2 white")).to_be_visible()
    await expect(ada.page.locator(".code .pegs")).to_have_text(["ReYeBlOrPu", "?????"])
    await expect(fan.page.locator(".codes-left")).to_have_text([re.compile(r"\d codes left")] * 2)

    terminal.type("33333\n")
    await ada.play(2, "88877")
    await ada.says(re.compile(r"You win. The code was cracked in row 2.*Ada \d+\? \(\+\d+\).*verified"))
    await fan.says(re.compile("Ada wins.*verified"))
    await expect(ada.page.locator(".code .pegs")).to_have_text(["ReYeBlOrPu", "BkBkBkBrBr"])
    await terminal.says("You lose, Ada wins")

    await fan.press("ArrowLeft")
    await expect(fan.page.locator(".row.played")).to_have_count(2)
    await fan.click("Analyse")
    await expect(fan.card("Analysis").locator("tr[aria-current=true]")).to_contain_text(["32,768"] * 2)
    await ada.visit("Leaderboard")
    await expect(ada.page.locator("tbody bdi")).to_have_text(["Ada", "sam"])
    await ada.visit("Statistics")
    await expect(ada.card("Your results")).to_contain_text("1 won, 0 lost, 0 drawn")
    await ada.visit("History")
    await ada.page.get_by_role("link", name="won").click()
    await ada.says("You win")


async def test_a_player_resigns_and_lets_the_rematch_lapse(host, browse):
    match, white, black = await host.duel()
    await turn(match, white, black, 1)
    ada = await browse(f"{site(host)}m/{match}", white.token)
    await ada.says("Turn 2")
    await ada.press("F1")
    await expect(ada.dialog).to_contain_text("A code is 5 pegs of 8 colours")
    await ada.press("Escape")
    await ada.click("Resign")
    await ada.click("Cancel")
    assert (await white.state(match))["result"] is None
    await ada.click("Resign")
    await ada.dialog.get_by_role("button", name="Resign").click()
    await ada.says("You lose, Bo wins. You resigned.")

    await black.ok("rematch", match=match)
    await ada.click("Accept rematch")
    await ada.says("set your secret code")
    await host.clock.advance(181)
    await ada.says("The match is aborted, as no row was revealed. Both players ran out of time.")


async def test_a_phone_plays_the_longest_board_by_touch_and_then_a_bot(host, browse):
    ada = await browse(site(host), (await host.player()).token, **PHONE)
    await ada.choose("Solo", variant="master-extreme")
    assert await ada.fits()
    await ada.button("Play solo").tap()
    for name in "pink", "grey", "red", "Erase", *["empty"] * 5, "Guess":
        await ada.button(name).tap()
    await expect(ada.right.get_by_role("img", name="pink, grey, empty, empty, empty, empty, empty")).to_be_visible()
    for number in range(2, 16):
        await ada.play(number, "1------")
    await ada.says("Turn 16")
    await expect(ada.page.locator(".row.current")).to_be_in_viewport(ratio=0.9)
    await expect(ada.button("Guess")).to_be_in_viewport(ratio=1)
    await expect(ada.advice).to_be_in_viewport(ratio=1)
    assert await ada.fits()

    await ada.visit("Logik")
    await expect(ada.card("Your matches")).to_contain_text("Your move")
    await ada.choose("Bot", variant="codebreaker-easy", mode="alternating", rows=1, scoring="total")
    await ada.click("Play a bot")
    await ada.play(0, "112")
    await expect(ada.page.locator(".advice")).to_contain_text("only once, and red appears 2 times")
    await ada.play(0, ["Escape", "F4"])
    await ada.says("Waiting for")
    await advance_until(host, ada, "Round 2 of 2 Turn 1")
    await ada.play(1, ["Escape", *"123"])
    await ada.says(re.compile("(total scores are|scores are level).*verified"))
    await expect(ada.page.locator(".details tbody tr")).to_have_count(2)
