import re

from playwright.async_api import expect

from logik_server.embedding import Limits
from tests.browser.tab import PHONE, queue_has, site
from tests.support.holding import hold_back
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn
from tests.support.peer import board


async def test_a_page_says_that_it_is_held_back_for_as_long_as_it_is(new_host, browse):
    host = await new_host(limits=Limits())
    lists = await hold_back(host)
    tab = await browse(f"{site(host)}#leaderboard")
    held = tab.page.get_by_text("Held back by the server's limits")
    await expect(held).to_be_visible()
    lists.open.set()
    await expect(tab.page.get_by_text("Nobody has a rating yet.")).to_be_visible()
    await expect(held).to_be_hidden()


async def test_a_friend_plays_over_plain_http_under_a_prefix_through_outages(host, gateway, browse):
    ada = await host.player()
    match = await ada.create(private=True)
    bo = await browse(f"{gateway.url}m/{match}")
    assert await bo.page.evaluate("[crypto.subtle, navigator.clipboard]") == [None, None]
    await bo.enter("Your name", "Bo")
    await bo.play(0, "76553")
    await ada.set_code(match, WHITE_CODE)
    await bo.says("Turn 1")
    await bo.press(*"144")

    gateway.cut()
    outage = bo.page.get_by_text("The connection is lost")
    await expect(outage).to_be_visible()
    await ada.guess(match, 1, MISS)
    gateway.mend()
    await expect(bo.left.get_by_role("timer")).to_have_text("✓ ready")
    await expect(outage).to_be_hidden()
    await bo.holds("Re Or Or - -")

    gateway.cut()
    await bo.press(*"82", "Enter")
    await expect(bo.page.get_by_role("img", name="Sending…")).to_be_visible()
    gateway.mend()
    await bo.says(re.compile("You win.*verified"))
    assert len(board(await ada.state(match), 1)["rows"]) == 1

    await bo.visit("Lobby")
    await bo.choose("Friend")
    await bo.click("Create invitation")
    await bo.click("Copy")
    await expect(bo.button("Copied")).to_be_visible()
    await expect(bo.page.get_by_label("Send this link")).to_have_value(re.compile(f"^{gateway.url}m/\\w+$"))

    await bo.visit("Play")
    await bo.play_anyone.click()
    await expect(bo.queue).to_contain_text("Waiting for an opponent")
    gateway.cut()
    await expect(outage).to_be_visible()
    gateway.mend()
    await ada.ok("queue")
    await queue_has(ada, 2)
    await host.clock.advance(4)  # Two who have just played are not paired at once.
    await bo.says("set your secret code")

    await bo.page.goto(f"{gateway.url}tv")
    await expect(bo.page.locator(".tile")).to_have_count(1)
    assert not gateway.strays


async def test_a_link_works_as_pasted_from_a_sentence_and_a_lost_server_shows_no_clock(host, browse):
    match, *_ = await host.duel()
    fan = await browse(f"{site(host)}tv/")
    await expect(fan.page.locator(".tile")).to_have_count(1)
    await fan.page.goto(f"{site(host)}m/{match.upper()}).")
    await expect(fan.left.get_by_role("timer")).to_contain_text(":")
    await host.stop()
    await expect(fan.page.locator(".clock.running")).to_have_count(0)
    await host.start()
    await expect(fan.page.locator(".clock.running")).to_have_count(2)


async def test_a_lying_server_is_found_out_and_a_lost_event_is_made_up_for(host, gateway, browse):
    def replace(old, new):
        gateway.down = lambda data: data.replace(old, new)

    fan = await browse(gateway.url)
    lies = {
        (b'"black":1,"white":1', b'"black":2,"white":0'): "was 2 black, 0 white, but 11223 earns 1 black, 1 white",
        (b'"code":[0,3,3,7,1]', b'"code":[0,3,7,3,1]'): "White's code in round 1, 14842, does not match its commitment",
        (b'"winner":0', b'"winner":1'): "says 'won by Black, cracked', but the boards give 'won by White",
    }
    for lie, finding in lies.items():
        match, white, black = await host.duel()
        await fan.page.goto(f"{gateway.url}m/{match}")
        await fan.says("Turn 1")
        replace(*lie)
        await turn(match, white, black, 1, (BLACK_CODE, MISS))
        await expect(fan.page.get_by_role("alert").filter(has_text="is false")).to_contain_text(finding)
        await fan.says("wins")
        await expect(fan.status).not_to_contain_text("verified")

    match, white, black = await host.duel()
    await fan.page.goto(f"{gateway.url}m/{match}")
    await fan.says("Turn 1")
    replace(b'"revealed","match"', b'"revealed","latch"')
    await turn(match, white, black, 1)
    await expect(fan.page.locator(".row.played")).to_have_count(2)


async def test_half_an_emoji_does_not_hold_up_a_request(host, browse):
    tab = await browse(site(host))
    await tab.play_anyone.click()
    field = tab.page.get_by_label("Your name", exact=True)
    await field.evaluate("field => { field.value = 'Bo😀'.slice(0, 3) }")
    await field.press("Enter")
    await expect(tab.page.locator(".account")).to_contain_text("Bo\ufffd")


async def test_the_news_of_a_lost_connection_covers_nothing_and_moves_nothing(host, browse):
    match, white, _ = await host.duel()
    tabs = [await browse(f"{site(host)}m/{match}", white.token, **screen) for screen in ({}, PHONE)]

    async def places(tab):
        return [await each.bounding_box() for each in (tab.page.locator(".account"), tab.left, tab.button("Guess"))]

    for tab in tabs:
        await tab.says("Your move")
    before = [await places(tab) for tab in tabs]
    await host.stop()
    for tab, was in zip(tabs, before, strict=True):
        banner = tab.page.get_by_text("The connection is lost")
        await expect(banner).to_be_in_viewport(ratio=1)
        assert await places(tab) == was
        box = await banner.bounding_box()
        for control in await tab.page.locator("header :is(a, button):visible").all():
            assert (await control.bounding_box())["y"] >= box["y"] + box["height"]


async def test_a_screen_that_is_opened_in_an_outage_says_so_until_it_can_be_shown(host, browse):
    tab = await browse(site(host))
    await expect(tab.page.get_by_text("Nobody else is waiting")).to_be_visible()
    await host.stop()
    await tab.visit("Leaderboard")
    await expect(tab.page.get_by_role("main")).to_have_text("The connection is lost. Reconnecting...")
    await host.start()
    await expect(tab.page.get_by_role("main")).to_contain_text("Nobody has a rating yet.")
    await expect(tab.page.get_by_text("The connection is lost")).to_have_count(0)


async def test_chat_outlasts_a_restart_and_no_line_is_doubled(host, gateway, browse):
    match, white, black = await host.duel()
    await white.ok("chat", match=match, text="hello")
    fan = await browse(f"{gateway.url}m/{match}")
    lines = fan.page.get_by_role("log").locator("p")
    await expect(lines).to_contain_text(["hello"])

    gateway.cut()
    await white.ok("chat", match=match, text="hello")
    await black.ok("chat", match=match, text="good luck")
    gateway.mend()
    await expect(lines).to_contain_text(["hello", "hello", "good luck"])

    gateway.cut()
    await host.restart()
    black = await host.again(black)
    await black.ok("watch", match=match)
    await black.ok("chat", match=match, text="back again")
    gateway.mend()
    await expect(lines).to_contain_text(["hello", "hello", "good luck", "back again"])
    await expect(lines).to_have_count(4)
