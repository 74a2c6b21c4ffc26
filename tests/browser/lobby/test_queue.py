"""Being in the queue, and seeing that somebody else is."""

import pytest
from playwright.async_api import expect

from tests.browser.tab import SMALL_PHONE, Tab, queue_has, site
from tests.browser.tap import tapped
from tests.support.peer import board

DAYS = {"clock": 86400}
GREETING = "Your match against Bo has started."


async def in_the_queue(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    tab = await browse(site(host), ada.token)
    await tab.play_anyone.dblclick()
    await queue_has(bo, 1)
    return tab, ada, bo


async def comes(host, player, **settings):
    await player.ok("queue", settings=settings)
    await host.clock.advance(1)


async def test_the_line_is_on_every_screen_until_the_player_leaves(host, browse):
    tab, _, bo = await in_the_queue(host, browse)
    await tab.press("Escape")
    await tab.visit("Statistics")
    await expect(tab.card("Your results")).to_be_visible()
    await expect(tab.queue).to_contain_text("Waiting for an opponent 3m a move, Logik · Duel")
    await queue_has(bo, 1)
    await tab.click("Leave the queue")
    await expect(tab.queue).to_have_count(0)
    await queue_has(bo, 0)


async def test_a_reload_keeps_the_player_in_the_queue(host, browse):
    tab, _, bo = await in_the_queue(host, browse)
    await tab.page.reload()
    await expect(tab.queue).to_be_visible()
    await queue_has(bo, 1)
    await bo.ok("queue")
    await tab.says("set your secret code")
    await expect(tab.queue).to_have_count(0)


async def test_a_duplicate_of_the_tab_is_not_in_the_queue(host, browse):
    tab, _, _ = await in_the_queue(host, browse)
    async with tab.page.context.expect_page() as opened:
        await tab.page.evaluate("void open(location.href)")  # As a duplicate does, it copies the tab's storage.
    twin = Tab(await opened.value)
    await expect(twin.page.get_by_text("Nobody else is waiting")).to_be_visible()
    await expect(twin.queue).to_have_count(0)


async def test_a_player_who_comes_back_to_the_page_is_told_that_they_left_the_queue(host, browse):
    tab, _, _ = await in_the_queue(host, browse)
    await tab.page.goto("about:blank")
    await tab.page.goto(site(host))
    await expect(tab.page.locator(".toast")).to_have_text("You are no longer in the queue.")


async def test_the_queue_outlasts_a_bot_game_and_a_restart(host, browse):
    tab, _, bo = await in_the_queue(host, browse)
    await tab.play_a_bot()
    await tab.click("Resign")
    await tab.dialog.get_by_role("button", name="Resign").click()
    await tab.says("aborted")
    await host.restart()
    bo = await host.again(bo)
    await queue_has(bo, 1)
    await bo.ok("queue")
    await expect(tab.page.locator(".halt")).to_contain_text(GREETING)


@pytest.mark.parametrize("clock", ["minutes a move", "days a move"])
async def test_a_person_takes_the_player_from_a_bot_and_gets_none_of_its_keys(host, browse, clock):
    ada, bo = await host.player(), await host.player("Bo")
    tab = await browse(site(host), ada.token)
    await tab.choose("Anyone", clock=clock)
    await tab.click("Quick play")
    await queue_has(bo, 1)
    await tab.visit("Play")
    await tab.play_a_bot()
    await bo.ok("queue", settings=(await bo.ok("lobby"))["queue"][0]["settings"])
    await expect(tab.page.locator(".halt")).to_contain_text(GREETING)
    await tab.type("12345\n")
    await tab.press("Escape")
    await tab.play(0, "88877")
    await tab.says("Your code is locked in")
    state = await ada.state(tab.match)
    assert board(state, 1 - state["seat"])["code"] == [7, 7, 7, 6, 6]


async def test_the_bot_game_that_was_left_waits_in_the_players_matches(host, browse):
    tab, _, bo = await in_the_queue(host, browse)
    await tab.play_a_bot()
    await tab.press(*"123")
    await bo.ok("queue")
    await expect(tab.page.locator(".halt")).to_contain_text(GREETING)
    await bo.ok("resign", match=tab.match)
    await tab.visit("Lobby")
    await tab.card("Your matches").get_by_role("link", name="Level 1 bot").click()
    await tab.holds("Re Ye Bl - -")


async def test_a_pairing_that_beats_the_leaving_takes_no_keys(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    tab, tap = await tapped(browse, ada.token)
    await tab.page.goto(f"{site(host)}#new-match")
    await tab.click("Quick play")
    await queue_has(bo, 1)
    tap.busy = {"unqueue"}  # It does not arrive in time.
    await tab.click("Leave the queue")
    await tab.page.get_by_label("Rows").focus()
    await bo.ok("queue")
    await expect(tab.page.locator(".halt")).to_contain_text(GREETING)


async def test_a_long_match_from_the_queue_takes_nobody_from_under_a_short_clock(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    tab = await browse(site(host), ada.token)
    await tab.choose("Anyone", clock="days a move", time=1)
    await tab.click("Quick play")
    await queue_has(bo, 1)
    await tab.choose("Solo", clock="minutes a move")
    await tab.click("Play solo")
    await tab.says("Turn 1")
    await bo.ok("queue", settings=DAYS)
    await expect(tab.page.locator(".banner")).to_contain_text(GREETING)
    await tab.says("Turn 1")


async def test_an_offer_in_a_bot_game_moves_nothing_and_takes_no_keys(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    tab = await browse(site(host), ada.token, **SMALL_PHONE)
    await tab.play_a_bot()
    await tab.press("1")
    places = [await each.bounding_box() for each in (tab.slot(1), tab.button("Set code"))]
    await comes(host, bo, bank=180, increment=2)
    await expect(tab.offer).to_contain_text("Bo is waiting 3+2 time bank")
    await tab.press("2")
    await tab.holds("Re Ye - - -")
    assert [await each.bounding_box() for each in (tab.slot(1), tab.button("Set code"))] == places
    await expect(tab.button("Set code")).to_be_in_viewport(ratio=1)


async def test_an_offer_goes_when_its_player_does(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    await comes(host, bo)
    tab = await browse(f"{site(host)}#daily", ada.token)
    await expect(tab.offer).to_be_visible()
    await bo.ok("unqueue")
    await host.clock.advance(1)
    await expect(tab.offer).to_have_count(0)


async def test_a_player_who_waits_for_another_clock_accepts_in_one_step(host, browse):
    tab, ada, bo = await in_the_queue(host, browse)
    await tab.play_a_bot()
    await comes(host, bo, **DAYS)
    await tab.button("Accept").dblclick()
    await expect(tab.page.locator(".details")).to_contain_text("1d a move")
    await queue_has(bo, 0)
    assert len((await ada.ok("unfinished"))["matches"]) == 2


async def test_under_a_short_clock_the_one_step_resigns_too(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    match = await ada.create(bot="1", settings={"clock": 180})
    await comes(host, bo)
    tab = await browse(f"{site(host)}m/{match}", ada.token)
    await tab.click("Resign and accept")
    await expect(tab.page.locator(".halt")).to_contain_text(GREETING)
    assert (await ada.state(match))["result"]["reason"] == "resigned"


async def test_no_game_is_resigned_for_somebody_who_has_just_left(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    match = await ada.create(bot="1", settings={"clock": 180})
    await comes(host, bo)
    tab, tap = await tapped(browse, ada.token)
    tap.replace("lobby_changed", "unheard")
    await tab.page.goto(f"{site(host)}m/{match}")
    await expect(tab.button("Resign and accept")).to_be_visible()
    await bo.ok("unqueue")
    await tab.click("Resign and accept")
    await expect(tab.page.get_by_text("Bo is no longer waiting.")).to_be_visible()
    assert (await ada.state(match))["result"] is None


async def test_no_button_takes_the_place_of_leave_the_queue(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    tab = await browse(site(host), ada.token, **SMALL_PHONE)
    await tab.play_anyone.click()
    await tab.play_a_bot()
    leave = await tab.middle(tab.button("Leave the queue"))
    await comes(host, bo, **DAYS)
    await expect(tab.button("Accept")).to_be_visible()
    assert abs((await tab.middle(tab.button("Leave the queue")))[0] - leave[0]) < 20
    await tab.click("Leave the queue")
    await expect(tab.button("Leave the queue")).to_have_count(0)
    assert (await tab.button("Accept").bounding_box())["x"] > leave[0] + 100


async def test_play_a_bot_goes_on_with_the_game_that_was_left(host, browse):
    ada = await host.player()
    match = await ada.create(bot="4")
    tab = await browse(site(host), ada.token)
    await tab.page.get_by_role("button", name="Play a bot Go on with your game").click()
    await expect(tab.page).to_have_url(f"{site(host)}m/{match}")


async def test_a_match_against_a_person_asks_for_no_lists(host, browse):
    match, white, _ = await host.duel(**DAYS)
    await comes(host, await host.player("Cy"))
    tab, tap = await tapped(browse, white.token)
    await tab.page.goto(f"{site(host)}m/{match}")
    await tab.play(1, "12345")
    await tab.says("Your guess is locked in")
    assert "browse" not in tap.asked
    await expect(tab.page.locator(".queue-line")).to_have_count(0)
