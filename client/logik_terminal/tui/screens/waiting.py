"""The screen on the way to a match: in the queue, waiting for a rematch, or waiting for a public match to watch."""

import asyncio
from collections.abc import Callable, Iterator, Sequence, Set
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.concepts import Level
from logik_protocol.messages.lists import Waiting
from logik_protocol.messages.state import Player
from logik_protocol.settings import Settings
from logik_protocol.titles import title_of
from logik_protocol.translation import N_, _
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import finders
from logik_terminal.controllers.players import SeveralPlayers
from logik_terminal.text import wording
from logik_terminal.tui.screens.base import QUIT, ShortcutScreen
from logik_terminal.tui.widgets.clickable_text import ClickableStatic
from logik_terminal.tui.widgets.entries import Entry, section
from logik_terminal.tui.widgets.menu import Menu

_PLAY_THE_BOT: dict[str, str] = {
    Level.EASY: N_("Play the easy bot"),
    Level.MEDIUM: N_("Play the medium bot"),
    Level.HARD: N_("Play the hard bot"),
}


class WaitingScreen(ShortcutScreen[Match | finders.MatchFinder | None]):
    """Gives the match, another finder that the player chose instead, or `None` if they gave up.

    `notes` are those of its lines that still hold once there is a match.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave", _("lobby")), QUIT]

    def __init__(
        self, client: Client, finder: finders.MatchFinder, said: Sequence[str], when_waiting: Callable[[], None]
    ) -> None:
        super().__init__(client)
        self.client = client
        self._finder = finder
        self.notes = list(said)
        self._when_waiting = when_waiting
        self._lines = list(said)
        self._others: Sequence[Waiting] | None = None
        self._candidates: list[Entry] = []

    def compose(self) -> ComposeResult:
        yield ClickableStatic("title")
        yield Static(id="notes")
        yield Menu()
        yield ClickableStatic("keys")

    async def follow(self) -> Match | None:
        with self.client.news() as news:

            async def watch_queue() -> None:
                async for others in finders.others_in_queue(self.client, news):
                    self._others = others
                    self.redraw()

            return await first_finished(
                self._finder(self.client, finders.Progress(self._note, self._show_line, self._choose)), watch_queue()
            )

    def heading(self) -> tuple[list[str], str]:
        return [str(self.client.address)], wording.tagged(self.client.player) if self.client.player else ""

    def available(self) -> Set[str]:
        """A guest has no lobby."""
        return {"leave", "quit"} if self.client.player else {"quit"}

    def action_leave(self) -> None:
        self.leave(None)

    def draw(self) -> None:
        self.query_one("#notes", Static).update(Text("\n".join([*self._lines, self.message]).strip()))
        self.query_one(Menu).show(self._candidates if self._others is None else list(self._instead(self._others)))

    def _instead(self, others: Sequence[Waiting]) -> Iterator[Entry]:
        settings = self.client.queued_for or Settings()
        yield section("meanwhile", _("Meanwhile"))
        yield Entry("wait", _("Keep waiting"), "", self.redraw)
        leaves = _("leaves the queue")
        for level in Level:
            bot = partial(finders.create, settings=settings, bot=level)
            yield Entry(level, title_of(_PLAY_THE_BOT, level), leaves, partial(self.leave, bot))
        invite = partial(finders.invite, settings=settings)
        yield Entry("friend", _("Invite a friend"), leaves, partial(self.leave, invite))
        if others:
            yield section("others", _("Waiting with other settings"), _("Enter accepts"))
        for each in others:
            key = each.player.id, each.settings
            yield Entry(key, wording.rated(each.player), wording.terms(each.settings), partial(self._accept, each))

    async def _choose(self, several: SeveralPlayers) -> Player:
        chosen: asyncio.Queue[Player] = asyncio.Queue()
        self._candidates = [
            section("candidates", _("Which player?")),
            *(Entry(each.id, wording.rated(each), "", partial(chosen.put_nowait, each)) for each in several.candidates),
        ]
        self._show_line(several.advice)
        return await chosen.get()

    def _accept(self, waiting: Waiting) -> None:
        self.act(self.client.requeue(waiting.settings.as_settings()))

    def _note(self, line: str) -> None:
        self.notes.append(line)
        self._show_line(line)

    def _show_line(self, line: str) -> None:
        self._when_waiting()
        self._lines.append(line)
        self.redraw()
