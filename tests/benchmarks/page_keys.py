"""The CPU that a key costs the page, on a small board and on the largest: `python -m tests.benchmarks.page_keys`.

It counts all of Chromium's processes, so style, layout and painting are in it, and lets a frame pass after each key.
"""

import asyncio
import statistics
import tempfile
from pathlib import Path

from tests.browser import chromium
from tests.browser.tab import Tab, sign_in, site
from tests.support.host import Host, turn

BOARDS = {"codebreaker-intermediate": (4, 4), "master-extreme": (7, 29)}
"""The pegs in a row, and the turns that are played first."""
KEYS = ["1", "2", "3", "Backspace", "Backspace", "Backspace"] * 15
ROUNDS = 5
FRAME_SECONDS = 0.04


async def cpu_seconds(session):
    return sum(each["cpuTime"] for each in (await session.send("SystemInfo.getProcessInfo"))["processInfo"])


async def milliseconds_a_key(browser, host, variant):
    pegs, turns = BOARDS[variant]
    code = list(range(pegs))
    match, white, black = await host.duel(codes=(code, code), variant=variant, clock=None)
    for number in range(1, turns + 1):
        await turn(match, white, black, number, (code[::-1], code[::-1]))
    context = await browser.new_context(viewport={"width": 1280, "height": 800})
    await sign_in(context, white.token)
    tab = Tab(await context.new_page())
    await tab.page.goto(f"{site(host)}m/{match}")
    await tab.says("Your move")
    session = await browser.new_browser_cdp_session()
    costs = []
    for _round in range(ROUNDS):
        before = await cpu_seconds(session)
        for key in KEYS:
            await tab.press(key)
            await asyncio.sleep(FRAME_SECONDS)
        costs.append(1000 * (await cpu_seconds(session) - before) / len(KEYS))
    await context.close()
    return statistics.median(costs)


async def main():
    with tempfile.TemporaryDirectory() as folder, chromium.running() as address:
        host = await Host(Path(folder) / "logik.db").start()
        try:
            async with chromium.connected(address) as browser:
                for variant in BOARDS:
                    print(f"{variant}: {await milliseconds_a_key(browser, host, variant):.1f} ms of CPU for a key")
        finally:
            await host.close()


if __name__ == "__main__":
    asyncio.run(main())
