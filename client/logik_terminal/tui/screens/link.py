"""A link to hand to somebody in the room, with its QR code."""

from functools import lru_cache

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from logik_protocol.translation import _
from logik_terminal.text.qr_code import DARK, LIGHT, draw_qr_code
from logik_terminal.tui.screens.dialogs import Notice

_MARGIN = 2
_FRAME_WIDTH = 4
_FRAME_HEIGHT = 2


@lru_cache(maxsize=8)
def whole_qr_code(link: str, width: int, height: int) -> Text | None:
    """A part of a code is of no use, so it is whole or not there."""
    lines = draw_qr_code(link, _MARGIN)
    if len(lines) > height or len(lines[0]) > width:
        return None
    return Text("\n").join(Text.assemble((line, f"color({DARK}) on color({LIGHT})")) for line in lines)


def qr_code(link: str, width: int, height: int) -> Text:
    return whole_qr_code(link, width, height) or Text(_("A larger window would show the link as a QR code."), "dim")


class LinkDialog(Notice):
    def __init__(self, link: str, *more: str) -> None:
        super().__init__(_("Link"), "\n".join([link, *more]))
        self._link = link
        self._lines = 1 + len(more)

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._link)

    def content(self) -> ComposeResult:
        yield from super().content()
        width, height = self.app.size
        yield Static(qr_code(self._link, width - _FRAME_WIDTH, height - _FRAME_HEIGHT - self._lines))
