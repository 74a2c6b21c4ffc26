"""A dialog that asks the server for things, and one that does so from a menu."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from logik_protocol.errors import Refusal
from logik_protocol.translation import _, translate
from logik_terminal.text import advice
from logik_terminal.tui.screens.dialogs import Dialog
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.widgets.clickable_text import Action, ClickableStatic, ClickableText, Paragraph
from logik_terminal.tui.widgets.entries import Entry
from logik_terminal.tui.widgets.menu import Menu


class ServerDialog(Dialog):
    """It does one thing at a time, so that a key pressed twice asks once."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f9", "close", priority=True)]

    def __init__(self, title: str, session: PlayerSession) -> None:
        super().__init__(title)
        self.session = session
        self.client = session.client
        self.message = ""
        self._busy = False
        self._message = Paragraph("message")
        self._keys = ClickableStatic("how")

    def content(self) -> ComposeResult:
        yield from self.body()
        yield self._message
        yield self._keys

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def how(self) -> str:
        """The keys, but for Esc."""
        raise NotImplementedError

    def draw(self) -> None:
        """Bring the body up to date."""

    def on_mount(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if not (self.is_attached and self._keys.is_attached and self.app.is_running):
            return
        message = self.message if self.client.connected else translate(advice.LOST)
        self._message.say(Text(message, "bold"))
        drawn = ClickableText()
        drawn.add(self.how() + "   ", "dim")
        drawn.add(_("Esc close"), "dim", self.action_close)
        self._keys.show(drawn)
        self.draw()

    def act(self, work: Callable[[], Awaitable[object]]) -> None:
        """A refusal becomes the dialog's message."""

        async def acting() -> None:
            try:
                await work()
            except Refusal as refusal:
                self.message = refusal.message
            except Exception as error:  # noqa: BLE001 - passed on, for Textual's own report would print tokens
                self.post_message(self.Failed(error))
            self._busy = False
            self.redraw()

        if not self._busy:
            self._busy = True
            self.message = ""
            self.run_worker(acting(), description="dialog")

    def replace_with(self, dialog: Dialog) -> None:
        if self.is_active:
            self.action_close()
            self.app.push_screen(dialog)


class MenuDialog(ServerDialog):
    AUTO_FOCUS = "Menu"

    def body(self) -> ComposeResult:
        yield Menu()

    def entries(self) -> Iterable[Entry]:
        raise NotImplementedError

    def how(self) -> str:
        return _("Arrows and Enter, or click.")

    def draw(self) -> None:
        self.query_one(Menu).show(list(self.entries()))

    def doing(self, work: Callable[..., Awaitable[object]], *arguments: object) -> Action:
        return partial(self.act, partial(work, *arguments))

    def on_key(self, event: events.Key) -> None:
        if event.is_printable:
            event.stop()
            self.type(event.character or "")

    def type(self, text: str) -> None:
        """Whoever types on did not mean to open this, and their Enter must not choose from it."""
        self.action_close()
