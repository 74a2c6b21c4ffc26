"""A match's page shows what is so, and holds still."""

import re

from msgspec.structs import replace
from playwright.async_api import expect

from logik_server.embedding import Limits
from tests.browser.tab import PHONE, site
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn

WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


async def play_round(match, maker, breaker, round, rows):
    await maker.set_code(match, WHITE_CODE, round)
    for number in range(1, rows + 1):
        await breaker.guess(match, number, WHITE_CODE if number == rows else MISS, round)


async def test_an_alternating_match_can_be_followed(host, browse):
    match, white, black = await host.duel(codes=None, mode="alternating", rounds=4)
    await black.ok("watch", match=match)
    ada = await browse(f"{site(host)}m/{match}", white.token)
    tv = await browse(f"{site(host)}tv")
    timed = ada.page.locator(".head", has=ada.page.locator(".clock.running"))
    await expect(timed).to_contain_text("Your code")
    await expect(ada.page.locator(".details")).to_contain_text("The shortest round wins, then the next shortest")

    await play_round(match, white, black, 1, rows=2)
    await ada.click("Go on")
    await expect(timed).to_contain_text("Bo")
    await play_round(match, black, white, 2, rows=2)
    await play_round(match, white, black, 3, rows=4)
    await black.set_code(match, WHITE_CODE, 4)
    for tab in ada, tv:
        await expect(tab.page.locator(".score")).to_contain_text("Ada 2 Bo 2, 4")

    played = ada.page.locator(".row.played")
    await expect(ada.page.locator(".halt")).to_contain_text("Round 3 is over.")
    await expect(played).to_have_count(4)
    await ada.click("Previous round")
    await white.guess(match, 1, MISS, 4)
    await ada.says("Turn 2")
    await expect(played).to_have_count(2)
    await ada.press("Escape")
    await expect(played).to_have_count(1)
    await expect(timed).to_contain_text("Your guesses")

    await white.guess(match, 2, MISS, 4)
    await white.guess(match, 3, WHITE_CODE, 4)
    await ada.says("You win. The better rounds are level, and the next score 3 against 4.")
    await tv.says("Ada wins. The better rounds are level, and the next score 3 against 4.")


async def test_a_finished_match_keeps_the_ratings_of_its_day(host, browse):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    first = await host.rated(ada, bo, winner=ada)
    await host.rated(ada, bo, winner=bo)
    state = await ada.state(first)
    change = state["result"]["ratings"][state["seat"]]
    tab = await browse(f"{site(host)}m/{first}", ada.token)
    await expect(tab.right.locator(".who")).to_contain_text(f"{change['before']} +{change['after'] - change['before']}")
    captions = tab.page.locator(".board .caption")
    await expect(captions).to_have_text(["Your code", "Bo's guesses", "Bo's code", "Your guesses"])
    await expect(tab.page.locator(".legend")).to_contain_text("black: right colour, right slot")


async def test_a_replay_keeps_its_place_in_another_language(host, browse):
    match, white, black = await host.duel()
    await turn(match, white, black, 1)
    await turn(match, white, black, 2, (BLACK_CODE, MISS))
    fan = await browse(f"{site(host)}m/{match}")
    await fan.page.get_by_role("slider").press("End")
    await fan.click("Previous turn")
    await expect(fan.card("Replay")).to_contain_text("Turn 1 of 2")
    await fan.click("Language")
    await fan.click("Français")
    await expect(fan.page.locator(".step")).to_have_text("Tour 1 sur 2")
    await expect(fan.page.locator(".row.played")).to_have_count(2)


async def test_an_abort_says_who_failed_to_move(host, browse):
    match, white, _ = await host.duel(codes=[WHITE_CODE])
    ada = await browse(f"{site(host)}m/{match}", white.token)
    await ada.says("Waiting for Bo")
    await host.clock.advance(181)
    await ada.says("The match is aborted, as no row was revealed. Bo ran out of time.")


async def test_chat_lines_wait_their_turn_and_speakers_are_told_apart(new_host, browse):
    host = await new_host(limits=replace(Limits().without_rates(), chat_per_minute=120))
    match, white, black = await host.duel()
    await black.ok("rename", name="Ada")
    await black.ok("chat", match=match, text=f"Cymru {WALES}\U000e0067")
    ada = await browse(f"{site(host)}m/{match}", white.token)
    log = ada.page.get_by_role("log").locator("p")
    await expect(log).to_contain_text([f"Ada#{black.welcome['player']['tag']} \u2068Cymru {WALES}\ufffd"])

    lines = [f"line {letter}" for letter in "abcdefg"]
    await ada.press("Tab")
    await ada.type("\n".join(lines) + "\n")
    await expect(ada.page.locator(".unsent p")).to_contain_text(["line f Waiting", "line g Waiting"])
    await expect(ada.message).to_have_value("")
    await host.clock.advance(5)
    await expect(log).to_contain_text(["Cymru", *(f"Ada#{white.welcome['player']['tag']} {line}" for line in lines)])
    await expect(ada.page.locator(".unsent")).to_be_hidden()


async def test_a_phone_holds_still_and_notices_chat(host, browse):
    match, white, black = await host.duel()
    await black.ok("rename", name="Bartholomew the Magnificent")
    ada = await browse(f"{site(host)}m/{match}", white.token, **PHONE)
    fan = await browse(f"{site(host)}m/{match}", **PHONE)

    async def places(text):
        for tab in ada, fan:
            await tab.says(text)
        fixed = ada.right, ada.button("Guess"), ada.button("Resign"), fan.right, fan.page.locator(".legend")
        return [await each.bounding_box() for each in fixed]

    at_first = await places("Turn 1")
    await ada.play(1, "11223")
    assert await places("Waiting for Bartholomew") == at_first
    await black.guess(match, 1, MISS)
    await expect(fan.page.locator(".codes-left")).to_contain_text(["left"] * 2)
    await ada.button("Guess").tap()
    await black.ok("chat", match=match, text="still there?")
    notice = ada.page.get_by_role("button", name=re.compile("1 new message.*still there"))
    await expect(notice).to_be_in_viewport(ratio=1)
    assert await places("Turn 2") == at_first
    letters = await ada.right.locator(".played .peg").first.evaluate("peg => getComputedStyle(peg).fontSize")
    assert float(letters.removesuffix("px")) >= 11

    await notice.tap()
    await expect(ada.page.get_by_role("log")).to_be_in_viewport(ratio=0.9)
    await expect(notice).to_be_hidden()
    await turn(match, white, black, 2, (BLACK_CODE, MISS))
    await fan.says("Ada wins")
    before = await fan.button("Analyse").bounding_box()
    await black.ok("rematch", match=match)
    await expect(fan.page.locator(".rematch-line")).to_contain_text("offers a rematch")
    assert await fan.button("Analyse").bounding_box() == before


async def test_an_analysis_of_seven_pegs_is_not_clipped(host, browse):
    code = list(range(7))
    match, white, black = await host.duel(codes=(code, code), variant="master-extreme")
    await turn(match, white, black, 1, (code, code))
    ada = await browse(f"{site(host)}m/{match}", white.token, **PHONE)
    await ada.button("Analyse").tap()
    await expect(ada.card("Analysis")).to_contain_text("9,727,200")
    spilling = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.textContent)"
    for width in 360, 700, 1024:
        await ada.page.set_viewport_size({"width": width, "height": 740})
        assert await ada.card("Analysis").locator(".scrolls, td").evaluate_all(spilling) == []
