"""A list of things to do, under headings."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from logik_client.tui.canvas import Action


class Entry(NamedTuple):
    """Without an action it is a heading. `key` keeps it highlighted when the list changes around it."""

    label: str
    detail: str = ""
    action: Action | None = None
    key: str = ""


class Menu(OptionList):
    def __init__(self) -> None:
        super().__init__(markup=False)
        self._entries: Sequence[Entry] = ()

    def show(self, entries: Sequence[Entry]) -> None:
        before, self._entries = self._entries, entries
        if [entry[:2] for entry in entries] == [entry[:2] for entry in before]:
            return
        was = None if self.highlighted is None else before[self.highlighted]
        self.set_options([Option(_text(entry), disabled=entry.action is None) for entry in entries])
        usable = [at for at, entry in enumerate(entries) if entry.action]
        same = [at for at in usable if was and (entries[at].key or entries[at].label) == (was.key or was.label)]
        self.highlighted = next(iter(same + usable), None)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self._entries) and (action := self._entries[event.option_index].action):
            action()


def _text(entry: Entry) -> Text:
    if entry.action is None:
        return Text.assemble("\n", (entry.label, "bold"), (f"  {entry.detail}", "dim"))
    return Text.assemble(f"  {entry.label:24}  ", (entry.detail, "dim"))
