"""The full-screen client under Textual's pilot, seen and used as a person would."""

import asyncio
import re
from contextlib import asynccontextmanager

from textual import events

from logik_terminal.tui.navigator import Navigator
from tests.support.peer import PATIENCE


class Terminal:
    def __init__(self, pilot, navigator):
        self.pilot, self.app = pilot, pilot.app
        self._navigator = navigator

    @property
    def match(self):
        return self._navigator.match

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        """Without the rounded ends of pegs."""
        return re.sub("[▐▌]", " ", "\n".join(self.lines))

    async def shows(self, pattern):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (found := re.search(pattern, self.text)):
                    assert self.app.failure is None
                    await asyncio.sleep(0.01)
        except TimeoutError:
            raise AssertionError(f"never showed {pattern!r}:\n{self.text}") from None
        return found

    async def press(self, keys):
        await self.pilot.press(*(key for word in keys.split() for key in (word if word.isdigit() else [word])))

    async def click(self, pattern, times=1, button=1):
        """Clicks the start of the pattern's first group, or else of the pattern, and gives that place."""
        await self.shows(pattern)
        await self.pilot.pause()  # The footer may be about to be built again.
        found = await self.shows(pattern)
        before = found.string[: found.start(found.lastindex or 0)].split("\n")
        place = len(before[-1]), len(before) - 1
        for _ in range(times):
            self.click_at(*place, button)
        await self.pilot.pause()
        return place

    def click_at(self, x, y, button=1):
        """As the terminal's driver does it. The pilot's own clicks go past the application."""
        for kind in events.MouseDown, events.MouseUp:
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))


@asynccontextmanager
async def terminal(flow, size=(80, 24)):
    navigator = Navigator(flow)
    async with navigator.app.run_test(size=size) as pilot:
        yield Terminal(pilot, navigator)
