"""What a reveal and a result look like, and a hint in words."""

from playwright.async_api import expect

from tests.browser.tab import site
from tests.support.host import BLACK_CODE, MISS, turn

NOTE_MOTION = """window.moved = new Set();
addEventListener("animationstart", ({ animationName }) => moved.add(animationName))"""
MOVED = """async () => {
  for (const frame of [1, 2]) await new Promise(requestAnimationFrame);
  return [...moved];
}"""


async def test_only_what_is_heard_live_moves_and_only_for_those_who_want_motion(host, gateway, browse):
    match, white, black = await host.duel()
    await turn(match, white, black, 1)
    lively, still = await browse("about:blank"), await browse("about:blank")
    await lively.page.emulate_media(reduced_motion="no-preference")
    for tab, address in (lively, gateway.url), (still, site(host)):
        await tab.page.add_init_script(NOTE_MOTION)
        await tab.page.goto(f"{address}m/{match}#player={white.token}")
        await tab.says("Turn 2")
    gateway.cut()
    await turn(match, white, black, 2)
    gateway.mend()
    await lively.says("Turn 3")
    assert await lively.page.evaluate(MOVED) == []

    session = await lively.page.context.new_cdp_session(lively.page)
    await session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    await turn(match, white, black, 3)
    await lively.play(4, "76553")  # The reveal has not finished, and never will at this rate.
    await lively.says("Your guess is locked in.")
    await session.send("Animation.setPlaybackRate", {"playbackRate": 1})
    await black.guess(match, 4, MISS)
    await lively.page.wait_for_function(
        "() => ['turn-over', 'drop-in', 'announce', 'fall'].every(each => moved.has(each))"
    )
    await still.says("You win")
    assert await still.page.evaluate(MOVED) == []
    await lively.page.reload()
    await lively.says("You win")
    assert await lively.page.evaluate(MOVED) == []


async def test_the_latest_hint_can_be_read_in_words(host, browse):
    match, white, black = await host.duel()
    tab = await browse(f"{site(host)}m/{match}", white.token)
    words = tab.page.locator(".reading")
    await tab.click("In words")
    await expect(words).to_have_text("There is no hint yet.")
    await tab.play(1, "56113")
    await black.guess(match, 1, MISS)
    first = (
        "Your row 1: 2 black, 1 white. 2 pegs are the right colour in the right slot (black). "
        "1 peg is a right colour in a wrong slot (white). The code has 2 pegs that this row lacks."
    )
    await expect(words).to_have_text(first)
    await turn(match, white, black, 2, (BLACK_CODE, MISS))
    await expect(words).to_contain_text("that is the code.")
    await tab.says("You win")
    await tab.press("ArrowLeft")
    await expect(words).to_have_text(first)
