"""The match screen, for a player or a spectator. It stays through rematches, and so does a line of chat in progress."""

from collections.abc import Set
from dataclasses import dataclass, field
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Footer, Static

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.translation import _
from logik_terminal.chat_outbox import ChatOutbox
from logik_terminal.concurrency import first_finished
from logik_terminal.text import advice, wording
from logik_terminal.tui.match import keys
from logik_terminal.tui.match.chat import ChatPanel, chat_lines, is_a_row
from logik_terminal.tui.match.moves import Moves
from logik_terminal.tui.match.series import Series
from logik_terminal.tui.match.status import status
from logik_terminal.tui.match.typed_colours import Speller, TopRow
from logik_terminal.tui.screens.base import LogikScreen
from logik_terminal.tui.screens.dialogs import Confirm, RulesDialog
from logik_terminal.tui.widgets.boards import Boards, Scene
from logik_terminal.tui.widgets.canvas import Action, Canvas, Drawing


@dataclass
class Preferences:
    """What lasts from one match to the next."""

    hide_code: bool = False
    top_row: TopRow = field(default_factory=TopRow)


class MatchScreen(LogikScreen[bool]):
    """Gives whether the viewer asked for the replay. On a `channel` it leaves by itself after the result."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def __init__(self, client: Client, match: Match, preferences: Preferences, message: str, *, channel: bool) -> None:
        super().__init__(client, message)
        self.client = client
        self._preferences = preferences
        self._chat = ChatPanel(self._say)
        self._outbox = ChatOutbox(self._report)
        self._speller = Speller(self._spell, self._remember, lambda: self.moves.undo_random())
        self.series = Series(self, client, match, on_channel=channel)
        self.set_class(bool(match.state.settings.rounds), "rounds")

    @property
    def match(self) -> Match:
        return self.series.match

    @property
    def moves(self) -> Moves:
        return self.series.moves

    def compose(self) -> ComposeResult:
        yield Drawing("title")
        yield Boards()
        yield Drawing("palette")
        yield Static(id="status")
        self._chat.display = self._has_chat
        yield self._chat
        yield Footer(compact=True)

    async def follow(self) -> bool:
        await first_finished(self.series.follow(), self._outbox.keep_sending())
        return False

    def heading(self) -> tuple[str, str]:
        state = self.match.state
        game = wording.joined(", ", wording.terms(state.settings), _("rated") if state.rated else "")
        watching = wording.spectators(state.spectators) if state.spectators else ""
        you = "" if state.seat is None else wording.rated_then(state.players, state.result, state.seat)
        return game, wording.joined(" · ", watching, you)

    def available(self) -> Set[str]:
        if self._chat.is_open:
            return keys.WHILE_CHATTING
        if self._speller.text:
            return keys.WHILE_SPELLING
        return keys.available(
            self.series, editing=self._editing, code_is_hidden=self._preferences.hide_code, has_chat=self._has_chat
        )

    def draw(self) -> None:
        self.query_one(Boards).show(self._scene(), self.width)
        palette = self.moves.draw_palette(self.width) if self._editing else Canvas()
        self.query_one("#palette", Drawing).show(palette)
        message = self._speller.prompt(hidden=self._preferences.hide_code and self.moves.on_code) or self.message
        if self.series.earlier_round:
            message = message or _(
                "This is round {round}. > goes forward, and a digit to the present.", round=self.series.earlier_round
            )
        self.query_one("#status", Static).update(status(self.client, self.match, message))
        self._chat.show(chat_lines(self.match.state, self._outbox.waiting, muted=self.client.muted), self.width)

    def take_key(self, event: events.Key, *, bound: bool) -> bool:
        self.message = ""
        typed = (event.character or "") if event.is_printable else ""
        if self._chat.is_open:
            if typed:
                self._chat.type(typed)
            return not bound
        if not self._speller.text:
            typed = self._preferences.top_row.read(typed, allows_empty=self.moves.allows_empty)
        if self._speller.press(event.key, typed, event.time, is_key=bound):
            return True
        if typed and not bound:
            self.take_paste(typed)
        return not bound

    def take_paste(self, text: str) -> None:
        if self._chat.is_open:
            self._chat.type(" ".join(text.splitlines()))
        elif self.moves.active:
            self.series.earlier_round = None
            self.moves.type(text)

    def perform(self, action: Action) -> None:
        """A click on the board takes the keyboard to the row."""
        self.action_close_chat()
        super().perform(action)

    def action_play(self) -> None:
        self.moves.submit()

    def action_random(self) -> None:
        self.moves.draw_random()

    def action_cross_off(self) -> None:
        self.moves.start_crossing()

    def action_recall(self, step: int) -> None:
        self.moves.recall(step)

    def action_move(self, step: int) -> None:
        self.moves.editor.move(step)

    def action_backspace(self) -> None:
        self.moves.editor.backspace()

    def action_delete(self) -> None:
        self.moves.editor.remove(self.moves.editor.cursor)

    def action_clear(self) -> None:
        self.moves.editor.clear()

    def action_hide_code(self) -> None:
        self._preferences.hide_code = not self._preferences.hide_code

    def action_resign(self) -> None:
        match = self.match
        before, question = advice.resignation(match.state)

        def still_holds() -> bool:
            return not match.state.result and advice.resignation(match.state)[0] == before

        self.app.push_screen(Confirm(question, still_holds, lambda: self.act(match.resign(before=before))))

    def action_rematch(self) -> None:
        self.series.offer_rematch()

    def action_take_back_offer(self) -> None:
        self.series.take_back_offer()

    def action_replay(self) -> None:
        self.leave(True)

    def action_link(self) -> None:
        link = advice.shareable_link(self.client, self.match)
        self.app.copy_to_clipboard(link)
        self.message = _("Link: {link}", link=link)

    def action_open_chat(self) -> None:
        self._chat.set_open(True)

    def action_close_chat(self) -> None:
        self._chat.set_open(False)

    def action_mute(self) -> None:
        self.act(self.client.mute(not self.client.muted))

    def action_look_back(self, step: int) -> None:
        self.series.look_back(step)

    def action_page(self, step: int) -> None:
        self.query_one(Boards).page(step)

    def action_rules(self) -> None:
        self.app.push_screen(RulesDialog(self.match.state.settings, self.match.state.rules))

    def action_close(self) -> None:
        self.leave(False)

    # These differ from their twins only in what the footer calls them.
    action_play_with_gaps = action_play
    action_show_code = action_hide_code
    action_withdraw = action_resign
    action_offer_link = action_link
    action_lobby = action_close
    action_next_match = action_close

    @property
    def _has_chat(self) -> bool:
        return "chat" in self.client.server.features and not self.client.address.local

    @property
    def _editing(self) -> bool:
        return self.moves.active and self.series.earlier_round is None

    def _scene(self) -> Scene:
        state = self.match.state
        moves = self.moves
        hide_code = self._preferences.hide_code
        if self.series.earlier_round:
            boards = tuple(board for board in state.boards if board.round == self.series.earlier_round)
            return Scene(replace(state, boards=boards, prompt=None), self.hit, round=self.series.earlier_round)
        return Scene(
            state,
            self.hit,
            editor=moves.editor if moves.active else None,
            editing_code=moves.on_code,
            hide_code=hide_code,
            sending=moves.sending,
            codes_left=self.series.codes_left,
            has_keyboard=self.has_keyboard and not self._chat.is_open,
        )

    def _spell(self, text: str) -> bool:
        filled = self.moves.spell(text)
        if not filled and self._has_chat and self.client.player:
            self.message = wording.joined(" ", self.message, _("To chat, press t first."))
        return filled

    def _remember(self) -> Action:
        """Gives a way to undo what single letters do in the meantime. It never uncovers a code."""
        restore_row = self.moves.remember()
        hide_code = self._preferences.hide_code
        muted = self.client.muted
        had_offered = self.series.has_offered_rematch

        def undo() -> None:
            restore_row()
            if hide_code:
                self._preferences.hide_code = True
            if self.client.muted != muted:
                self.action_mute()
            if self.series.has_offered_rematch and not had_offered:
                self.series.take_back_offer()

        return undo

    def _say(self, text: str) -> None:
        """A line that is nothing but a row was meant for the board, and may be a secret."""
        if not is_a_row(self.match.state, text):
            self._outbox.add(self.match, text)
            return
        self.message = _("That is a row, so it was not said. To say one, add a word.")
        if self.moves.active:
            self.action_close_chat()
            self.moves.editor.clear()
            self.take_paste(text)
            self.message = _("That is a row, so it was not said. It is on the board: Enter plays it.")

    def _report(self, message: str) -> None:
        self.message = message
        self.redraw()
