"""The channel's screen while no match is live."""

from collections.abc import Awaitable, Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from logik_client.client import Client
from logik_client.match import Match
from logik_client.tui.canvas import Drawing
from logik_client.tui.stage import Key, Stage


class IdleStage(Stage[Match]):
    def __init__(self, client: Client, next_match: Awaitable[Match]) -> None:
        super().__init__(client)
        self._address, self._next_match = client.address, next_match

    def compose(self) -> ComposeResult:
        yield Drawing("title")
        yield Vertical(Static(Text("No public match is live. Waiting for one to start."), id="notes"))
        yield Drawing("keys")

    async def follow(self) -> Match:
        return await self._next_match

    def heading(self) -> tuple[str, str]:
        return f"watching {self._address}", ""

    def keys(self) -> Iterator[Key]:
        yield Key("q", "quit", self.app.exit)
