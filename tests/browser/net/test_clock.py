"""What a countdown shows after the page has slept, the line has stalled, or the device's time has changed."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.browser.tab import gone, site
from tests.support.club import Club
from tests.support.host import MISS

# The device's time of day, which a test can set, and all that the page's countdowns have shown.
DEVICE = """
window.skew = 0;
const now = Date.now;
Date.now = () => now() + skew;
window.shown = new Set();
new MutationObserver(() => {
  for (const timer of document.querySelectorAll("[role=timer]")) shown.add(timer.textContent);
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


async def on_device(browse, url, token=None):
    tab = await browse("about:blank", token)
    await tab.page.add_init_script(DEVICE)
    await tab.page.goto(url)
    return tab


@asynccontextmanager
async def asleep(tab, host, seconds):
    """The page runs nothing while the block does, nor in the seconds after it. What it is sent waits for it."""
    session = await tab.page.context.new_cdp_session(tab.page)
    paused = asyncio.Event()
    session.on("Debugger.paused", lambda _where: paused.set())
    await session.send("Debugger.enable")
    await session.send("Debugger.pause")
    await paused.wait()
    yield
    await host.clock.advance(seconds)
    await session.send("Runtime.evaluate", {"expression": f"skew += {seconds * 1000}; shown.clear()"})
    await session.send("Debugger.resume")


async def counts_from(tab, pattern):
    await expect(tab.page.get_by_role("timer").filter(has_text=re.compile(pattern)).first).to_be_visible()


async def waiting_for_black(host, url, browse):
    """White has guessed. Once Black has, both have three minutes."""
    match, white, black = await host.duel(clock=180)
    await white.guess(match, 1, MISS)
    await host.clock.advance(30)
    tab = await on_device(browse, f"{url}m/{match}", white.token)
    await counts_from(tab, "2:[123]")
    return tab, lambda: black.guess(match, 1, MISS)


async def test_a_clock_that_started_while_the_page_slept_is_never_shown_too_high(host, browse):
    tab, black_moves = await waiting_for_black(host, site(host), browse)
    async with asleep(tab, host, 100):
        await black_moves()
    await counts_from(tab, "1:[012]")
    assert not [face for face in await tab.page.evaluate("[...shown]") if re.search("3:00|2:5", face)]


async def test_a_page_that_wakes_with_a_dead_socket_soon_has_another(host, gateway, browse):
    match, *_players = await host.duel(clock=180)
    tab = await browse("about:blank")
    await tab.page.clock.install(time=0)
    await tab.page.goto(f"{gateway.url}m/{match}")
    await counts_from(tab, "3:00|2:[45]")
    gateway.silence()
    await host.clock.advance(100)
    await tab.page.clock.pause_at(100)
    await expect(tab.page.get_by_role("timer").filter(has_text=":")).to_have_count(0)
    await tab.page.clock.run_for(3000)
    await expect(tab.page.locator(".outage")).to_be_visible()
    await tab.page.clock.resume()
    await counts_from(tab, "1:[012]")


async def test_news_that_a_stalled_line_held_up_leaves_the_clock_true(host, gateway, browse):
    match, white, black = await host.duel(clock=180)
    await white.guess(match, 1, MISS)
    tab = await browse("about:blank")
    await tab.page.clock.install(time=0)
    await tab.page.goto(f"{gateway.url}m/{match}")
    await counts_from(tab, "3:00|2:[45]")
    await tab.page.clock.pause_at(100)
    await counts_from(tab, "3:00")
    gateway.stall()
    await black.guess(match, 1, MISS)
    await host.clock.advance(11)
    await tab.page.clock.run_for(11_000)
    gateway.mend()
    await counts_from(tab, "2:49")


@pytest.mark.parametrize("hours", [1, -1])
async def test_a_change_of_the_devices_time_moves_no_clock(host, browse, hours):
    tab, _black_moves = await waiting_for_black(host, site(host), browse)
    await tab.page.evaluate(f"skew += {hours} * 3600_000; shown.clear()")
    await tab.page.wait_for_function("() => [...shown].some((face) => face.includes(':'))")
    faces = [face for face in await tab.page.evaluate("[...shown]") if ":" in face]
    assert all(re.search("^2:[0-3]", face) for face in faces), faces


async def test_the_wait_for_a_claim_is_true_after_a_sleep(host, browse):
    match, white, black = await host.duel(clock=600)
    await white.guess(match, 1, MISS)
    tab = await on_device(browse, f"{site(host)}m/{match}", white.token)
    await counts_from(tab, "10:00|9:[45]")
    async with asleep(tab, host, 70):
        await gone(black, white)
    await expect(tab.button("Abort the match")).to_be_visible()


async def test_the_wait_for_a_round_is_true_after_a_sleep(host, browse):
    club = await Club(host).open(4, rounds=2, pause=300)
    await club.start()
    await club.play_round()
    tab = await on_device(browse, f"{site(host)}t/{club.id}")
    await counts_from(tab, "starts in (5:00|4:[45])")
    async with asleep(tab, host, 100):
        pass
    await counts_from(tab, "starts in 3:[012]")
