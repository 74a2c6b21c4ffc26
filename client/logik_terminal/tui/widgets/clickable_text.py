"""Styled text that knows what lies under each cell, and the widget that shows it."""

from collections.abc import Callable
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.widgets import Static

Action = Callable[[], object]


class Hit(NamedTuple):
    """What a click does. `other` is for a double or right click."""

    click: Action
    other: Action | None = None


class ClickableText:
    def __init__(self) -> None:
        self.text = Text()
        self.x = 0
        self.y = 0
        self._hits: dict[tuple[int, int], Hit] = {}

    def add(self, text: str | Text, style: str = "", hit: Hit | None = None) -> None:
        piece = Text(text, style) if isinstance(text, str) else text
        width = cell_len(piece.plain)
        if hit:
            self._hits |= {(x, self.y): hit for x in range(self.x, self.x + width)}
        self.text.append_text(piece)
        self.x += width

    def fit(self, text: Text, width: int) -> None:
        text.truncate(max(width, 1), overflow="ellipsis")
        self.add(text)

    def move_to(self, x: int) -> None:
        self.add(" " * (x - self.x))

    def newline(self) -> None:
        self.text.append("\n")
        self.x = 0
        self.y = self.y + 1

    def at(self, x: int, y: int) -> Hit | None:
        return self._hits.get((x, y))


class ClickableStatic(Static):
    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id, markup=False)
        self._shown = ClickableText()

    def show(self, drawn: ClickableText) -> None:
        if drawn.text != self._shown.text:
            self.update(drawn.text)
        self._shown = drawn

    def on_click(self, event: events.Click) -> None:
        if hit := self._shown.at(event.x, event.y):
            second = event.chain > 1 or event.button == 3
            action = hit.other if second and hit.other else hit.click
            action()
