"""The Textual application: it holds one screen and the dialogs over it."""

from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

from rich.console import RenderableType
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_terminal.tui.escape import make_esc_instant
from logik_terminal.tui.people.inbox import InboxDialog
from logik_terminal.tui.screens.base import LogikScreen
from logik_terminal.tui.screens.dialogs import close_dialogs
from logik_terminal.tui.screens.view import View
from logik_terminal.tui.session import PlayerSession


class LogikApp(App[Any]):
    """Runs one flow, and exits with what that gives."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("f9", "inbox", show=False, priority=True),
        Binding("f6", "leave_queue", show=False, priority=True),
    ]

    def __init__(self, flow: Callable[[], Awaitable[object]]) -> None:
        super().__init__(ansi_color=True)
        make_esc_instant()
        self.theme = "ansi-dark"
        self.failure: Exception | None = None
        self.interrupted = False
        self._flow = flow
        self.session: PlayerSession | None = None

    def on_mount(self) -> None:
        self.run_worker(self._run_flow(), description="flow")

    def panic(self, *renderables: RenderableType) -> None:
        """Textual's driver gives up like this on input that it cannot decode. Any other panic has a return code."""
        if self.return_code:
            super().panic(*renderables)
        else:
            self.fail(Refusal("bad_input", _("This terminal does not type in UTF-8. Set it to, or add --plain.")))

    def fail(self, error: Exception) -> None:
        self.failure = error
        self.exit()

    def action_interrupt(self) -> None:
        self.interrupted = True
        self.exit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "inbox" or (self.session is not None and isinstance(self.screen, LogikScreen))

    def action_inbox(self) -> None:
        if self.session:
            self.push_screen(InboxDialog(self.session))

    def action_leave_queue(self) -> None:
        if self.session:
            self.session.queue.want(None)

    def on_view_failed(self, message: View.Failed) -> None:
        self.fail(message.error)

    async def show(self, screen: Screen[None]) -> None:
        close_dialogs(self)
        if len(self.screen_stack) == 2:  # Textual's own blank screen, and one of ours
            await self.switch_screen(screen)
        else:
            await self.push_screen(screen)

    def redraw(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, LogikScreen):
                screen.redraw()

    async def _run_flow(self) -> None:
        try:
            self.exit(await self._flow())
        except Exception as error:  # noqa: BLE001 - raised again outside, for Textual's own report would print tokens
            self.fail(error)
