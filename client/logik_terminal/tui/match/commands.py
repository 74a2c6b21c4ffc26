"""What a board does for each word that is not about its entry. One that cannot work now is refused, with the reason."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from logik_protocol.entry import keys
from logik_protocol.entry.state import Entry
from logik_protocol.errors import Refusal
from logik_protocol.judge import has_rows
from logik_protocol.text import MAX_CHAT
from logik_protocol.translation import _
from logik_protocol.words import Word, read_word
from logik_terminal.controllers import awaited, finders
from logik_terminal.controllers.players import block_opponent
from logik_terminal.controllers.reports import report_chat
from logik_terminal.text import advice, hints, wording
from logik_terminal.tui.match.help import OWN_WORDS, HelpDialog
from logik_terminal.tui.people.cards import card_of
from logik_terminal.tui.people.inbox import InboxDialog
from logik_terminal.tui.screens.dialogs import Confirm
from logik_terminal.tui.screens.link import LinkDialog

if TYPE_CHECKING:
    from logik_terminal.tui.match.screen import MatchScreen


def step(entry: Entry, key: str) -> Entry:
    typed, _space, rest = entry.text[1:].strip().partition(" ")
    if key == "Enter" and entry.is_command and not entry.card and (word := read_word(typed)) in OWN_WORDS:
        return keys.obey(replace(entry, text=""), word, rest.strip())
    return keys.step(entry, key)


def carry_out(screen: "MatchScreen", word: Word, typed: str) -> None:
    if word == Word.SAY:
        _say(screen, typed)
    elif word == Word.BOARD:
        screen.shown.look_back(typed)
    elif word == Word.RETRY:
        _retry(screen, typed)
    elif word == Word.REPORT:
        screen.act(report_chat(screen.client, screen.match, typed))
    elif typed:
        raise _cannot(_("Nothing may follow /{word}, so nothing was done.", word=word.shown))
    else:
        _COMMANDS[word](screen)


def _cannot(reason: str) -> Refusal:
    return Refusal("not_now", reason)


def _say(screen: "MatchScreen", text: str) -> None:
    """A line that is held back waits in the chat's field."""
    if not screen.can_speak:
        raise _cannot(_("You cannot chat here."))
    if not text:
        raise _cannot(_("Type your line after /{word}, or press Tab.", word=Word.SAY.shown))
    if not screen.say(text):
        screen.chat.input.value = text[:MAX_CHAT]


def _notes(screen: "MatchScreen") -> None:
    if screen.entry.place.last < 1:
        raise _cannot(_("Notes are for a code that you are guessing."))
    screen.preferences.shows_notes = not screen.preferences.shows_notes


def _code(screen: "MatchScreen") -> None:
    state = screen.match.state
    if state.seat is None or state.result or len(state.players) == 1:
        raise _cannot(_("You have no code to hide here."))
    screen.preferences.hide_code = not screen.preferences.hide_code


def _hint(screen: "MatchScreen") -> None:
    screen.tell("\n".join(hints.latest_or_none_yet(screen.match.state, screen.shown.past_round)))


def _mute(screen: "MatchScreen", *, muted: bool) -> None:
    if not screen.chat.display:
        raise _cannot(_("You cannot chat here."))
    screen.act(screen.client.mute(muted))


def _player(screen: "MatchScreen") -> None:
    if not (screen.session and screen.named_players):
        raise _cannot(_("There is no profile to show here."))
    screen.app.push_screen(card_of(screen.session, screen.named_players))


def _claim(screen: "MatchScreen") -> None:
    match = screen.match
    absence = awaited.absence(screen.client, match)
    if absence is None:
        raise _cannot(_("You can claim a match only when your opponent has been gone for a minute."))
    if absence.claim_in:
        raise _cannot(_("It is too early to claim the match."))
    question = wording.joined(" ", absence.text, awaited.claim_meaning(match.state))
    screen.app.push_screen(Confirm(question, lambda: match.claim_in == 0, lambda: screen.act(match.claim())))


def _resign(screen: "MatchScreen") -> None:
    match = screen.match
    if match.state.seat is None or match.state.result:
        raise _cannot(_("You have no match to resign here."))
    before, question = advice.resignation(match.state)

    def still_holds() -> bool:
        return not match.state.result and advice.resignation(match.state)[0] == before

    screen.app.push_screen(Confirm(question, still_holds, lambda: screen.act(match.resign(before=before))))


def _rematch(screen: "MatchScreen") -> None:
    if screen.shown.has_offered_rematch:
        screen.shown.take_back_offer()
    elif screen.allows_rematch:
        screen.act(screen.shown.offer_rematch())
    else:
        raise _cannot(_("A rematch is for the players of a finished match, outside a tournament or a lesson."))


def _analysis(screen: "MatchScreen") -> None:
    if not (screen.match.state.result and has_rows(screen.match.state.boards)):
        raise _cannot(_("Only a finished match with some rows can be analysed."))
    screen.leave(Word.ANALYSIS)


def _retry(screen: "MatchScreen", typed: str) -> None:
    state = screen.match.state
    rounds = [board.round for board in state.boards if board.breaker == state.seat and board.rows]
    if not (state.result and rounds and screen.leads_on):
        raise _cannot(_("A row of yours can be tried again when its match is over."))
    if typed and typed not in map(str, range(1, state.rules.rows + 1)):
        raise _cannot(_("There is no such row."))
    round = screen.shown.earlier_round or rounds[-1]
    screen.leave(partial(finders.retry, id=state.match, place=(round, int(typed)) if typed else None))


def _standings(screen: "MatchScreen") -> None:
    if not screen.match.state.tournament:
        raise _cannot(_("This match is not in a tournament."))
    screen.leave(Word.STANDINGS)


def _inbox(screen: "MatchScreen") -> None:
    if screen.session is None:
        raise _cannot(_("A spectator has no inbox here."))
    screen.app.push_screen(InboxDialog(screen.session))


_COMMANDS: dict[Word, Callable[["MatchScreen"], object]] = {
    Word.HELP: lambda screen: screen.app.push_screen(HelpDialog(screen.match.state)),
    Word.NOTES: _notes,
    Word.CODE: _code,
    Word.RANDOM: lambda screen: screen.shown.driver.fill_at_random(),
    Word.SUGGEST: lambda screen: screen.act(screen.shown.driver.suggest(screen.tell)),
    Word.HINT: _hint,
    Word.MUTE: partial(_mute, muted=True),
    Word.UNMUTE: partial(_mute, muted=False),
    Word.PLAYER: _player,
    Word.BLOCK: lambda screen: screen.act(block_opponent(screen.client, screen.match, blocked=True)),
    Word.UNBLOCK: lambda screen: screen.act(block_opponent(screen.client, screen.match, blocked=False)),
    Word.LINK: lambda screen: screen.app.push_screen(LinkDialog(advice.shareable_link(screen.client, screen.match))),
    Word.CLAIM: _claim,
    Word.RESIGN: _resign,
    Word.REMATCH: _rematch,
    Word.ANALYSIS: _analysis,
    Word.ACCEPT: lambda screen: screen.action_accept(),
    Word.LEAVE: lambda screen: screen.app.simulate_key("f6"),
    Word.STANDINGS: _standings,
    Word.INBOX: _inbox,
    Word.QUIT: lambda screen: screen.leave(Word.QUIT),
}
