"""Makes docs/images/terminal.png: `python -m tests.generators.terminal_picture`. It needs Chromium."""

import asyncio
import os
import re
import shutil
import tempfile
from functools import partial
from pathlib import Path

from playwright.async_api import async_playwright

from logik_terminal.controllers import finders
from tests.support.host import BLACK_CODE, Host
from tests.support.terminal import terminal

IMAGE = Path(__file__).parents[2] / "docs" / "images" / "terminal.png"
TURNS = ("11234", [0, 0, 1, 2, 3]), ("55667", [3, 4, 4, 0, 5]), ("57385", [0, 3, 6, 7, 2])


async def save(screen, path):
    """The picture that Textual exports names a web font, which gives way to an installed one."""
    picture = re.sub(r"@font-face \{.*?\}", "", screen.app.export_screenshot(title="logik play"), flags=re.DOTALL)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 1000, "height": 700})
        await page.set_content(picture.replace("Fira Code", "DejaVu Sans Mono"))
        await page.locator("svg").screenshot(path=path, omit_background=True)


async def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        host = await Host(Path(folder) / "logik.db").start()
        client, rival = await host.client("Ada"), await host.player("Bo")
        match = await rival.create()
        async with terminal(lambda navigator: navigator.play(client, partial(finders.join, id=match), [])) as screen:
            await screen.shows("Set your code")
            await rival.set_code(match, BLACK_CODE)
            await screen.press("14482 enter")
            for turn, (keys, guess) in enumerate(TURNS, start=1):
                await screen.shows(f"Turn {turn} of")
                await screen.press(f"{keys} enter")
                await rival.guess(match, turn, guess)
            await rival.guess(match, 4, [0, 3, 3, 7, 5])
            await rival.ok("chat", match=match, text="getting close")
            screen.type("/out 1248\r765")
            await screen.shows(r"Br  Gr  Pu \[__\](?s:.*)getting close")
            await save(screen, IMAGE)
        await host.close()


if __name__ == "__main__":
    asyncio.run(main())
