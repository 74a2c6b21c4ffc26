"""The channel's screen while no match is live."""

from collections.abc import Awaitable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widgets import Footer, Static

from logik_client.client import Client
from logik_client.match import Match
from logik_terminal.tui.canvas import Drawing
from logik_terminal.tui.stage import QUIT, Stage


class IdleStage(Stage[Match]):
    BINDINGS: ClassVar[list[BindingType]] = [QUIT]

    def __init__(self, client: Client, next_match: Awaitable[Match]) -> None:
        super().__init__(client)
        self._address, self._next_match = client.address, next_match

    def compose(self) -> ComposeResult:
        yield Drawing("title")
        yield Vertical(Static(Text("No public match is live. Waiting for one to start."), id="notes"))
        yield Footer(compact=True)

    async def follow(self) -> Match:
        return await self._next_match

    def heading(self) -> tuple[str, str]:
        return f"watching {self._address}", ""
