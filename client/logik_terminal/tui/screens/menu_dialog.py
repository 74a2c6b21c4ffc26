"""Dialogs that offer a menu."""

from collections.abc import Hashable, Iterable
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from logik_protocol.translation import N_, translate
from logik_terminal.tui.screens.dialogs import Dialog
from logik_terminal.tui.widgets.clickable_text import Action, ClickableStatic, ClickableText, Paragraph
from logik_terminal.tui.widgets.entries import Entry
from logik_terminal.tui.widgets.menu import Menu


class MenuDialog(Dialog):
    """`start_at` is the key of the entry that is selected at first."""

    AUTO_FOCUS = "Menu"
    HOW = N_("Arrows and Enter, or click.")
    HOW_TO_CLOSE = N_("Esc close")

    def __init__(self, title: str, start_at: Hashable = None) -> None:
        super().__init__(title)
        self.menu = Menu()
        self._start_at = start_at
        self._remark = Paragraph("remark")
        self._keys = ClickableStatic("how")

    def content(self) -> ComposeResult:
        yield self.menu
        yield self._remark
        yield self._keys

    def entries(self) -> Iterable[Entry]:
        return ()

    def remark(self) -> Text:
        """For under the menu."""
        return Text()

    def redraw(self) -> None:
        if self.is_attached and self._keys.is_attached and self.app.is_running:
            self.menu.show(list(self.entries()), start_at=self._start_at)
            self._remark.say(self.remark())
            drawn = ClickableText()
            drawn.add(f"{translate(self.HOW)}   ", "dim")
            drawn.add(translate(self.HOW_TO_CLOSE), "dim", self.action_close)
            self._keys.show(drawn)


class ChoiceDialog(MenuDialog):
    """It closes before the chosen entry acts."""

    def __init__(self, title: str, entries: Iterable[Entry], start_at: Hashable = None) -> None:
        super().__init__(title, start_at)
        self._entries = [each._replace(action=each.action and partial(self._choose, each.action)) for each in entries]

    def entries(self) -> Iterable[Entry]:
        return self._entries

    def _choose(self, action: Action) -> None:
        if self.is_active:
            self.action_close()
            action()
