"""The rows of a finished match that are worth a second look."""

from logik_protocol.analysis import Analysis

Place = tuple[int, int]
"""A round and a turn."""


def story_row(analysis: Analysis) -> Place | None:
    return next(((remark.round, remark.turn) for remark in analysis.story if remark.turn), None)


def mistakes(analysis: Analysis, seat: int | None) -> list[Place]:
    """Where that seat missed and had a clearly better guess. The story's row is first, and then the costliest."""
    costs = {
        (board.round, turn): (row.lost_points, row.lost_rows)
        for board in analysis.boards
        for turn, row in enumerate(board.rows, 1)
        if board.breaker == seat and row.better and row.black < len(row.guess)
    }
    return sorted(costs, key=lambda place: (place == story_row(analysis), costs[place]), reverse=True)
