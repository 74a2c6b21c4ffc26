"""The screen on the way to a match: in the queue, or waiting for a rematch."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer, Static

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.concepts import Level
from logik_protocol.messages.lists import Waiting
from logik_protocol.settings import Settings
from logik_terminal import seeking
from logik_terminal.racing import first
from logik_terminal.text import wording
from logik_terminal.tui.canvas import Drawing
from logik_terminal.tui.menu import Entry, Menu, section
from logik_terminal.tui.stage import QUIT, Stage


class WaitingStage(Stage[Match | seeking.Seek | None]):
    """Gives the match, another way that the player chose instead, or `None` if they gave up."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave", "lobby"), QUIT]

    def __init__(self, client: Client, seek: seeking.Seek, said: Sequence[str]) -> None:
        super().__init__(client)
        self.client, self._seek = client, seek
        self.said = list(said)
        self._others: Sequence[Waiting] | None = None

    def compose(self) -> ComposeResult:
        yield Drawing("title")
        yield Static(id="notes")
        yield Menu()
        yield Footer(compact=True)

    async def follow(self) -> Match | None:
        with self.client.news() as news:

            async def watch_queue() -> None:
                async for others in seeking.others_in_queue(self.client, news):
                    self._others = others
                    self.redraw()

            return await first(self._seek(self.client, self._say), watch_queue())

    def heading(self) -> tuple[str, str]:
        return str(self.client.address), wording.tagged(self.client.player)

    def action_leave(self) -> None:
        self.leave(None)

    def draw(self) -> None:
        self.query_one("#notes", Static).update(Text("\n".join([*self.said, self.message]).strip()))
        self.query_one(Menu).show([] if self._others is None else list(self._instead(self._others)))

    def _instead(self, others: Sequence[Waiting]) -> Iterator[Entry]:
        settings = self.client.queued_for or Settings()
        yield section("Meanwhile")
        yield Entry("wait", "Keep waiting", "", self.redraw)
        for level in Level:
            bot = partial(seeking.create, settings=settings, bot=level)
            yield Entry(level, f"Play the {level} bot", "", partial(self.leave, bot))
        yield Entry("friend", "Invite a friend", "", partial(self.leave, partial(seeking.invite, settings=settings)))
        if others:
            yield section("Waiting with other settings", "Enter accepts")
        for each in others:
            key = each.player.id, each.settings
            yield Entry(key, wording.rated(each.player), wording.terms(each.settings), partial(self._accept, each))

    def _accept(self, waiting: Waiting) -> None:
        self.act(self.client.requeue(waiting.settings.as_settings()))

    def _say(self, line: str) -> None:
        self.said.append(line)
        self.redraw()
