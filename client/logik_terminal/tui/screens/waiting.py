"""The screen on the way to a match: waiting for a rematch, or for a public match to watch."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.messages.state import Player
from logik_protocol.settings import Settings
from logik_protocol.translation import _
from logik_terminal.controllers import finders
from logik_terminal.controllers.players import SeveralPlayers
from logik_terminal.text import wording
from logik_terminal.tui.screens.base import QUIT, ShortcutScreen
from logik_terminal.tui.widgets.clickable_text import ClickableStatic
from logik_terminal.tui.widgets.entries import Entry, section
from logik_terminal.tui.widgets.menu import Menu


class WaitingScreen(ShortcutScreen[Match | Settings | None]):
    """Gives what the finder gives, or `None` if the player gave up.

    `notes` are those of its lines that still hold once there is a match.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave(None)", _("lobby")), QUIT]

    def __init__(
        self, client: Client, finder: finders.MatchFinder, said: Sequence[str], when_waiting: Callable[[], None]
    ) -> None:
        super().__init__(client)
        self.client = client
        self._finder = finder
        self.notes = list(said)
        self._when_waiting = when_waiting
        self._lines = list(said)
        self._candidates: list[Entry] = []

    def compose(self) -> ComposeResult:
        yield ClickableStatic("title")
        yield Static(id="notes")
        yield Menu()
        yield ClickableStatic("keys")

    async def follow(self) -> Match | Settings:
        return await self._finder(self.client, finders.Progress(self._note, self._show_line, self._choose))

    def heading(self) -> tuple[list[str], str]:
        return [str(self.client.address)], wording.tagged(self.client.player) if self.client.player else ""

    def conditions(self) -> Mapping[str, object]:
        """A guest has no lobby."""
        return {"leave": self.client.player}

    def draw(self) -> None:
        self.query_one("#notes", Static).update(Text("\n".join([*self._lines, self.message]).strip()))
        self.query_one(Menu).show(self._candidates)

    async def _choose(self, several: SeveralPlayers) -> Player:
        chosen: asyncio.Queue[Player] = asyncio.Queue()
        self._candidates = [
            section("candidates", _("Which player?")),
            *(Entry(each.id, wording.rated(each), "", partial(chosen.put_nowait, each)) for each in several.candidates),
        ]
        self._show_line(several.advice)
        return await chosen.get()

    def _note(self, line: str) -> None:
        self.notes.append(line)
        self._show_line(line)

    def _show_line(self, line: str) -> None:
        self._when_waiting()
        self._lines.append(line)
        self.redraw()
