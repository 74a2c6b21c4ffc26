"""Chat on its way to the server, which may be out of reach or may allow only so many lines a minute."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import NoReturn

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.entry.typed_pegs import holds_row
from logik_protocol.errors import Refusal
from logik_protocol.messages.state import State
from logik_protocol.text import quoted
from logik_protocol.translation import _
from logik_terminal.text import Reporter

_NOTICEABLE_SECONDS = 0.5


def has_chat(client: Client) -> bool:
    """A host can turn chat off, and on `local` there is nobody to talk to."""
    return "chat" in client.server.features and not client.address.local


def gives_away(state: State, text: str) -> bool:
    """Whether a line that a person has typed must be held back, as it may tell their code or their next guess."""
    return state.seat is not None and not state.result and holds_row(state.rules, text)


class ChatOutbox:
    """Lines leave one at a time and in order, and hold up no move. `report` hears of each that is late or refused.

    `changed` is called when a line begins or ceases to wait.
    """

    def __init__(self, report: Reporter, changed: Callable[[], None] = lambda: None) -> None:
        self._report = report
        self._changed = changed
        self._lines: deque[tuple[Match, str]] = deque()
        self._filled = asyncio.Event()

    @property
    def waiting(self) -> list[str]:
        return [text for _match, text in self._lines]

    def add(self, match: Match, text: str) -> None:
        self._lines.append((match, text))
        self._filled.set()
        self._changed()

    async def keep_sending(self) -> NoReturn:
        while True:
            await self._filled.wait()
            self._filled.clear()
            while self._lines:
                await self.send(*self._lines[0])
                self._lines.popleft()
                self._changed()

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
