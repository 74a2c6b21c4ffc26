"""Regenerates the page's pictures in docs/images: `python -m tests.generators.browser_pictures`."""

import asyncio
import re
import tempfile
from pathlib import Path

from playwright.async_api import expect

from tests.browser import chromium
from tests.browser.tab import Tab, sign_in, site
from tests.support.host import Host, turn

IMAGES = Path(__file__).parents[2] / "docs" / "images"
TURNS = (
    ([0, 0, 1, 1, 2], [0, 1, 2, 3, 4]),
    ([3, 3, 4, 4, 2], [0, 0, 5, 5, 3]),
    ([5, 6, 4, 4, 2], [0, 3, 6, 1, 1]),
)


async def mid_match(host):
    match, white, black = await host.duel()
    await black.ok("watch", match=match)
    for number, guesses in enumerate(TURNS, start=1):
        await turn(match, white, black, number, guesses)
    await black.guess(match, len(TURNS) + 1, [0, 3, 7, 3, 1])
    await white.ok("chat", match=match, text="Good luck!")
    await black.ok("chat", match=match, text="You too. No peeking.")
    return match, white, black


async def shoot(browser, host):
    match, white, _ = await mid_match(host)
    context = await browser.new_context(viewport={"width": 1100, "height": 780}, reduced_motion="reduce")
    await sign_in(context, white.token)
    tab = Tab(await context.new_page())
    await tab.page.goto(f"{site(host)}m/{match}")
    await tab.says("Your move")
    await tab.type("/out 12\n/sure 3 @5\n765")
    await tab.page.screenshot(path=IMAGES / "browser.png")

    await (await host.player("Cy")).ok("queue", settings={"bank": 300, "increment": 3})
    context = await browser.new_context(viewport={"width": 1100, "height": 490})
    await sign_in(context, (await host.player("Di")).token)
    page = await context.new_page()
    await page.goto(site(host))
    await expect(page.locator(".front")).to_contain_text(re.compile("One try.*Level 1 bot.*Cy"))
    await page.screenshot(path=IMAGES / "front-page.png")


async def main():
    with tempfile.TemporaryDirectory() as folder, chromium.running() as address:
        host = await Host(Path(folder) / "logik.db").start()
        try:
            async with chromium.connected(address) as browser:
                await shoot(browser, host)
        finally:
            await host.close()


if __name__ == "__main__":
    asyncio.run(main())
