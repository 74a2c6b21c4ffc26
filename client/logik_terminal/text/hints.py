"""Hints in words."""

from logik_protocol import lesson
from logik_protocol.hints import Hint
from logik_protocol.messages.state import Board, State
from logik_protocol.translation import _
from logik_terminal.text import wording


def explained(state: State, board: Board, turn: int) -> str:
    row = board.rows[turn - 1]
    if board.breaker == state.seat:
        place = _("Row {row}", row=turn)
    else:
        place = _("{name}, row {row}", name=wording.name(state, board.breaker), row=turn)
    return wording.labelled(place, " ".join(lesson.explain(Hint(row.black, row.white), state.rules.pegs)))


def latest(state: State, round: int | None = None) -> list[str]:
    """The viewer's own, or if they are not guessing in that round, that of each player who is."""
    played = [board for board in state.boards if board.rows and round in (None, board.round)]
    boards = [board for board in played if board.round == played[-1].round]
    own = [board for board in boards if board.breaker == state.seat]
    return [explained(state, board, len(board.rows)) for board in own or sorted(boards, key=lambda each: each.breaker)]


def latest_or_none_yet(state: State, round: int | None = None) -> list[str]:
    return latest(state, round) or [_("There is no hint yet.")]
