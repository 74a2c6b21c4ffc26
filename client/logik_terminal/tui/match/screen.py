"""The match screen, for a player or a spectator. It stays through rematches, and so does a line of chat in progress.

Every key but the chat's goes to the entry, by one queue and so in order. Those that move the focus are bindings with
priority, which act before the next key is sent on its way.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.entry import keys
from logik_protocol.entry.state import Entry
from logik_protocol.errors import Refusal
from logik_protocol.messages.lists import Waiting
from logik_protocol.messages.state import Player, Prompt
from logik_protocol.settings import Settings
from logik_protocol.text import printable
from logik_protocol.translation import _
from logik_protocol.words import FUNCTION_KEYS, Word
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import awaited, finders, rematches
from logik_terminal.controllers.chat import ChatOutbox, gives_away, has_chat
from logik_terminal.controllers.finders import MatchFinder
from logik_terminal.controllers.players import met_in
from logik_terminal.controllers.queue import follow_others, is_in_the_way
from logik_terminal.controllers.shown_match import ShownMatch
from logik_terminal.controllers.top_row import TopRow
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import advice, daily, offers, results, wording
from logik_terminal.tui.match import commands, status
from logik_terminal.tui.match.chat import ChatPanel
from logik_terminal.tui.match.footer import footer_keys
from logik_terminal.tui.screens.base import LogikScreen
from logik_terminal.tui.screens.dialogs import close_dialogs
from logik_terminal.tui.screens.link import whole_qr_code
from logik_terminal.tui.widgets import pegs
from logik_terminal.tui.widgets.boards import ROOM_AFTER_A_ROW, Boards, BoardsView, typed_text
from logik_terminal.tui.widgets.chances import draw_bar
from logik_terminal.tui.widgets.clickable_text import ClickableStatic, ClickableText, Countdown, Paragraph
from logik_terminal.tui.widgets.footer import Key, draw_banner
from logik_terminal.tui.widgets.notes import draw_palette

_LINES_AROUND_A_QR_CODE = 16
_LONGEST_PASTE = 500
_ENTRY_KEYS = {name.lower().removeprefix("arrow"): name for name in (*keys.KEYS, *FUNCTION_KEYS)}


@dataclass
class Preferences:
    """What lasts from one match to the next."""

    hide_code: bool = False
    shows_notes: bool = False
    top_row: TopRow = field(default_factory=TopRow)


class MatchScreen(LogikScreen[Word | MatchFinder]):
    """Gives the word by which the viewer left, or the way to their next game. `way_out` says where Esc leads."""

    AUTO_FOCUS = "Rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", priority=True),
        Binding("shift+tab", "app.focus_previous", priority=True),
        Binding("f5", "first_step", priority=True),
        Binding("f7", "accept", priority=True),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
    ]

    def __init__(
        self,
        client: Client,
        match: Match,
        preferences: Preferences,
        message: str,
        way_out: str,
        tournament: TournamentWatch | None,
    ) -> None:
        super().__init__(client, message)
        self.client: Client = client
        self.preferences = preferences
        self.way_out = way_out
        self.shown: ShownMatch = ShownMatch(self, client, match)
        self.chat = ChatPanel(self._send_line, can_speak=client.player is not None)
        self.chat.display = has_chat(client)
        self._tournament = tournament
        self._outbox = ChatOutbox(self.tell, self.redraw)
        self._boards = Boards(lambda: awaited.banks(client, self.match))
        self._rung_low_for: Prompt | None = None
        self._others: Sequence[Waiting] = ()

    @property
    def match(self) -> Match:
        return self.shown.match

    @property
    def entry(self) -> Entry:
        return self.shown.driver.entry

    @property
    def can_speak(self) -> bool:
        return self.chat.display and self.client.player is not None

    @property
    def is_chatting(self) -> bool:
        return self.focused is self.chat.input

    @property
    def allows_rematch(self) -> bool:
        return rematches.is_possible(self.match.state)

    @property
    def leads_on(self) -> bool:
        """Whether the player can go from here to a game of their own choice."""
        return self.session is not None

    @property
    def first_step(self) -> Key | None:
        """What a result offers before all else."""
        state = self.match.state
        if level := results.next_level(state):
            next_bot = partial(finders.create, settings=Settings(), bot=level)
            return Key("F5", _("Next: Level {level} bot", level=printable(level)), partial(self.leave, next_bot))
        return Key("F5", _("Copy result"), self._copy_result) if self.shown.day else None

    @property
    def named_players(self) -> tuple[Player, ...]:
        return met_in(self.client, self.match) if self.session and self.session.has_players else ()

    def compose(self) -> ComposeResult:
        yield ClickableStatic("title")
        yield self._boards
        yield Paragraph("qr")
        yield ClickableStatic("legend")
        yield ClickableStatic("offer")
        yield ClickableStatic("palette", repeats=True)
        yield Paragraph("card")
        yield Vertical(self.chat, Countdown("status", self._read_status), id="talk")
        yield ClickableStatic("keys")

    async def follow(self) -> Word:
        meets_the_queue = self.leads_on and awaited.meets_the_queue(self.client, self.match)
        others = [follow_others(self.client, self._show_others)] if meets_the_queue else []
        return await first_finished(self.shown.follow(), self._outbox.keep_sending(), *others)

    def ring(self) -> None:
        self.app.bell()

    def hear_start(self, *, unasked: bool) -> None:
        self.message = ""
        if close_dialogs(self.app) or unasked:
            self.announce_start()

    def announce_start(self) -> None:
        """On a card, so that keys that were meant for something else make no code."""
        self.shown.driver.show_card(self.message or offers.started(self.match.state))
        self.message = ""

    def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable else _ENTRY_KEYS.get(event.key)
        if key:
            event.stop()
            self.press(self.preferences.top_row.read(key, self.entry))

    def on_paste(self, event: events.Paste) -> None:
        for character in " ".join(event.text.split())[:_LONGEST_PASTE]:
            if character.isprintable():
                self.press(character)

    def on_click(self, event: events.Click) -> None:
        """A click on a card puts it away."""
        if self.entry.card and event.chain == 1 and event.widget is self.query_one("#card"):
            self.press("Escape")

    def on_input_changed(self) -> None:
        self.redraw()

    def press(self, key: str) -> None:
        entry = self.entry
        self.message = ""
        if key == "F8" and not entry.warned and gives_away(self.match.state, self.chat.input.value):
            self._outbox.add(self.match, self.chat.input.value)
            self.chat.input.clear()
            return
        is_for_a_word = entry.is_command or key == "/" or key in FUNCTION_KEYS
        if self.shown.earlier_round and not is_for_a_word:
            self.shown.earlier_round = None
            if key in ("Enter", "Escape") and not entry.card:
                self.redraw()
                return
        stepped = commands.step(entry, key)
        if key == "Escape" and stepped == replace(entry, command=None) and not awaited.is_being_played(self.match):
            self.leave(Word.QUIT)
        else:
            self._take(stepped)

    def obey(self, word: Word) -> None:
        self.message = ""
        self._take(keys.obey(replace(self.entry, command=None), word))

    def edit(self, change: Callable[[Entry], Entry]) -> None:
        """A click on the board takes the keyboard to the row."""
        self.message = ""
        self.action_focus_row()
        self.shown.driver.change(change(self.entry))

    def say(self, text: str) -> bool:
        """Gives whether the line went, for it may be held back."""
        if gives_away(self.match.state, text):
            self.message = _("That has most of a row in it, so it was not said. F8 says it anyway.")
            return False
        self._outbox.add(self.match, text)
        return True

    def action_first_step(self) -> None:
        if step := self.first_step:
            step.action()

    def action_accept(self) -> None:
        if self.session and (waiting := self._offered):
            self.act(self.session.queue.accept(waiting, self.match))
        else:
            self.tell(_("Nobody else is waiting just now."))

    def action_focus_row(self) -> None:
        self.set_focus(self._boards.rows)

    def action_page(self, step: int) -> None:
        rows = self._boards.rows
        rows.scroll_relative(y=step * rows.size.height // 2, animate=False)

    def heading(self) -> tuple[list[str], str]:
        state = self.match.state
        game = [_("rated") if state.rated else "", *wording.parts_of_terms(state)]
        watching = wording.spectators(state.spectators) if state.spectators else ""
        you = "" if state.seat is None else wording.rated_then(state.players, state.result, state.seat)
        return game, wording.joined(" · ", watching, you)

    def keys(self) -> Iterator[Key]:
        return footer_keys(self)

    def draw(self) -> None:
        entry = self.entry
        self._boards.show(self._view(), "\n".join(daily.report(self.shown.day)) if self.shown.day else "")
        self.query_one("#offer", ClickableStatic).show(self._offer())
        self.query_one("#legend", ClickableStatic).show(self._legend())
        self.query_one("#palette", ClickableStatic).show(self._palette())
        self.query_one("#card", Paragraph).say(status.card(entry))
        self.query_one("#status", Countdown).tick()
        self.chat.heard = self.match.state.chat, self.match.state.players, self._outbox.waiting, self.client.muted
        self.query_one("#offer").set_class(self._offered is None, "empty")
        self.set_class(self.is_chatting, "chatting")
        self.set_class(bool(entry.card), "carded")
        self.set_class(self.match.state.prompt is None, "still")
        self._draw_qr_code()

    def remark(self) -> Text:
        """What is said while there is no news."""
        return status.tip(self.match)

    def status(self, news: Text) -> Text:
        return status.status(self.client, self.match, news, self._tournament, self.width, self.shown.mistakes)

    @property
    def _offered(self) -> Waiting | None:
        """Whoever has waited longest."""
        return self._others[0] if self._others and self.client.connected else None

    def _show_others(self, others: Sequence[Waiting]) -> None:
        self._others = others
        self.redraw()

    def _offer(self) -> ClickableText:
        drawn = ClickableText()
        if waiting := self._offered:
            news = _("{name} is waiting for an opponent", name=wording.player_name(waiting.player))
            step = _("Resign and accept") if is_in_the_way(self.match, waiting.settings) else _("Accept")
            terms = wording.brief_terms(waiting.settings)
            draw_banner(drawn, f"{news} ({terms}).", [Key("F7", step, self.action_accept)], self.width)
        return drawn

    def _copy_result(self) -> None:
        self.app.copy_to_clipboard("\n".join(daily.lines_to_share(self.client, self.match.state)))
        self.tell(_("Copied, if your terminal allows it. It is also printed when you quit."))

    def _take(self, entry: Entry) -> None:
        self.shown.driver.change(entry)
        if entry.command:
            try:
                commands.carry_out(self, *entry.command)
            except Refusal as refusal:
                self.message = refusal.message
            self.redraw()

    def _send_line(self) -> None:
        line = self.chat.input
        self.message = ""
        if not line.value.strip() or self.say(line.value):
            line.clear()

    def _read_status(self) -> Text:
        due = self.match.due
        if due and awaited.is_low(self.client, self.match) and not awaited.is_same_turn(due, self._rung_low_for):
            self._rung_low_for = due
            self.ring()
        entry = self.entry
        if self.preferences.hide_code:
            entry = replace(entry, problem=keys.problem_with_code_hidden(entry))
        news = status.news(entry, self.shown.earlier_round, self.message)
        return self.status(news if news or self.entry.card else self.remark())

    def _view(self) -> BoardsView:
        state = self.match.state
        view = BoardsView(state, self.width, tell=self.tell, hide_code=self.preferences.hide_code)
        if round := self.shown.past_round:
            boards = tuple(board for board in state.boards if board.round == round)
            return view._replace(state=replace(state, boards=boards, prompt=None), round=round)
        return view._replace(
            entry=self.entry,
            edit=self.edit,
            shows_notes=self.preferences.shows_notes and self.entry.place.last > 0,
            has_keyboard=self.is_active and not self.is_chatting and not self.entry.card,
            codes_left=self.shown.counts.codes if self.shown.counts else {},
        )

    def _legend(self) -> ClickableText:
        """Text that has no room after a row takes its place, with its end in view."""
        entry = self.entry
        drawn = ClickableText()
        if entry.text and (entry.is_command or entry.turn is None or len(entry.text) > ROOM_AFTER_A_ROW):
            typed = typed_text(entry, hide_code=self.preferences.hide_code and self.match.state.seat is not None)
            drawn.add(f"> {typed[3 - self.width :]}_", "bold")
        else:
            drawn.move_to((self.width - pegs.legend().cell_len) // 2)
            drawn.add(pegs.legend())
        return drawn

    def _palette(self) -> ClickableText:
        """For a spectator, the bar of the chances takes its place."""
        counts = self.shown.counts
        if counts and counts.chances and not self.match.state.result:
            return draw_bar(self.match.state, counts.chances, self.width)
        if self.entry.turn is None or self.shown.past_round:
            return ClickableText()
        return draw_palette(self.entry, self.edit, self.width)

    def _draw_qr_code(self) -> None:
        """In a tall window, an invitation's code stands in for the empty boards."""
        state = self.match.state
        code = None
        if state.seat is not None and not (state.prompt or state.result or state.invited):
            link = advice.shareable_link(self.client, self.match)
            code = whole_qr_code(link, self.width, self.app.size.height - _LINES_AROUND_A_QR_CODE)
        self.set_class(code is not None, "inviting")
        self.query_one("#qr", Paragraph).say(code or Text())
