"""The application, and the ways through its screens."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from rich.console import RenderableType
from rich.traceback import Traceback
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_terminal.concurrency import first_finished
from logik_terminal.finding import finders
from logik_terminal.finding.channel import Channel
from logik_terminal.tui.input_routing import FooterPress, InputRouter
from logik_terminal.tui.match import status
from logik_terminal.tui.match.screen import MatchScreen, Preferences
from logik_terminal.tui.screens.base import LogikScreen
from logik_terminal.tui.screens.dialogs import Dialog
from logik_terminal.tui.screens.lobby import LobbyScreen, Pages
from logik_terminal.tui.screens.replay import ReplayScreen
from logik_terminal.tui.screens.settings import Choices
from logik_terminal.tui.screens.waiting import IdleScreen, WaitingScreen

T = TypeVar("T")
Flow = Callable[["LogikApp"], Awaitable[object]]


class LogikApp(App[None]):
    """Runs one flow, and exits when that ends."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", show=False, priority=True)]

    def __init__(self, flow: Flow) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self._match_screen: MatchScreen | None = None
        self.failure: Exception | None = None
        self.interrupted = False
        self._flow = flow
        self._preferences = Preferences()
        self._input_router = InputRouter(self)

    @property
    def match(self) -> Match | None:
        """The one on the screen last, if it was not left."""
        return self._match_screen.match if self._match_screen else None

    def on_mount(self) -> None:
        self.run_worker(self._run_flow(), description="flow")

    async def on_event(self, event: events.Event) -> None:
        fresh = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        if not (fresh and await self._input_router.handle(event)):
            await super().on_event(event)

    def simulate_key(self, key: str) -> None:
        self.post_message(FooterPress(key, None))

    def panic(self, *renderables: RenderableType) -> None:
        """Textual's driver gives up like this on a byte that it cannot decode."""
        if any(
            isinstance(each, Traceback) and each.trace.stacks[0].exc_type == "UnicodeDecodeError"
            for each in renderables
        ):
            self.failure = Refusal("bad_input", _("This terminal does not type in UTF-8. Set it to, or add --plain."))
            self.exit()
        else:
            super().panic(*renderables)
            self.exit(return_code=1)

    def action_interrupt(self) -> None:
        self.interrupted = True
        self.exit()

    async def present(self, screen: LogikScreen[T]) -> T:
        # A dialog keeps the keyboard until the player closes it.
        while isinstance(self.screen, Dialog):
            await self.screen.closed.wait()
        if len(self.screen_stack) == 2:  # Textual's own blank screen, and one of ours
            await self.switch_screen(screen)
        else:
            await self.push_screen(screen)
        return await screen.outcome()

    async def play(self, client: Client, finder: finders.MatchFinder | None, said: Sequence[str]) -> None:
        """Go one way into a match, if one is given, and from then on by the lobby."""
        if finder:
            await self._find_and_show(client, finder, said)
        choices = Choices()
        pages = Pages()
        message = "" if finder else " ".join(said)
        while True:
            finder = await self.present(LobbyScreen(client, choices, pages, message))
            message = ""
            try:
                await self._find_and_show(client, finder, ())
            except Refusal as refusal:
                message = refusal.message

    async def show_match(self, client: Client, match: Match, message: str = "", *, channel: bool = False) -> None:
        """A match and its rematches, until the viewer leaves."""
        while True:
            self._match_screen = MatchScreen(client, match, self._preferences, message, channel=channel)
            wants_replay = await self.present(self._match_screen)
            match = self._match_screen.match
            message = ""
            if not wants_replay:
                match.leave()
                self._match_screen = None
                return
            await self.present(ReplayScreen(match.state, match.analyse, partial(status.rematch, match)))

    async def show_channel(self, client: Client) -> None:
        channel = Channel(client)
        while True:
            match = await channel.live() or await self.present(IdleScreen(client, channel.next()))
            await first_finished(self.show_match(client, match, channel=True), channel.tire_of(match))
            match.leave()

    async def _find_and_show(self, client: Client, finder: finders.MatchFinder, said: Sequence[str]) -> None:
        waiting = WaitingScreen(client, finder, said)
        outcome = await self.present(waiting)
        if isinstance(outcome, Match):
            await self.show_match(client, outcome, " ".join(waiting.notes))
        elif outcome:
            await self._find_and_show(client, outcome, ())

    async def _run_flow(self) -> None:
        try:
            await self._flow(self)
        except Exception as error:  # noqa: BLE001 - raised again outside, for Textual's own report would print tokens
            self.failure = error
        self.exit()
