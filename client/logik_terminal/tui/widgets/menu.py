"""A list of things to do, under headings.

Entries are known by their keys, never by their places. The selection follows its entry, and if that goes, it stays
on a stand-in that does nothing.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual import events
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from logik_protocol.translation import _
from logik_terminal.tui.input_routing import Clickable
from logik_terminal.tui.widgets.canvas import Action

_LABEL_WIDTH = 24


class Entry(NamedTuple):
    """Without an action it is a heading."""

    key: Hashable
    label: str
    detail: str = ""
    action: Action | None = None


def section(key: str, label: str, detail: str = "") -> Entry:
    return Entry(("heading", key), label, detail)


class Menu(OptionList, Clickable):
    def __init__(self) -> None:
        super().__init__(markup=False)
        self._entries: list[Entry] = []
        self._marked: int | None = None

    def show(self, entries: Sequence[Entry]) -> None:
        entries = list(entries)
        keys = [entry.key for entry in entries]
        if self.highlighted is None:
            selected = next((at for at, entry in enumerate(entries) if entry.action), None)
        elif (was := self._entries[self.highlighted]).key in keys:
            selected = keys.index(was.key)
        else:
            selected = min(self.highlighted, len(entries))
            entries.insert(selected, was._replace(detail=_("is no longer there"), action=self.app.bell))

        before = self._entries
        self._entries = entries
        if _looks(entries) != _looks(before):
            scrolled = self.scroll_y
            moved = selected != self.highlighted
            self._marked = None
            self.set_options([Option(_text(entry, selected=False), disabled=not entry.action) for entry in entries])
            self.highlighted = selected
            if not moved:
                self.scroll_to(y=scrolled, animate=False, immediate=True)

    def meaning_of(self, click: events.MouseDown) -> Hashable:
        at = self.screen.get_style_at(*click.screen_offset).meta.get("option")
        return None if at is None else self._entries[at].key

    def action_select(self) -> None:
        if self.highlighted is not None and (action := self._entries[self.highlighted].action):
            action()

    def watch_highlighted(self, highlighted: int | None) -> None:
        """The selection is part of the text, because the terminal's own colours leave a style nothing to change."""
        for at in {self._marked, highlighted}:
            if at is not None and at < self.option_count:
                self.replace_option_prompt_at_index(at, _text(self._entries[at], selected=at == highlighted))
        self._marked = highlighted
        super().watch_highlighted(highlighted)


def _looks(entries: Sequence[Entry]) -> list[Entry]:
    """Actions are made afresh each time, and never compare equal."""
    return [entry._replace(action=None) for entry in entries]


def _text(entry: Entry, *, selected: bool) -> Text:
    if entry.action is None:
        return Text.assemble("\n", (entry.label, "bold"), (f"  {entry.detail}", "dim"))
    label = set_cell_size(entry.label, max(_LABEL_WIDTH, cell_len(entry.label)))
    if selected:
        return Text.assemble((f"> {label} ", "reverse bold"), f" {entry.detail}")
    return Text.assemble(f"  {label}  ", (entry.detail, "dim"))
