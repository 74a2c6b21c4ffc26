"""A match's chat, and the field in which a line is written."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.reactive import var
from textual.widgets import Static

from logik_protocol.messages.state import ChatLine, Player
from logik_protocol.text import MAX_CHAT
from logik_protocol.translation import _
from logik_protocol.words import Word
from logik_terminal.text import wording
from logik_terminal.tui.widgets.field import Field


class ChatInput(Field):
    """It keeps the keyboard after a line is sent, because people type on. A line that is held back stays in it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll_chat(-1)"),
        Binding("down", "scroll_chat(1)"),
        Binding("escape", "screen.focus_row", priority=True),
    ]

    def action_scroll_chat(self, lines: int) -> None:
        self.screen.query_one("#said").scroll_relative(y=lines, animate=False)

    def on_blur(self) -> None:
        self.screen.query_one("#said").anchor()


class ChatPanel(Vertical):
    heard: var[tuple[Sequence[ChatLine], Sequence[Player | None], Sequence[str], bool]] = var(
        ((), (), (), False), init=False
    )
    """What was said, the players as they are now, what waits to be said, and whether the chat is muted."""

    def __init__(self, send: Callable[[], None], *, can_speak: bool) -> None:
        super().__init__()
        self.input = ChatInput(send, MAX_CHAT)
        self._lines = Static()
        self._writing = Horizontal(Static(Text(" " + _("Chat") + " "), id="owner"), self.input)
        self._writing.display = can_speak

    def compose(self) -> ComposeResult:
        yield VerticalScroll(self._lines, id="said", can_focus=False)
        yield self._writing

    def on_mount(self) -> None:
        self.query_one("#said").anchor()

    def watch_heard(self) -> None:
        said, players, unsent, muted = self.heard
        lines = [Text(wording.chat(line, players)) for line in said]
        if muted:
            lines = [Text(_("Chat is muted. /{unmute} brings it back.", unmute=Word.UNMUTE.shown), "dim")]
        lines += (Text(_("(waiting to be said) {text}", text=text), "dim") for text in unsent)
        self._lines.update(Text("\n").join(lines))
