"""The line of keys and words. A click on one does what it says."""

from collections.abc import Iterable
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


def draw_banner(drawn: ClickableText, news: str, key: Key, width: int) -> None:
    """One line, with the key that answers the news at its end."""
    button = Text(f" {key.label} {key.description} ", "reverse")
    drawn.fit(Text(news, "bold"), width - button.cell_len - 1)
    drawn.move_to(width - button.cell_len)
    drawn.add(button, hit=key.action)


def draw_keys(keys: Iterable[Key], left: int, width: int) -> ClickableText:
    shown = list(keys)
    while sum(cell_len(key.text.plain) + _GAP for key in shown) - _GAP > width:
        shown.remove(max(reversed(shown), key=lambda key: key.spare))
    drawn = ClickableText()
    for key in shown:
        drawn.move_to(drawn.x + _GAP if drawn.x else left)
        drawn.add(key.text, hit=key.action)
    return drawn
