"""The keys and the words that the footer of the match screen offers."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from logik_protocol.judge import has_rows
from logik_protocol.translation import _
from logik_protocol.words import KEY_OF, Word
from logik_terminal.controllers.awaited import is_being_played
from logik_terminal.controllers.chat import gives_away
from logik_terminal.tui.widgets.footer import Key, name_of_key

if TYPE_CHECKING:
    from logik_terminal.tui.match.screen import MatchScreen


def footer_keys(screen: "MatchScreen") -> Iterator[Key]:
    if screen.is_chatting:
        yield _key(screen, "enter", _("send"))
        if gives_away(screen.match.state, screen.chat.input.value):
            yield Key(KEY_OF[Word.ANYWAY], _("anyway"), partial(screen.app.simulate_key, "f8"))
        yield _key(screen, "up", _("earlier"))
        yield _key(screen, "down", _("later"))
        yield _key(screen, "escape", _("leave the chat"))
    elif screen.entry.card or screen.shown.past_round:
        yield _key(screen, "escape", _("go on"))
    else:
        is_playing = is_being_played(screen.match)
        yield from _while_playing(screen) if is_playing else _while_looking_on(screen)
        if screen.can_speak:
            yield _key(screen, "tab", _("chat"), spare=3)
        yield _word(screen, Word.HELP, _("help"))
        leave = _word(screen, Word.QUIT)
        yield leave if is_playing else Key(name_of_key("escape"), screen.way_out, leave.action)


def _while_playing(screen: "MatchScreen") -> Iterator[Key]:
    state = screen.match.state
    entry = screen.entry
    if entry.turn is not None:
        yield _key(screen, "enter", _("play"))
    if entry.warned:
        yield _word(screen, Word.ANYWAY, _("anyway"))
    if entry.turn == 0:
        yield _word(screen, Word.RANDOM, _("random"), spare=1)
    elif entry.turn:
        yield _word(screen, Word.NOTES, _("notes"), spare=2)
    if entry.turn and state.coached:
        yield _word(screen, Word.SUGGEST, spare=1)
    if len(state.players) == 2:
        yield _word(screen, Word.CODE, _("show") if screen.preferences.hide_code else _("hide"), spare=4)
    if state.claim_in is not None:
        yield _word(screen, Word.CLAIM)
    yield _word(screen, Word.RESIGN, spare=2)


def _while_looking_on(screen: "MatchScreen") -> Iterator[Key]:
    state = screen.match.state
    if step := screen.first_step:
        yield step
    if screen.allows_rematch:
        yield _word(screen, Word.REMATCH, _("take back offer") if screen.shown.has_offered_rematch else "")
    if state.result and has_rows(state.boards):
        yield _word(screen, Word.ANALYSIS, spare=1)
    if not state.result:
        yield _word(screen, Word.LINK, spare=1)
    if not state.result and state.seat is not None:
        yield _word(screen, Word.RESIGN, _("withdraw"))
    if screen.named_players:
        yield _word(screen, Word.PLAYER, spare=4)


def _key(screen: "MatchScreen", key: str, description: str, spare: int = 0) -> Key:
    return Key(name_of_key(key), description, partial(screen.app.simulate_key, key), spare)


def _word(screen: "MatchScreen", word: Word, description: str = "", spare: int = 0) -> Key:
    return Key(KEY_OF.get(word, f"/{word.shown}"), description, partial(screen.obey, word), spare)
