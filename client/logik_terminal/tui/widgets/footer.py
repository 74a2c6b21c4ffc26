"""The line of keys and words. A click on one does what it says."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from logik_protocol.translation import pgettext
from logik_terminal.tui.widgets.clickable_text import Action, ClickableText

_GAP = 2


class Key(NamedTuple):
    """Where a language needs more room than there is, those that are most `spare` are left out. They still work."""

    label: str
    description: str
    action: Action
    spare: int = 0

    @property
    def text(self) -> Text:
        return Text.assemble((self.label, "bold"), (f" {self.description}".rstrip(), "dim"))

    @property
    def button(self) -> Text:
        return Text(f" {self.label} {self.description} ", "reverse")


def name_of_key(key: str) -> str:
    names = {
        "enter": pgettext("key", "enter"),
        "escape": pgettext("key", "esc"),
        "tab": pgettext("key", "tab"),
        "home": pgettext("key", "home"),
        "end": pgettext("key", "end"),
        "question_mark": "?",
        "left": "←",
        "right": "→",
        "up": "↑",
        "down": "↓",
    }
    return names.get(key, key)


def room_beside(keys: Sequence[Key], width: int) -> int:
    """For the news in a banner."""
    return width - sum(key.button.cell_len + 1 for key in keys)


def draw_banner(drawn: ClickableText, news: str, keys: Sequence[Key], width: int) -> None:
    """One line, with the keys that answer the news at its end."""
    room = room_beside(keys, width)
    drawn.fit(Text(news, "bold"), room)
    drawn.move_to(room)
    for key in keys:
        drawn.add(" ")
        drawn.add(key.button, hit=key.action)


def draw_keys(keys: Iterable[Key], left: int, width: int) -> ClickableText:
    shown = list(keys)
    while sum(cell_len(key.text.plain) + _GAP for key in shown) - _GAP > width:
        shown.remove(max(reversed(shown), key=lambda key: key.spare))
    drawn = ClickableText()
    for key in shown:
        drawn.move_to(drawn.x + _GAP if drawn.x else left)
        drawn.add(key.text, hit=key.action)
    return drawn
