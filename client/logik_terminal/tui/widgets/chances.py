"""A duel's chances: a bar for one moment, and a chart for the whole match. Neither needs colour."""

from collections.abc import Callable, Sequence
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from logik_protocol.analysis import Chances
from logik_protocol.messages.state import State
from logik_protocol.translation import _
from logik_terminal.text import wording
from logik_terminal.text.chances import bar_widths
from logik_terminal.tui.widgets.clickable_text import Action, ClickableText
from logik_terminal.tui.widgets.entries import cut

_FILLS = "█·▒"
_HEIGHTS = " ▁▂▃▄▅▆▇█"
_LONGEST_NAME = 16
_LABEL = 13
_WIDEST_COLUMN = 6


def draw_bar(state: State, chances: Chances, width: int) -> ClickableText:
    """Two lines: each outcome with its fill and its percentage, and then the bar."""
    white, draw, black = chances.percentages()
    labels = (
        _("{name} wins {chance}%", name=cut(wording.name(state, 0), _LONGEST_NAME), chance=white),
        _("draw {chance}%", chance=draw),
        _("{name} wins {chance}%", name=cut(wording.name(state, 1), _LONGEST_NAME), chance=black),
    )
    left, middle, right = (f"{fill} {label}" for fill, label in zip(_FILLS, labels, strict=True))
    drawn = ClickableText()
    drawn.add(left, "bold")
    drawn.move_to((width - cell_len(middle)) // 2)
    drawn.add(middle)
    drawn.move_to(width - cell_len(right))
    drawn.add(right, "bold")
    drawn.newline()
    for fill, cells in zip(_FILLS, bar_widths(chances, width), strict=True):
        drawn.add(fill * cells)
    return drawn


def draw_chart(
    state: State, history: Sequence[tuple[str, Chances]], marked: int, width: int, hit: Callable[[int], Action]
) -> ClickableText:
    """A line for each outcome and a column for each labelled step. The figures are those of the `marked` one."""
    start = _LABEL + len(" 100% ")
    column = max(min((width - start - cell_len(history[-1][0])) // len(history), _WIDEST_COLUMN), 1)
    gap = " " if column > 2 else ""
    labels = cut(wording.name(state, 0), _LABEL), _("Draw"), cut(wording.name(state, 1), _LABEL)
    percentages = [chances.percentages() for _label, chances in history]
    drawn = ClickableText()
    for outcome, label in enumerate(labels):
        drawn.fit(Text(label, "bold"), _LABEL)
        drawn.move_to(_LABEL)
        drawn.add(f" {percentages[marked][outcome]:3}% ")
        for turn, shares in enumerate(percentages):
            drawn.add(_block(shares[outcome]) * (column - len(gap)) + gap, "" if turn == marked else "dim", hit(turn))
        drawn.newline()

    drawn.fit(Text(_("Chances after row"), "dim"), start - 1)
    for turn, (name, _chances) in enumerate(history):
        has_room = column > 3 or (turn % 5 == 0 and abs(turn - marked) * column > 3)
        if turn == marked or has_room:
            label = f"[{name}]" if turn == marked else name
            # A number is centred, and a word reaches out to the right, where there is room.
            indent = (column - len(gap) - len(label) + 1) // 2 if name.isdigit() else 0
            drawn.move_to(start + turn * column + indent)
            drawn.add(label, "bold" if turn == marked else "dim", hit(turn))
    return drawn


def _block(percentage: int) -> str:
    """Only what is impossible is blank, and only what is certain is full."""
    return _HEIGHTS[-1] if percentage == 100 else _HEIGHTS[ceil(percentage * (len(_HEIGHTS) - 2) / 100)]
