"""Where typing goes on the match screen: to the row, to the name of a colour, or to the chat."""

from dataclasses import dataclass, field
from typing import Any

from textual import events

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_terminal.controllers.chat import ChatOutbox, has_chat
from logik_terminal.text import wording
from logik_terminal.tui.match.chat import ChatPanel
from logik_terminal.tui.match.shown_match import ShownMatch
from logik_terminal.tui.match.typed_colours import Speller, TopRow
from logik_terminal.tui.screens.base import LogikScreen
from logik_terminal.tui.widgets.clickable_text import Action


@dataclass
class Preferences:
    """What lasts from one match to the next."""

    hide_code: bool = False
    top_row: TopRow = field(default_factory=TopRow)


class KeyDispatcher:
    def __init__(self, screen: LogikScreen[Any], shown: ShownMatch, preferences: Preferences) -> None:
        self._screen = screen
        self._shown = shown
        self._preferences = preferences
        self.has_chat = has_chat(shown.client)
        self.chat = ChatPanel(self._say)
        self.outbox = ChatOutbox(screen.tell)
        self.speller = Speller(self._spell, self._remember, lambda: shown.moves.undo_random(), self._press_key)

    def take_key(self, event: events.Key, *, bound: bool) -> bool:
        self._screen.message = ""
        typed = (event.character or "") if event.is_printable else ""
        if self.chat.is_open:
            if typed:
                self.chat.type(typed)
            return not bound
        if not self.speller.text:
            typed = self._preferences.top_row.read(typed, allows_empty=self._shown.moves.allows_empty)
        if self.speller.press(event.key, typed, event.time, is_key=bound, has_row=self._shown.moves.active):
            return True
        if typed and not bound:
            self.take_paste(typed)
        return not bound

    def take_paste(self, text: str) -> None:
        if self.chat.is_open:
            self.chat.type(" ".join(text.splitlines()))
        elif self._shown.moves.active:
            self._shown.earlier_round = None
            self._shown.moves.type(text)

    def _press_key(self, key: str) -> None:
        self._screen.app.simulate_key(key)

    def _spell(self, text: str) -> bool:
        filled = self._shown.moves.spell(text)
        if not filled and self.has_chat and self._shown.client.player:
            self._screen.message = wording.joined(" ", self._screen.message, _("To chat, press t first."))
        return filled

    def _remember(self) -> Action:
        """Gives a way to undo what single letters do in the meantime. It never uncovers a code."""
        restore_row = self._shown.moves.remember()
        hide_code = self._preferences.hide_code
        muted = self._shown.client.muted
        had_offered = self._shown.has_offered_rematch

        def undo() -> None:
            restore_row()
            if hide_code:
                self._preferences.hide_code = True
            if self._shown.client.muted != muted:
                self._screen.act(self._shown.client.mute(muted))
            if self._shown.has_offered_rematch and not had_offered:
                self._shown.take_back_offer()

        return undo

    def _say(self, text: str) -> None:
        try:
            self.outbox.add(self._shown.match, text)
        except Refusal as is_a_row:
            self._screen.message = is_a_row.message
            if self._shown.moves.active:
                self.chat.set_open(False)
                self._shown.moves.editor.clear()
                self.take_paste(text)
                self._screen.message = _("That is a row, so it was not said. It is on the board: Enter plays it.")
