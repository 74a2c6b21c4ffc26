"""A game of the daily code as a few lines to paste anywhere. They have its hints, and so give no colour away."""

from logik_protocol.judge import cracked
from logik_protocol.messages.state import State


def daily_lines(state: State) -> list[str]:
    """They are the same in every language."""
    (board,) = state.boards
    heading = f"Logik {state.daily} {len(board.rows) if cracked(board) else 'X'}/{state.rules.rows}"
    return [heading, *(("⚫" * row.black + "⚪" * row.white).ljust(state.rules.pegs, "➖") for row in board.rows)]
