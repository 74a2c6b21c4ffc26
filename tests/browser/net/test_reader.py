"""What a page does when its server says something impossible, or merely something new."""

from playwright.async_api import expect

from tests.browser.tab import site
from tests.browser.tap import Tap
from tests.support.host import MISS, turn

SENTENCE = "The server sent something impossible"


async def test_an_impossible_message_gets_one_sentence_and_the_page_hangs_up(host, browse):
    match, white, black = await host.duel()
    await turn(match, white, black, 1)
    page = (await browse("about:blank")).page
    await page.clock.install()
    tap = await Tap().attach(page)
    lies = [
        ("", '{"type":"ok"', "<html>"),
        ("", '"entries":[]', '"entries":7'),
        ("tv", '"name":"Bo"', '"name":"B\\u202eo"'),
        (f"m/{match}", '"guess":[0,', '"guess":[99,'),
        (f"m/{match}", '"rows":10', '"rows":1000000'),
    ]
    for number, (path, old, new) in enumerate(lies, 1):
        tap.replace(old, new)
        await page.goto(site(host) + path)
        await expect(page.get_by_text(SENTENCE)).to_be_visible()
        await page.clock.run_for(10_000)
        assert len(tap.sockets) == number


async def test_events_that_add_up_to_too_many_rows_stop_the_match_and_its_clocks(host, browse):
    match, white, _ = await host.duel(rows=1)
    fan = await browse("about:blank")
    tap = await Tap().attach(fan.page)
    await fan.page.goto(f"{site(host)}m/{match}")
    await expect(fan.page.locator(".clock.running")).to_have_count(2)
    row = {"seat": 0, "guess": MISS, "black": 0, "white": 0}
    tap.say(type="revealed", match=match, seq=(await white.state(match))["seq"] + 1, round=1, turn=1, rows=[row, row])
    await expect(fan.page.get_by_text(SENTENCE)).to_be_visible()
    await expect(fan.page.locator(".clock.running, .row.played")).to_have_count(0)


async def test_what_a_later_server_might_add_is_ignored_or_accepted(host, browse):
    match, white, black = await host.duel()
    fan = await browse("about:blank")
    tap = await Tap().attach(fan.page)
    tap.replace('"variant":"logik"', '"variant":"future","novelty":[{"peg":99}]')
    await fan.page.goto(f"{site(host)}m/{match}")
    await fan.says("Turn 1")
    for kind in "fireworks", "constructor", "refused", "disconnected":
        tap.say(type=kind, match=match, name="")
    tap.replace('"type":"guessed"', '"type":"disconnected"')
    await turn(match, white, black, 1)
    await fan.says("Turn 2")
    await expect(fan.page.locator(".clock.running")).to_have_count(2)
    tap.replace('"resigned"', '"adjudicated"')
    await black.ok("resign", match=match)
    await fan.says("adjudicated")
