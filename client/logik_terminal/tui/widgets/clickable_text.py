"""Styled text that knows what a click on each cell does, and the widgets that show it."""

from collections.abc import Callable

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.widgets import Static

Action = Callable[[], object]

_TICK_SECONDS = 0.2


class ClickableText:
    def __init__(self, text: Text | None = None) -> None:
        self.text = text or Text()
        self.x = 0
        self.y = 0
        self._hits: list[tuple[range, int, Action]] = []

    def add(self, text: str | Text, style: str = "", hit: Action | None = None) -> None:
        piece = Text(text, style) if isinstance(text, str) else text
        width = cell_len(piece.plain)
        if hit:
            self._hits.append((range(self.x, self.x + width), self.y, hit))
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

    def click(self, x: int, y: int) -> None:
        for columns, line, hit in self._hits:
            if line == y and x in columns:
                hit()


class ClickableStatic(Static):
    """Unless it `repeats`, the second half of a double click does nothing, for it may land on something new."""

    ALLOW_SELECT = False

    def __init__(self, id: str, *, repeats: bool = False) -> None:
        super().__init__(id=id, markup=False)
        self._repeats = repeats
        self._shown = ClickableText()

    def show(self, drawn: ClickableText) -> None:
        if drawn.text != self._shown.text:
            self.update(drawn.text, layout=drawn.y != self._shown.y or self.has_class("wraps"))
        self._shown = drawn

    def on_click(self, event: events.Click) -> None:
        if self._repeats or event.chain == 1:
            self._shown.click(event.x, event.y)


class Paragraph(ClickableStatic):
    """Text that wraps, and can be selected."""

    ALLOW_SELECT = True
    DEFAULT_CLASSES = "wraps"

    def say(self, text: Text) -> None:
        self.show(ClickableText(text))


class Countdown(Paragraph):
    """Text with a running time in it, which it reads again by itself."""

    def __init__(self, id: str, read: Callable[[], Text]) -> None:
        super().__init__(id)
        self._read = read

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self.tick)

    def tick(self) -> None:
        self.say(self._read())
