"""The real command at a real pseudo-terminal, read as the cells that a terminal would show."""

import asyncio
import re

import pyte

from tests.support.peer import PATIENCE
from tests.support.programs import Program

KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "enter": "\r",
    "escape": "\x1b[27u",
}


class Screen:
    def __init__(self, program):
        self.program = program
        self._cells = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self._cells)
        self._fed = 0

    @classmethod
    async def start(cls, cleanup, *arguments, env=None, **options):
        env = {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24", "COLORTERM": "", **(env or {})}
        program = await Program.start_at_terminal(*arguments, env=env, **options)
        cleanup.push_async_callback(program.kill)
        return cls(program)

    @property
    def text(self):
        """Without the rounded ends of pegs."""
        whole = self.program.out.rstrip("\ufffd")  # The last character may have come in part.
        self._stream.feed(whole[self._fed :])
        self._fed = len(whole)
        return re.sub("[▐▌]", " ", "\n".join(self._cells.display))

    async def shows(self, pattern):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (found := re.search(pattern, self.text)):
                    await asyncio.sleep(0.01)
        except TimeoutError:
            raise AssertionError(f"never showed {pattern!r}:\n{self.text}") from None
        return found

    async def cell(self, pattern):
        """The cell at the start of the pattern's first group, or else of the pattern."""
        found = await self.shows(pattern)
        before = found.string[: found.start(found.lastindex or 0)].split("\n")
        return self._cells.buffer[len(before) - 1][len(before[-1])]

    def type(self, *keys):
        """All at once, as only a very fast typist could."""
        self.program.type("".join(KEYS.get(key, key) for key in keys))
