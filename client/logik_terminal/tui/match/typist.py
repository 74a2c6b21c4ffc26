"""Where typing goes on the match screen: to the row, to the name of a colour, or to the chat."""

from dataclasses import dataclass, field
from typing import Any

from textual import events

from logik_protocol.translation import _
from logik_terminal.chat_outbox import ChatOutbox
from logik_terminal.text import wording
from logik_terminal.tui.match.chat import ChatPanel, is_a_row
from logik_terminal.tui.match.series import Series
from logik_terminal.tui.match.typed_colours import Speller, TopRow
from logik_terminal.tui.screens.base import LogikScreen
from logik_terminal.tui.widgets.canvas import Action


@dataclass
class Preferences:
    """What lasts from one match to the next."""

    hide_code: bool = False
    top_row: TopRow = field(default_factory=TopRow)


class Typist:
    def __init__(self, screen: LogikScreen[Any], series: Series, preferences: Preferences) -> None:
        self._screen = screen
        self._series = series
        self._preferences = preferences
        self.has_chat = "chat" in series.client.server.features and not series.client.address.local
        self.chat = ChatPanel(self._say)
        self.outbox = ChatOutbox(self._report)
        self.speller = Speller(self._spell, self._remember, lambda: series.moves.undo_random(), self._press_key)

    def take_key(self, event: events.Key, *, bound: bool) -> bool:
        self._screen.message = ""
        typed = (event.character or "") if event.is_printable else ""
        if self.chat.is_open:
            if typed:
                self.chat.type(typed)
            return not bound
        if not self.speller.text:
            typed = self._preferences.top_row.read(typed, allows_empty=self._series.moves.allows_empty)
        if self.speller.press(event.key, typed, event.time, is_key=bound, has_row=self._series.moves.active):
            return True
        if typed and not bound:
            self.take_paste(typed)
        return not bound

    def take_paste(self, text: str) -> None:
        if self.chat.is_open:
            self.chat.type(" ".join(text.splitlines()))
        elif self._series.moves.active:
            self._series.earlier_round = None
            self._series.moves.type(text)

    def _press_key(self, key: str) -> None:
        self._screen.app.simulate_key(key)

    def _spell(self, text: str) -> bool:
        filled = self._series.moves.spell(text)
        if not filled and self.has_chat and self._series.client.player:
            self._screen.message = wording.joined(" ", self._screen.message, _("To chat, press t first."))
        return filled

    def _remember(self) -> Action:
        """Gives a way to undo what single letters do in the meantime. It never uncovers a code."""
        restore_row = self._series.moves.remember()
        hide_code = self._preferences.hide_code
        muted = self._series.client.muted
        had_offered = self._series.has_offered_rematch

        def undo() -> None:
            restore_row()
            if hide_code:
                self._preferences.hide_code = True
            if self._series.client.muted != muted:
                self._screen.act(self._series.client.mute(muted))
            if self._series.has_offered_rematch and not had_offered:
                self._series.take_back_offer()

        return undo

    def _say(self, text: str) -> None:
        """A line that is nothing but a row was meant for the board, and may be a secret."""
        if not is_a_row(self._series.match.state, text):
            self.outbox.add(self._series.match, text)
            return
        self._screen.message = _("That is a row, so it was not said. To say one, add a word.")
        if self._series.moves.active:
            self.chat.set_open(False)
            self._series.moves.editor.clear()
            self.take_paste(text)
            self._screen.message = _("That is a row, so it was not said. It is on the board: Enter plays it.")

    def _report(self, message: str) -> None:
        self._screen.message = message
        self._screen.redraw()
