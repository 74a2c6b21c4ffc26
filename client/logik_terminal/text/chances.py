"""A duel's chances in words, and as a bar."""

from logik_protocol.analysis import Analysis, Chances
from logik_protocol.concepts import Mode, Outcome
from logik_protocol.judge import JUDGED, has_rows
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


def result_is_a_step(state: State) -> bool:
    """Whether a duel has a result that its last row did not bring, as after a resignation."""
    result = state.result
    if result is None or result.reason in JUDGED or result.outcome == Outcome.ABORTED:
        return False
    return state.settings.mode == Mode.DUEL and has_rows(state.boards)


def steps(state: State, analysis: Analysis) -> list[tuple[str, Chances]]:
    """What a chart shows: each turn by its number, from 0, and then perhaps the result."""
    turns = [(str(turn), chances) for turn, chances in enumerate(analysis.chances_by_turn())]
    return [*turns, (_("Result"), analysis.chances[-1])] if analysis.chances and result_is_a_step(state) else turns


def bar_widths(chances: Chances, width: int) -> list[int]:
    """The cells for White's win, the draw and Black's win. Whatever can still happen gets at least one."""
    percentages = chances.percentages()
    widths = [max(round(share * width / 100), 1) if share else 0 for share in percentages]
    # The draw takes up the rounding if it can, so that equal wins look equal.
    place = 1 if widths[1] > 2 else widths.index(max(widths))
    widths[place] += width - sum(widths)
    return widths
