"""The match screen, for a player or a spectator. It stays through rematches, and so does a line of chat in progress."""

import asyncio
from dataclasses import dataclass, field
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Footer, Static

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.requests import OfferRematch
from logik_protocol.notation import read_row
from logik_terminal.outbox import Outbox
from logik_terminal.racing import first
from logik_terminal.text import advice, wording
from logik_terminal.tui import match_keys
from logik_terminal.tui.boards import Boards, Scene
from logik_terminal.tui.canvas import Action, Canvas, Drawing
from logik_terminal.tui.chat import ChatPanel
from logik_terminal.tui.dialogs import Confirm, RulesDialog
from logik_terminal.tui.layout import TopRow
from logik_terminal.tui.moves import Moves
from logik_terminal.tui.speller import Speller
from logik_terminal.tui.stage import Stage
from logik_terminal.tui.status import status

_LINGER_SECONDS = 6
_EDITING = {"play", "move", "backspace", "delete", "clear"}


@dataclass
class Preferences:
    """What lasts from one match to the next."""

    hide_code: bool = False
    top_row: TopRow = field(default_factory=TopRow)


class MatchStage(Stage[bool]):
    """Gives whether the viewer asked for the replay. On a `channel` it leaves by itself after the result."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = match_keys.BINDINGS

    def __init__(self, client: Client, match: Match, preferences: Preferences, message: str, *, channel: bool) -> None:
        super().__init__(client, message)
        self.client = client
        self._preferences = preferences
        self._channel = channel
        self._chat = ChatPanel(self._say)
        self._outbox = Outbox(self._report)
        self._speller = Speller(lambda text: self.moves.spell(text), lambda: self.moves.undo_random())
        self._offering = False
        self._earlier_round: int | None = None
        self._begin(match)
        self.set_class(bool(match.state.settings.rounds), "rounds")

    def compose(self) -> ComposeResult:
        yield Drawing("title")
        yield Boards()
        yield Drawing("palette")
        yield Static(id="status")
        self._chat.display = self._has_chat
        yield self._chat
        yield Footer(compact=True)

    async def follow(self) -> bool:
        return await first(self._follow_series(), self._outbox.keep_sending())

    def heading(self) -> tuple[str, str]:
        state = self.match.state
        game = wording.terms(state.settings) + (", rated" if state.rated else "")
        you = "" if state.seat is None else wording.rated_then(state.players, state.result, state.seat)
        return game, " · ".join(filter(None, [f"{state.spectators:,} watching" if state.spectators else "", you]))

    def available(self) -> set[str]:
        if self._chat.is_open:
            return {"close_chat", "page"}
        if self._speller.text:
            return {"play", "cancel_spelling"}
        state = self.match.state
        seated, running = state.seat is not None, state.prompt is not None
        offered = self._offering or (state.seat in state.rematch.offers and not state.rematch.next)
        can_rematch = bool(state.rematch.next) or (seated and None not in state.players)
        can_hide = seated and running and len(state.players) == 2
        conditions = {
            **dict.fromkeys(_EDITING, self._editing),
            **dict.fromkeys(["page", "rules", "quit", "close"], True),
            **dict.fromkeys(["recall", "cross_off"], self._editing and not self.moves.on_code),
            "random": self._editing and self.moves.on_code,
            "hide_code": can_hide and not self._preferences.hide_code,
            "show_code": can_hide and self._preferences.hide_code,
            "resign": seated and running,
            "withdraw": seated and not running and not state.result,
            "rematch": state.result and can_rematch and not offered,
            "take_back_offer": offered,
            "replay": state.result and any(board.rows for board in state.boards),
            "offer_link": not state.result and not (seated and running),
            "link": not state.result,
            "open_chat": self._has_chat and self.client.player,
            "mute": self._has_chat,
            "look_back": state.settings.rounds,
            "next_match": self._channel,
            "lobby": self.client.player,
        }
        return {action for action, holds in conditions.items() if holds}

    def draw(self) -> None:
        self.query_one(Boards).show(self._scene(), self.width)
        palette = self.moves.draw_palette(self.width) if self._editing else Canvas()
        self.query_one("#palette", Drawing).show(palette)
        message = self._speller.prompt(hidden=self._preferences.hide_code and self.moves.on_code) or self.message
        if self._earlier_round:
            message = message or f"This is round {self._earlier_round}. > goes forward, and a digit to the present."
        self.query_one("#status", Static).update(status(self.client, self.match, message))
        said = [Text(wording.chat(line)) for line in self.match.state.chat[-3:]]
        unsent = [Text(f"(waiting to be said) {text}", "dim") for text in self._outbox.waiting]
        muted = [Text("Chat is muted. s brings it back.", "dim")]
        self._chat.show(muted if self.client.muted else [*said, *unsent], self.width)

    def take_key(self, event: events.Key, *, bound: bool) -> bool:
        self.message = ""
        typed = (event.character or "") if event.is_printable else ""
        if self._chat.is_open:
            if typed:
                self._chat.type(typed)
            return not bound
        if not self._speller.text:
            if self.match.state.seat is None or self.match.state.result:
                return False
            typed = self._preferences.top_row.read(typed, allows_empty=self.moves.allows_empty)
        if self._speller.press(event.key, typed, is_key=bound):
            return True
        if typed and not bound:
            self.take_paste(typed)
        return not bound

    def take_paste(self, text: str) -> None:
        if self._chat.is_open:
            self._chat.type(" ".join(text.splitlines()))
        elif self.moves.active:
            self._earlier_round = None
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
        async def offer() -> None:
            try:
                agreed = self.match.state.rematch.next
                self._go_on_to(await (self.client.watch(agreed) if agreed else self.client.rematch(self.match)))
            finally:
                self._offering = False

        self._offering = True
        self.act(offer(), "rematch")

    def action_take_back_offer(self) -> None:
        if self._offering:
            self.workers.cancel_group(self, "rematch")
        else:
            self.client.post(OfferRematch(self.match.id, withdraw=True))

    def action_replay(self) -> None:
        self.leave(True)

    def action_link(self) -> None:
        link = advice.shareable_link(self.client, self.match)
        self.app.copy_to_clipboard(link)
        self.message = f"Link: {link}"

    def action_open_chat(self) -> None:
        self._chat.set_open(True)

    def action_close_chat(self) -> None:
        self._chat.set_open(False)

    def action_mute(self) -> None:
        self.act(self.client.mute(not self.client.muted))

    def action_look_back(self, step: int) -> None:
        state = self.match.state
        present = state.prompt.round if state.prompt else max((board.round for board in state.boards), default=1)
        round = max((self._earlier_round or present) + step, 1)
        self._earlier_round = round if round < present else None

    def action_page(self, step: int) -> None:
        self.query_one(Boards).page(step)

    def action_rules(self) -> None:
        self.app.push_screen(RulesDialog(self.match.state.settings, self.match.state.rules))

    def action_close(self) -> None:
        self.leave(False)

    # These differ from their twins only in what the footer calls them.
    action_show_code = action_hide_code
    action_withdraw = action_resign
    action_offer_link = action_link
    action_lobby = action_next_match = action_close

    @property
    def _has_chat(self) -> bool:
        return "chat" in self.client.server.features and not self.client.address.local

    @property
    def _editing(self) -> bool:
        return self.moves.active and self._earlier_round is None

    def _begin(self, match: Match) -> None:
        self.match = match
        self.moves = Moves(self, match)
        self._codes_left: dict[int, int] = {}
        self._earlier_round = None

    def _go_on_to(self, rematch: Match) -> None:
        finished = self.match
        if rematch is not finished:
            self._begin(rematch)
            finished.leave()

    async def _follow_series(self) -> bool:
        while True:
            await self._follow(self.match)
            if self._channel and self.match.state.result:
                await asyncio.sleep(_LINGER_SECONDS)
                return False

    async def _follow(self, match: Match) -> None:
        """Until the match is left for its rematch, or on a channel until it ends."""
        asked, counted = None, None
        earlier_rematch = match.state.rematch.next
        with match.updates() as updates:
            async for _ in updates:
                state, due = match.state, match.due
                self.moves.keep_up()
                if due and asked != (due.round, due.turn):
                    asked = due.round, due.turn
                    self.app.bell()
                if state.seat is None and state.prompt and counted != (state.prompt.round, state.prompt.turn):
                    counted = state.prompt.round, state.prompt.turn
                    self.act(self._count(*counted))
                self.redraw()
                if self._channel and state.result:
                    return
                if state.rematch.next and not earlier_rematch and not self._offering and match is self.match:
                    self._go_on_to(await self.client.watch(state.rematch.next))

    def _scene(self) -> Scene:
        state, moves, hide_code = self.match.state, self.moves, self._preferences.hide_code
        if self._earlier_round:
            boards = tuple(board for board in state.boards if board.round == self._earlier_round)
            return Scene(replace(state, boards=boards, prompt=None), self.hit, round=self._earlier_round)
        return Scene(
            state,
            self.hit,
            editor=moves.editor if moves.active else None,
            editing_code=moves.on_code,
            hide_code=hide_code,
            sending=moves.sending,
            codes_left=self._codes_left,
            has_keyboard=self.has_keyboard and not self._chat.is_open,
        )

    def _say(self, text: str) -> None:
        """A line that is nothing but a row was meant for the board, and may be a secret."""
        if not self._is_a_row(text):
            self._outbox.add(self.match, text)
            return
        self.message = "That is a row, so it was not said. To say one, add a word."
        if self.moves.active:
            self.action_close_chat()
            self.moves.editor.clear()
            self.take_paste(text)
            self.message = "That is a row, so it was not said. It is on the board: Enter plays it."

    def _is_a_row(self, text: str) -> bool:
        state = self.match.state
        try:
            row = read_row(text, state.rules)
        except Refusal:
            return False
        playing = state.seat is not None and not state.result
        return playing and len(row) == state.rules.pegs and any(peg is not None for peg in row)

    def _report(self, message: str) -> None:
        self.message = message
        self.redraw()

    async def _count(self, round: int, turn: int) -> None:
        self._codes_left = await self.match.codes_left(round, turn - 1) if turn else {}
