"""A dialog that asks the server for things."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.worker import Worker

from logik_protocol.translation import translate
from logik_terminal.text import advice
from logik_terminal.tui.screens.dialogs import Dialog
from logik_terminal.tui.screens.menu_dialog import MenuDialog
from logik_terminal.tui.screens.settings import SettingsDialog
from logik_terminal.tui.screens.view import Work
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.widgets.clickable_text import Action


class ServerDialog(MenuDialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f9", "close", priority=True)]

    def __init__(self, title: str, session: PlayerSession) -> None:
        super().__init__(title)
        self.session = session
        self.client = session.client
        self._asking: Worker[None] | None = None

    def remark(self) -> Text:
        return Text(self.message if self.client.connected else translate(advice.LOST), "bold")

    def ask(self, work: Callable[[], Work]) -> None:
        """One thing at a time, so that a key pressed twice asks once."""
        if self._asking is None or self._asking.is_finished:
            self.message = ""
            self._asking = self.act(work())

    def doing(self, work: Callable[..., Work], *arguments: object) -> Action:
        return partial(self.ask, partial(work, *arguments))

    def change_settings(self) -> None:
        self.app.push_screen(SettingsDialog(self.session.chosen))

    def replace_with(self, dialog: Dialog) -> None:
        if self.is_active:
            self.action_close()
            self.app.push_screen(dialog)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable:
            event.stop()
            self.type(event.character or "")

    def type(self, text: str) -> None:
        """Whoever types on did not mean to open this, and their Enter must not choose from it."""
        self.action_close()
