"""A list of things to do, under headings.

Entries are known by their keys, never by their places. The selection follows its entry, and if that goes, it stays
on a stand-in that does nothing.
"""

from collections.abc import Hashable, Sequence

from textual import events
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from logik_protocol.translation import _
from logik_terminal.tui.widgets.entries import Density, Entry, Layout, Pick


class Menu(OptionList):
    """`picked` has, for the key of an entry with picks, which of them is chosen."""

    def __init__(self, id: str | None = None, *, wraps: bool = True) -> None:
        super().__init__(markup=False, id=id)
        self.picked: dict[Hashable, int] = {}
        self._wraps = wraps
        self._resting = False
        self._density = Density.AIRY
        self._entries: list[Entry] = []
        self._entry_layout = Layout([], None)
        self._looks: object = None
        self._clicked: Hashable = None
        self._marked: int | None = None

    @property
    def selected(self) -> Entry | None:
        return None if self.highlighted is None else self._entries[self.highlighted]

    @property
    def pick(self) -> Pick | None:
        entry = self.selected
        return entry.picks[self.picked.get(entry.key, 0)] if entry and entry.picks else None

    @property
    def room(self) -> int | None:
        """The width that entries are wrapped to. It spares a column for the scrollbar."""
        return self.size.width - 1 if self._wraps and self.size.width else None

    def show(self, entries: Sequence[Entry], *, start_at: Hashable = None, density: Density = Density.AIRY) -> None:
        """`start_at` is the key of the entry to select, if none is yet."""
        entries = list(entries)
        keys = [entry.key for entry in entries]
        if self.highlighted is None:
            first = next((at for at, entry in enumerate(entries) if not entry.is_heading), None)
            selected = keys.index(start_at) if start_at in keys else first
        elif (was := self._entries[self.highlighted]).key in keys:
            selected = keys.index(was.key)
        else:
            selected = min(self.highlighted, len(entries))
            entries.insert(selected, was._replace(detail=_("is no longer there"), action=self.app.bell))

        self._entries = entries
        self._density = density
        looks = list(map(_looks, entries)), self.room, density
        if looks != self._looks:
            self._looks = looks
            self._entry_layout = Layout(entries, self.room, density)
            scrolled = self.scroll_y
            moved = selected != self.highlighted
            self._marked = None
            text = self._entry_layout.text
            self.set_options([Option(text(at), disabled=entry.is_heading) for at, entry in enumerate(entries)])
            self.highlighted = selected
            if not moved:
                self.scroll_to(y=scrolled, animate=False, immediate=True)

    def set_resting(self, resting: bool) -> None:
        """Of two menus side by side, the one that is not in use shows no selection."""
        if resting != self._resting:
            self._resting = resting
            self.watch_highlighted(self.highlighted)

    def step_pick(self, by: int) -> None:
        if (entry := self.selected) and entry.picks:
            self.picked[entry.key] = (self.picked.get(entry.key, 0) + by) % len(entry.picks)
            self.watch_highlighted(self.highlighted)

    def on_click(self, event: events.Click) -> None:
        """The second half of a double click does not choose what has taken the first one's place."""
        at = event.style.meta.get("option")
        if event.chain == 1 and at is not None:
            self._clicked = self._entries[at].key
        elif at is None or self._entries[at].key != self._clicked:
            event.prevent_default()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        under = event.style.meta
        if "pick" in under and "option" in under:
            self.picked[self._entries[under["option"]].key] = under["pick"]
            self.watch_highlighted(self.highlighted)

    def on_resize(self) -> None:
        self.show(self._entries, density=self._density)

    def action_select(self) -> None:
        chosen = self.pick or self.selected
        if chosen and chosen.action:
            chosen.action()

    def watch_highlighted(self, highlighted: int | None) -> None:
        """The selection is part of the text, because the terminal's own colours leave a style nothing to change."""
        for at in {self._marked, highlighted}:
            if at is not None and at < self.option_count:
                selected = at == highlighted and not self._resting
                self.replace_option_prompt_at_index(at, self._entry_layout.text(at, self.picked if selected else None))
        self._marked = highlighted
        super().watch_highlighted(highlighted)


def _looks(entry: Entry) -> object:
    """Actions are made afresh each time, and never compare equal."""
    return entry.key, entry.label, entry.detail, [pick.label for pick in entry.picks]
