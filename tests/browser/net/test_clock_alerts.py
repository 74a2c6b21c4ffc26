"""What keeps a player from losing on time unawares."""

from playwright.async_api import expect

from tests.browser.tab import site
from tests.support.host import turn

# Headless, a tab is never hidden, and has neither a speaker nor a screen that sleeps.
DEVICE = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when) };
window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this } };
window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: async () => locks-- });
Object.defineProperty(document, "hidden", { get: () => Boolean(window.away) });
"""


async def at_match(host, browse, match, player=None):
    tab = await browse("about:blank", player and player.token)
    await tab.page.clock.install()
    await tab.page.add_init_script(DEVICE)
    await tab.page.goto(f"{site(host)}m/{match}")
    await expect(tab.page.locator(".clock").first).to_be_attached()
    return tab


async def wait(host, tab, seconds):
    await host.clock.advance(seconds)
    await tab.page.clock.fast_forward(seconds * 1000)


async def runs_low(host, tab):
    await wait(host, tab, 46)
    await expect(tab.page.locator(".low-time")).to_contain_text("seconds left.")


async def holds_locks(tab, count):
    await tab.page.wait_for_function("count => locks === count", arg=count)


async def test_low_time_is_heard_once_for_each_move(host, browse):
    match, white, black = await host.duel(clock=60)
    tab = await at_match(host, browse, match, white)
    await tab.press("1")
    await tab.page.wait_for_function("() => window.audio?.state === 'running'")
    await runs_low(host, tab)
    await tab.page.clock.run_for(1000)
    assert await tab.page.evaluate("notes") == 3

    await turn(match, white, black, 1)
    await tab.says("Turn 2")
    await wait(host, tab, 46)
    await tab.page.wait_for_function("() => notes === 6")


async def test_with_the_sound_off_a_screen_reader_is_still_told(host, browse):
    match, white, _black = await host.duel(clock=60)
    tab = await at_match(host, browse, match, white)
    await tab.page.locator(".inbox-button").click()
    await tab.page.get_by_label("Beep when my time is low").uncheck()
    await tab.press("Escape")
    await runs_low(host, tab)
    assert await tab.page.evaluate("notes") == 0


async def test_the_screen_stays_awake_until_the_match_ends(host, browse):
    match, white, black = await host.duel()
    tab = await at_match(host, browse, match, white)
    await holds_locks(tab, 1)
    await black.ok("resign", match=match)
    await holds_locks(tab, 0)


async def test_the_screen_is_kept_awake_again_after_the_page_was_hidden(host, browse):
    match, white, _black = await host.duel()
    tab = await at_match(host, browse, match, white)
    for away, locks in (False, 1), (True, 0), (False, 1):
        await tab.page.evaluate("is => { away = is; document.dispatchEvent(new Event('visibilitychange')) }", away)
        await holds_locks(tab, locks)


async def test_a_spectator_and_a_correspondent_let_their_screens_sleep(host, browse):
    (quick, *_), (slow, white, _black) = await host.duel(), await host.duel(clock=86400)
    for tab in await at_match(host, browse, quick), await at_match(host, browse, slow, white):
        await tab.page.clock.run_for(1000)
        assert await tab.page.evaluate("locks") == 0
