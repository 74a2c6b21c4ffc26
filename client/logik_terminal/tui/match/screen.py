"""The match screen, for a player or a spectator. It stays through rematches, and so does a line of chat in progress."""

import asyncio
from collections.abc import Set
from time import monotonic
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.messages.state import Player
from logik_protocol.translation import _
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import awaited
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import advice, hints, wording
from logik_terminal.tui.match import keys
from logik_terminal.tui.match.boards_view import boards_view, coaching
from logik_terminal.tui.match.chat import chat_lines
from logik_terminal.tui.match.key_dispatcher import KeyDispatcher, Preferences
from logik_terminal.tui.match.moves import Moves
from logik_terminal.tui.match.shown_match import ShownMatch
from logik_terminal.tui.match.status import status
from logik_terminal.tui.people.cards import card_of, with_cards
from logik_terminal.tui.screens.base import LogikScreen
from logik_terminal.tui.screens.dialogs import Confirm, RulesDialog
from logik_terminal.tui.screens.link import LinkDialog, whole_qr_code
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.widgets.boards import Boards
from logik_terminal.tui.widgets.chances import draw_bar
from logik_terminal.tui.widgets.clickable_text import Action, ClickableStatic, ClickableText
from logik_terminal.tui.widgets.footer import KeyLine

_LINGER_SECONDS = 8
_LINES_AROUND_A_QR_CODE = 16


class MatchScreen(LogikScreen[bool]):
    """Gives whether the viewer asked for the replay. One that `moves_on` leaves by itself after the result."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def __init__(
        self,
        client: Client,
        match: Match,
        preferences: Preferences,
        message: str,
        *,
        moves_on: bool,
        session: PlayerSession | None,
        tournament: TournamentWatch | None = None,
    ) -> None:
        super().__init__(client, message)
        self.client = client
        self._session = session
        self._preferences = preferences
        self.shown = ShownMatch(self, client, match, moves_on=moves_on, tournament=tournament)
        self._dispatcher = KeyDispatcher(self, self.shown, preferences)
        self._chat = self._dispatcher.chat
        self._last_key_at = monotonic()
        self.set_class(bool(match.state.settings.rounds), "rounds")

    @property
    def match(self) -> Match:
        return self.shown.match

    @property
    def moves(self) -> Moves:
        return self.shown.moves

    def compose(self) -> ComposeResult:
        yield ClickableStatic("title")
        yield Boards()
        yield Static(id="qr")
        yield ClickableStatic("palette")
        yield ClickableStatic("chances")
        yield Static(id="status")
        self._chat.display = self._dispatcher.has_chat
        yield self._chat
        yield KeyLine()

    async def follow(self) -> bool:
        await first_finished(
            self.shown.follow(), self._dispatcher.outbox.keep_sending(), self._until_standings_are_due()
        )
        return False

    def heading(self) -> tuple[list[str], str]:
        state = self.match.state
        game = [_("rated") if state.rated else "", *wording.parts_of_terms(state)]
        watching = wording.spectators(state.spectators) if state.spectators else ""
        you = "" if state.seat is None else wording.rated_then(state.players, state.result, state.seat)
        return game, wording.joined(" · ", watching, you)

    def available(self) -> Set[str]:
        if self._chat.is_open:
            return keys.WHILE_CHATTING
        if self._dispatcher.speller.text:
            return keys.WHILE_SPELLING
        return keys.available(
            self.shown,
            editing=self._editing,
            code_is_hidden=self._preferences.hide_code,
            has_chat=self._dispatcher.has_chat,
            has_cards=bool(self._named_players),
        )

    def draw(self) -> None:
        has_keyboard = self.has_keyboard and not self._chat.is_open
        view = boards_view(self.shown, self.hit, hide_code=self._preferences.hide_code, has_keyboard=has_keyboard)
        self.query_one(Boards).show(view._replace(tell=self.tell), self.width)
        palette = self.moves.draw_palette(self.width) if self._editing else ClickableText()
        self.query_one("#palette", ClickableStatic).show(palette)
        self.set_class(self.match.state.result is not None, "over")
        self._draw_chances()
        self._draw_qr_code()
        message = (
            self._dispatcher.speller.prompt(hidden=self._preferences.hide_code and self.moves.on_code) or self.message
        )
        if self.shown.earlier_round:
            message = message or _(
                "This is round {round}. > goes forward, and a digit to the present.", round=self.shown.earlier_round
            )
        self.query_one("#status", Static).update(self.status(message or self.remark()))
        self._chat.show(
            chat_lines(self.match.state, self._dispatcher.outbox.waiting, muted=self.client.muted), self.width
        )

    def remark(self) -> str:
        """What is said while there is no message."""
        return coaching(self.shown)

    def status(self, message: str) -> Text:
        return status(self.client, self.match, message, self.shown.tournament, self.width)

    def take_key(self, event: events.Key, *, bound: bool) -> bool:
        self._last_key_at = monotonic()
        return self._dispatcher.take_key(event, bound=bound)

    def take_paste(self, text: str) -> None:
        self._dispatcher.take_paste(text)

    def perform(self, action: Action) -> None:
        """A click on the board takes the keyboard to the row."""
        self.action_close_chat()
        super().perform(action)

    def action_play(self) -> None:
        self.moves.submit()

    def action_play_anyway(self) -> None:
        self.moves.play_anyway()

    def action_suggest(self) -> None:
        self.act(self.moves.suggest())

    def action_explain(self) -> None:
        self.message = "\n".join(hints.latest_or_none_yet(self.match.state, self.shown.earlier_round))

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

    def action_claim(self) -> None:
        match = self.match
        if absence := awaited.absence(self.client, match):
            question = wording.joined(" ", absence.text, awaited.claim_meaning(match.state))
            self.app.push_screen(Confirm(question, lambda: match.claim_in == 0, lambda: self.act(match.claim())))

    def action_player(self) -> None:
        if self._session:
            self.app.push_screen(card_of(self._session, self._named_players))

    def action_rematch(self) -> None:
        self.shown.offer_rematch()

    def action_take_back_offer(self) -> None:
        self.shown.take_back_offer()

    def action_replay(self) -> None:
        self.leave(True)

    def action_link(self) -> None:
        link = advice.shareable_link(self.client, self.match)
        self.app.copy_to_clipboard(link)
        self.message = _("Link: {link}", link=link)

    def action_qr_code(self) -> None:
        self.app.push_screen(LinkDialog(advice.shareable_link(self.client, self.match)))

    def action_open_chat(self) -> None:
        self._chat.set_open(True)

    def action_close_chat(self) -> None:
        self._chat.set_open(False)

    def action_earlier_chat(self, lines: int) -> None:
        self._chat.look_back(lines)

    def action_mute(self) -> None:
        self.act(self.client.mute(not self.client.muted))

    def action_look_back(self, step: int) -> None:
        self.shown.look_back(step)

    def action_page(self, step: int) -> None:
        self.query_one(Boards).page(step)

    def action_rules(self) -> None:
        state = self.match.state
        has_players = self._session is not None and self._session.has_players
        self.app.push_screen(RulesDialog(state.settings, state.rules, has_players=has_players, coached=state.coached))

    def action_close(self) -> None:
        self.leave(False)

    # These differ from their twins only in what the footer calls them.
    action_play_with_gaps = action_play
    action_show_code = action_hide_code
    action_withdraw = action_resign
    action_offer_link = action_link
    action_offer_player = action_player
    action_lobby = action_close
    action_standings = action_close
    action_back = action_close
    action_close_unlisted = action_close
    action_next_match = action_close

    @property
    def _named_players(self) -> tuple[Player, ...]:
        """The opponent, or for a spectator both players."""
        if not (self._session and self._session.has_players):
            return ()
        state = self.match.state
        return with_cards([*(player for seat, player in enumerate(state.players) if seat != state.seat), state.invited])

    @property
    def _editing(self) -> bool:
        return self.moves.active and self.shown.earlier_round is None

    async def _until_standings_are_due(self) -> None:
        """A tournament's match that ends on the screen gives way to the standings, once the viewer leaves it alone."""
        if self.shown.tournament is None or self.match.state.result:
            await asyncio.Future()
        with self.match.updates() as updates:
            async for update in updates:
                if update.state.result:
                    break
        self.message = ""
        await asyncio.sleep(_LINGER_SECONDS)
        while self._chat.is_open or not self.has_keyboard or monotonic() - self._last_key_at < _LINGER_SECONDS:
            await asyncio.sleep(1)

    def _draw_qr_code(self) -> None:
        """In a tall window, an invitation's code stands in for the empty boards."""
        code = None
        if keys.is_inviting(self.match.state):
            link = advice.shareable_link(self.client, self.match)
            code = whole_qr_code(link, self.width, self.app.size.height - _LINES_AROUND_A_QR_CODE)
        self.set_class(code is not None, "inviting")
        if code:
            self.query_one("#qr", Static).update(code)

    def _draw_chances(self) -> None:
        """The bar takes the place of the palette, which a spectator does not need."""
        counts = self.shown.counts
        chances = counts.chances if counts and not self.match.state.result else None
        self.set_class(chances is not None, "chances")
        bar = draw_bar(self.match.state, chances, self.width) if chances else ClickableText()
        self.query_one("#chances", ClickableStatic).show(bar)
