"""Boards as lines of text. One is below the other, which is the order that a screen reader needs."""

from collections.abc import Iterator
from itertools import groupby

from logik_protocol.messages.state import Board, Row, State
from logik_protocol.notation import write_keys, write_markers
from logik_protocol.pegs import Pegs
from logik_protocol.rulebook import hint_in_words
from logik_protocol.translation import _, pgettext
from logik_protocol.words import Word
from logik_terminal.text import results, wording


def row(pegs: Pegs) -> str:
    return f"{write_keys(pegs)}  {write_markers(pegs)}"


def _hinted(played: Row) -> str:
    return f"{row(played.guess)}  {hint_in_words(played.black, played.white)}"


def boards(state: State, round: int, *, hide_own_code: bool) -> list[str]:
    """The viewer's own guesses come last, next to where the next one is typed."""
    shown = sorted((b for b in state.boards if b.round == round), key=lambda b: (b.breaker == state.seat, b.breaker))
    return ["", *(line for board in shown for line in _board(state, board, hide_own_code)), ""]


def _board(state: State, board: Board, hide_own_code: bool) -> list[str]:
    if board.code is None:
        code: str = _("covered")
    elif board.salt is None and hide_own_code:
        code = _("hidden, type '{word}' to see it", word=Word.CODE.shown)
    else:
        code = row(board.code)
    lines = [f"  {turn:2}.  {_hinted(each)}" for turn, each in enumerate(board.rows, start=1)]
    if board.pending:
        note = _("not revealed") if state.result else _("locked in")
        lines.append(f"  {len(board.rows) + 1:2}.  {row(board.pending)}  {note}")
    if not lines:
        lines.append("  " + pgettext("guesses", "none"))
    return [_caption(state, board, code), *lines]


def _caption(state: State, board: Board, code: str) -> str:
    breaker = wording.name(state, board.breaker)
    is_own = board.breaker == state.seat
    if board.maker is None and is_own:
        return _("Your guesses at the server's code ({code}):", code=code)
    if board.maker is None:
        return _("{breaker}'s guesses at the server's code ({code}):", breaker=breaker, code=code)
    if board.maker == state.seat:
        return _("{breaker}'s guesses at your code ({code}):", breaker=breaker, code=code)
    maker = wording.name(state, board.maker)
    if is_own:
        return _("Your guesses at {maker}'s code ({code}):", maker=maker, code=code)
    return _("{breaker}'s guesses at {maker}'s code ({code}):", breaker=breaker, maker=maker, code=code)


def replay(state: State) -> Iterator[str]:
    """A finished match, turn by turn."""
    yield wording.title(state)
    for round, grouped in groupby(state.boards, lambda board: board.round):
        played = sorted(grouped, key=lambda board: board.breaker)
        yield ""
        if state.settings.rounds:
            yield _("Round {round}", round=round)
        yield from (wording.labelled(wording.code_of(state, board.maker), row(board.code or ())) for board in played)
        for turn, rows in enumerate(zip(*(board.rows for board in played), strict=True), start=1):
            yield _("Turn {turn}", turn=turn)
            for board, each in zip(played, rows, strict=True):
                yield f"  {_hinted(each)}  {wording.name(state, board.breaker)}"
    yield ""
    yield from results.summary(state)
