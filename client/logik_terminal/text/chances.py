"""A duel's chances in words, and as a bar."""

from logik_protocol.analysis import Chances
from logik_protocol.messages.state import State
from logik_protocol.translation import _
from logik_terminal.text import wording


def sentence(state: State, rows: int, chances: Chances) -> str:
    white, draw, black = chances.percentages()
    return _(
        "Chances after row {row}: {white_name} wins {white}%, a draw {draw}%, {black_name} wins {black}%.",
        row=rows,
        white_name=wording.name(state, 0),
        white=white,
        draw=draw,
        black_name=wording.name(state, 1),
        black=black,
    )


def bar_widths(chances: Chances, width: int) -> list[int]:
    """The cells for White's win, the draw and Black's win. Whatever can still happen gets at least one."""
    percentages = chances.percentages()
    widths = [max(round(share * width / 100), 1) if share else 0 for share in percentages]
    # The draw takes up the rounding if it can, so that equal wins look equal.
    place = 1 if widths[1] > 2 else widths.index(max(widths))
    widths[place] += width - sum(widths)
    return widths
