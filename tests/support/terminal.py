"""The full-screen client under Textual's pilot, seen and used as a person would."""

import asyncio
import re
from contextlib import asynccontextmanager

from textual import events
from textual._xterm_parser import XTermParser

from logik_terminal.tui.navigator import Navigator
from tests.support.peer import PATIENCE

ESC, UP, LEFT = "\x1b[27u", "\x1b[A", "\x1b[D"
F1, F2, F3, F4, F8, F9 = "\x1bOP", "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[19~", "\x1b[20~"
F5, F6, F7, F12 = "\x1b[15~", "\x1b[17~", "\x1b[18~", "\x1b[24~"


class Terminal:
    def __init__(self, pilot, navigator):
        self.pilot, self.app = pilot, pilot.app
        self._navigator = navigator
        self._clicked_at = 0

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

    def type(self, text):
        """All at once, as only a very fast typist could. It may hold `ESC`, `UP` and the function keys."""
        for event in XTermParser().feed(text):
            self.app.post_message(event)

    async def click(self, pattern, times=1, button=1):
        """Clicks the start of the pattern's first group, or else of the pattern, and gives that place."""
        await self.shows(pattern)
        await self.pilot.pause()  # The screen may be about to be laid out again.
        found = await self.shows(pattern)
        before = found.string[: found.start(found.lastindex or 0)].split("\n")
        place = len(before[-1]), len(before) - 1
        self._clicked_at += 10  # So only those of one call are a double click.
        for _ in range(times):
            self.click_at(*place, button)
        await self.pilot.pause()
        return place

    def click_at(self, x, y, button=1):
        """As the terminal's driver does it. The pilot's own clicks go past the application."""
        for kind in events.MouseDown, events.MouseUp:
            event = kind(None, x, y, 0, 0, button, False, False, False, x, y)
            event.time = self._clicked_at
            self.app.post_message(event)


@asynccontextmanager
async def terminal(flow, size=(80, 24)):
    navigator = Navigator(flow)
    async with navigator.app.run_test(size=size) as pilot:
        yield Terminal(pilot, navigator)
