"""A match's analysis as a table."""

from collections.abc import Iterator

from logik_console.output import table
from logik_protocol.analysis import Analysis, BoardAnalysis, RowAnalysis
from logik_protocol.messages.state import State
from logik_protocol.notation import write_keys
from logik_protocol.translation import _, number, translate
from logik_terminal.text import figures, results, wording


def report(state: State, analysis: Analysis) -> Iterator[str]:
    yield wording.title(state)
    yield results.ending(state)
    if not analysis.players:
        yield _("No row was revealed, so there is nothing to analyse.")
        return
    for board in sorted(analysis.boards, key=lambda board: (board.round, board.breaker)):
        played = state.board(board.breaker, board.round)
        if board.rows and played and played.code:
            yield ""
            yield _caption(state, board, write_keys(played.code))
            heading = (
                _("Row"),
                _("Guess"),
                _("Hint"),
                _("Before"),
                _("After"),
                _("Worth"),
                _("Best"),
                _("Luck"),
                _("Note"),
            )
            yield from table(heading, [_cells(turn, row) for turn, row in enumerate(board.rows, 1)], "><<>>>>><")
    yield ""
    yield from (figures.verdict(state, summary) for summary in analysis.players)
    yield ""
    yield f"{translate(figures.TABLE_KEY)} {translate(figures.BITS_KEY)}"
    yield translate(figures.WORTH_KEY)
    if any(summary.sampled for summary in analysis.players):
        yield translate(figures.SAMPLED_KEY)


def _cells(turn: int, row: RowAnalysis) -> list[str]:
    counts = number(row.before), number(row.after)
    return [
        str(turn),
        write_keys(row.guess),
        _("{black}b {white}w", black=row.black, white=row.white),
        *counts,
        *figures.bits(row),
        figures.note(row),
    ]


def _caption(state: State, board: BoardAnalysis, code: str) -> str:
    if board.breaker == state.seat:
        guesses = _("Your guesses at {code}", code=code)
    else:
        guesses = _("{name}'s guesses at {code}", name=wording.name(state, board.breaker), code=code)
    if not state.settings.rounds:
        return guesses
    round = _("Round {round}", round=board.round)
    return f"{round}: {guesses}"
