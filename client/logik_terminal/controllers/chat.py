"""Chat on its way to the server, which may be out of reach or may allow only so many lines a minute."""

import asyncio
from collections import deque
from typing import NoReturn

from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.text import quoted
from logik_protocol.translation import _
from logik_terminal.text import Reporter

_NOTICEABLE_SECONDS = 0.5


class ChatOutbox:
    """Lines leave one at a time and in order, and hold up no move. `report` hears of each that is late or refused."""

    def __init__(self, report: Reporter) -> None:
        self._report = report
        self._lines: deque[tuple[Match, str]] = deque()
        self._filled = asyncio.Event()

    @property
    def waiting(self) -> list[str]:
        return [text for _match, text in self._lines]

    def add(self, match: Match, text: str) -> None:
        self._lines.append((match, text))
        self._filled.set()

    async def keep_sending(self) -> NoReturn:
        while True:
            await self._filled.wait()
            self._filled.clear()
            while self._lines:
                await self.send(*self._lines[0])
                self._lines.popleft()

    async def send(self, match: Match, text: str) -> None:
        late = _("{text} is waiting its turn to be said.", text=quoted(text))
        loop = asyncio.get_running_loop()
        timer = loop.call_later(_NOTICEABLE_SECONDS, self._report, late)
        try:
            await match.say(text)
            if loop.time() >= timer.when():
                self._report(_("{text} has been sent.", text=quoted(text)))
        except Refusal as refusal:
            written = _("You wrote: {text}", text=quoted(text, 200))
            self._report(f"{refusal.message} {written}")
        finally:
            timer.cancel()
