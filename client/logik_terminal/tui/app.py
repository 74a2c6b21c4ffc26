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
from logik_terminal import seeking, tv
from logik_terminal.racing import first
from logik_terminal.tui import status
from logik_terminal.tui.dialogs import Dialog
from logik_terminal.tui.idle import IdleStage
from logik_terminal.tui.lobby import LobbyStage, Pages
from logik_terminal.tui.playing import MatchStage, Preferences
from logik_terminal.tui.presses import FooterPress, Presses
from logik_terminal.tui.replay import ReplayStage
from logik_terminal.tui.settings import Choices
from logik_terminal.tui.stage import Stage
from logik_terminal.tui.waiting import WaitingStage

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
        self._stage: MatchStage | None = None
        self.failure: Exception | None = None
        self.interrupted = False
        self._flow = flow
        self._preferences = Preferences()
        self._presses = Presses(self)

    @property
    def match(self) -> Match | None:
        """The one on the screen last, if it was not left."""
        return self._stage.match if self._stage else None

    def on_mount(self) -> None:
        self.run_worker(self._run_flow(), description="flow")

    async def on_event(self, event: events.Event) -> None:
        fresh = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        if not (fresh and await self._presses.handle(event)):
            await super().on_event(event)

    def simulate_key(self, key: str) -> None:
        self.post_message(FooterPress(key, None))

    def panic(self, *renderables: RenderableType) -> None:
        """Textual's driver gives up like this on a byte that it cannot decode."""
        if any(
            isinstance(each, Traceback) and each.trace.stacks[0].exc_type == "UnicodeDecodeError"
            for each in renderables
        ):
            self.failure = Refusal("bad_input", "This terminal does not type in UTF-8. Set it to, or add --plain.")
            self.exit()
        else:
            super().panic(*renderables)
            self.exit(return_code=1)

    def action_interrupt(self) -> None:
        self.interrupted = True
        self.exit()

    async def present(self, stage: Stage[T]) -> T:
        # A dialog keeps the keyboard until the player closes it.
        while isinstance(self.screen, Dialog):
            await self.screen.closed.wait()
        await (self.switch_screen(stage) if len(self.screen_stack) == 2 else self.push_screen(stage))
        return await stage.outcome()

    async def play(self, client: Client, seek: seeking.Seek | None, said: Sequence[str]) -> None:
        """Go one way into a match, if one is given, and from then on by the lobby."""
        if seek:
            await self._seek(client, seek, said)
        choices, pages = Choices(), Pages()
        message = "" if seek else " ".join(said)
        while True:
            seek, message = await self.present(LobbyStage(client, choices, pages, message)), ""
            try:
                await self._seek(client, seek, ())
            except Refusal as refusal:
                message = refusal.message

    async def show_match(self, client: Client, match: Match, message: str = "", *, channel: bool = False) -> None:
        """A match and its rematches, until the viewer leaves."""
        while True:
            self._stage = MatchStage(client, match, self._preferences, message, channel=channel)
            wants_replay = await self.present(self._stage)
            match, message = self._stage.match, ""
            if not wants_replay:
                match.leave()
                self._stage = None
                return
            await self.present(ReplayStage(match.state, match.analyse, partial(status.rematch, match)))

    async def show_channel(self, client: Client) -> None:
        channel = tv.Channel(client)
        while True:
            match = await channel.live() or await self.present(IdleStage(client, channel.next()))
            await first(self.show_match(client, match, channel=True), channel.tire_of(match))
            match.leave()

    async def _seek(self, client: Client, seek: seeking.Seek, said: Sequence[str]) -> None:
        waiting = WaitingStage(client, seek, said)
        outcome = await self.present(waiting)
        if isinstance(outcome, Match):
            await self.show_match(client, outcome, " ".join(s for s in waiting.said if not s.startswith("Waiting")))
        elif outcome:
            await self._seek(client, outcome, ())

    async def _run_flow(self) -> None:
        try:
            await self._flow(self)
        except Exception as error:  # noqa: BLE001 - raised again outside, for Textual's own report would print tokens
            self.failure = error
        self.exit()
