"""A dialog that offers a few things, and needs no server."""

from collections.abc import Hashable, Iterable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from logik_protocol.translation import _
from logik_terminal.tui.screens.dialogs import Dialog
from logik_terminal.tui.widgets.clickable_text import Action
from logik_terminal.tui.widgets.entries import Entry
from logik_terminal.tui.widgets.menu import Menu


class ChoiceDialog(Dialog):
    """It closes before the chosen entry acts."""

    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", priority=True)]

    def __init__(self, title: str, entries: Iterable[Entry], start_at: Hashable = None) -> None:
        super().__init__(title)
        self._start_at = start_at
        self._entries = [each._replace(action=each.action and partial(self._choose, each.action)) for each in entries]

    def content(self) -> ComposeResult:
        yield Menu()
        yield Static(Text("   ".join([_("Arrows and Enter, or click."), _("Esc close")]), "dim"))

    def on_mount(self) -> None:
        self.query_one(Menu).show(self._entries, start_at=self._start_at)

    def _choose(self, action: Action) -> None:
        if self.is_active:
            self.action_close()
            action()
