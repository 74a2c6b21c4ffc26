"""Puts a board into the solver's terms, with what was at stake on it."""

from msgspec.structs import replace

from logik_protocol.concepts import Outcome
from logik_protocol.judge import judge
from logik_protocol.messages.state import Board, Row, State
from logik_server.solver.jobs import Position


def position_before(view: State, board: Board, turn: int) -> Position:
    rows = board.rows[: turn - 1]
    rival = view.board(1 - board.breaker, board.round)
    if rival:
        return Position(view.rules, rows, rival=rival.rows[: turn - 1])
    if board.round == (view.settings.rounds or 1):
        return Position(view.rules, rows, points=_points_by_row(view, board))
    return Position(view.rules, rows)


def _points_by_row(view: State, last: Board) -> tuple[int, ...]:
    """Asks the judge about each way in which the last board could end."""
    miss = Row((0,) * view.rules.pegs, 0, 0)
    crack = replace(miss, black=view.rules.pegs)
    endings = [(*[miss] * misses, crack) for misses in range(view.rules.rows)]
    endings.append((miss,) * view.rules.rows)
    earlier = [board for board in view.boards if board.round < last.round]
    points = []
    for rows in endings:
        result = judge(view.settings, [*earlier, replace(last, rows=rows)])
        if result and result.outcome == Outcome.DRAW:
            points.append(50)
        else:
            points.append(100 if result and result.winner == last.breaker else 0)
    return tuple(points)
