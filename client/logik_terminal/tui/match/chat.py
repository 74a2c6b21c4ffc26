"""A match's last lines of chat, and the line being written."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from logik_protocol.messages.state import State
from logik_protocol.text import MAX_CHAT
from logik_protocol.translation import _
from logik_terminal.text import wording
from logik_terminal.tui.widgets.clickable_text import ClickableStatic, ClickableText


class ChatInput(Input):
    """It keeps the keyboard after a line is sent, because people type on."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", _("send")),
        Binding("up", "screen.earlier_chat(1)", _("earlier")),
        Binding("down", "screen.earlier_chat(-1)", _("later")),
        Binding("escape", "screen.close_chat", _("leave the chat")),
    ]

    def __init__(self, send: Callable[[str], None]) -> None:
        super().__init__(max_length=MAX_CHAT, select_on_focus=False)
        self._send = send

    async def action_submit(self) -> None:
        text = self.value
        self.clear()
        if text.strip():
            self._send(text)


class ChatPanel(Vertical):
    def __init__(self, send: Callable[[str], None]) -> None:
        super().__init__()
        self.input = ChatInput(send)
        self._writing = Horizontal(Static(Text(" " + _("Chat") + " ", "reverse bold"), id="owner"), self.input)
        self._writing.display = False
        self._lines_back = 0

    @property
    def is_open(self) -> bool:
        return self._writing.display

    def compose(self) -> ComposeResult:
        yield ClickableStatic("said")
        yield self._writing

    def set_open(self, is_open: bool) -> None:
        self._writing.display = is_open
        self._lines_back = 0
        self.screen.set_focus(self.input if is_open else None)

    def type(self, text: str) -> None:
        self.input.replace(text[: MAX_CHAT - len(self.input.value)], *self.input.selection)

    def look_back(self, lines: int) -> None:
        self._lines_back = max(self._lines_back + lines, 0)

    def show(self, lines: Sequence[Text], width: int) -> None:
        lines = lines[-(self._lines_back + self.size.height + 1) :]  # Wrapping is slow, and no more can be seen.
        wrapped = [part for line in lines for part in line.wrap(self.app.console, width)]
        drawn = ClickableText()
        room = self.size.height - 1 if self.is_open else self.size.height
        room = max(room, 1)
        self._lines_back = min(self._lines_back, max(len(wrapped) - room, 0))
        drawn.text = Text("\n").join(wrapped[: len(wrapped) - self._lines_back][-room:])
        self.query_one(ClickableStatic).show(drawn)


def chat_lines(state: State, unsent: Sequence[str], *, muted: bool) -> list[Text]:
    if muted:
        return [Text(_("Chat is muted. s brings it back."), "dim")]
    said = [Text(wording.chat(line)) for line in state.chat]
    return [*said, *(Text(_("(waiting to be said) {text}", text=text), "dim") for text in unsent)]
