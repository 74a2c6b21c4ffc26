"""The Textual application: it holds one screen and the dialogs over it, and gives them the input."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_terminal.tui.input_routing import FooterPress, InputRouter, KeyOwner
from logik_terminal.tui.people.inbox import InboxDialog
from logik_terminal.tui.screens.base import LogikScreen
from logik_terminal.tui.screens.dialogs import Dialog
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.widgets.footer import name_of_key


class LogikApp(App[None]):
    """Runs one flow, and exits when that ends."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("tab", "inbox", show=False, priority=True),
    ]

    def __init__(self, flow: Callable[[], Awaitable[object]]) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self.failure: Exception | None = None
        self.interrupted = False
        self._flow = flow
        self.input_router = InputRouter(self)
        self.session: PlayerSession | None = None

    def on_mount(self) -> None:
        self.run_worker(self._run_flow(), description="flow")

    async def on_event(self, event: events.Event) -> None:
        fresh = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        if not (fresh and await self.input_router.handle(event)):
            await super().on_event(event)

    def simulate_key(self, key: str) -> None:
        self.post_message(FooterPress(key, None))

    def get_key_display(self, binding: Binding) -> str:
        return name_of_key(binding.key) or super().get_key_display(binding)

    def panic(self, *renderables: RenderableType) -> None:
        """Textual's driver gives up like this on input that it cannot decode. Any other panic has a return code."""
        if self.return_code:
            super().panic(*renderables)
        else:
            self.failure = Refusal("bad_input", _("This terminal does not type in UTF-8. Set it to, or add --plain."))
            self.exit()

    def action_interrupt(self) -> None:
        self.interrupted = True
        self.exit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "inbox" or (self.session is not None and isinstance(self.screen, LogikScreen))

    def action_inbox(self) -> None:
        if self.session:
            self.push_screen(InboxDialog(self.session))

    def on_dialog_failed(self, message: Dialog.Failed) -> None:
        self.failure = message.error
        self.exit()

    def on_logik_screen_match_began(self) -> None:
        self.make_way()

    async def show(self, screen: Screen[None]) -> None:
        """A dialog keeps the keyboard until the player closes it."""
        while isinstance(self.screen, Dialog):
            await self.screen.closed.wait()
        if len(self.screen_stack) == 2:  # Textual's own blank screen, and one of ours
            await self.switch_screen(screen)
        else:
            await self.push_screen(screen)

    def redraw(self) -> None:
        if isinstance(self.screen, KeyOwner):
            self.screen.redraw()

    def close_dialogs(self) -> None:
        while isinstance(self.screen, Dialog):
            self.screen.action_close()

    def make_way(self) -> None:
        """Closes the dialogs that must not hide a match."""
        while isinstance(self.screen, Dialog) and self.screen.gives_way:
            self.input_router.ignore_until_pause()
            self.screen.action_close()

    async def _run_flow(self) -> None:
        try:
            await self._flow()
        except Exception as error:  # noqa: BLE001 - raised again outside, for Textual's own report would print tokens
            self.failure = error
        self.exit()
