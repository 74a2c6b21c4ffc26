"""The line of keys."""

from collections.abc import Iterable
from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.widgets import Footer

from logik_protocol.translation import pgettext

_GAP = 2
_SPARE_ACTIONS = "quit", "hide_code", "offer_link", "link", "offer_player", "first", "last", "cross_off", "organise"
"""Where a language needs more room than there is, these are left out, in this order. Their keys still work."""


def name_of_key(key: str) -> str | None:
    names = {
        "enter": pgettext("key", "enter"),
        "escape": pgettext("key", "esc"),
        "home": pgettext("key", "home"),
        "end": pgettext("key", "end"),
    }
    return names.get(key)


class KeyLine(Footer):
    def __init__(self) -> None:
        super().__init__(compact=True)

    def compose(self) -> ComposeResult:
        keys: list[Any] = list(super().compose())  # Textual does not export their type.
        for action in _SPARE_ACTIONS:
            if _width(keys) > self.app.size.width:
                keys = [key for key in keys if key.action != action]
        yield from keys

    def on_resize(self) -> None:
        self.call_after_refresh(self.recompose)


def _width(keys: Iterable[Any]) -> int:
    return sum(cell_len(f"{key.key_display} {key.description}") + _GAP for key in keys) - _GAP
