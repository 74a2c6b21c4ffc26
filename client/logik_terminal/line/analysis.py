"""A match's analysis as a table."""

from collections.abc import Iterator

from logik_console.output import table
from logik_protocol.analysis import Analysis, RowAnalysis
from logik_protocol.messages.state import State
from logik_protocol.notation import write_keys
from logik_terminal.text import wording


def report(state: State, analysis: Analysis) -> Iterator[str]:
    yield f"{wording.title(state)}: {wording.terms(state.settings)}."
    yield wording.result(state)
    if not analysis.players:
        yield "No row was revealed, so there is nothing to analyse."
        return
    for board in sorted(analysis.boards, key=lambda board: (board.round, board.breaker)):
        played = state.board(board.breaker, board.round)
        if board.rows and played and played.code:
            round = f"Round {board.round}: " if state.settings.rounds else ""
            yield f"\n{round}{wording.whose(state, board.breaker)} guesses at {write_keys(played.code)}"
            heading = "Row", "Guess", "Hint", "Before", "After", "Worth", "Best", "Luck", "Note"
            yield from table(heading, [_cells(turn, row) for turn, row in enumerate(board.rows, 1)], "><<>>>>><")
    yield ""
    yield from (wording.verdict(state, summary) for summary in analysis.players)
    yield f"\n{wording.ANALYSIS_KEY}"
    if any(summary.sampled for summary in analysis.players):
        yield wording.SAMPLED_KEY


def _cells(turn: int, row: RowAnalysis) -> list[str]:
    counts = f"{row.before:,}", f"{row.after:,}"
    return [
        str(turn),
        write_keys(row.guess),
        f"{row.black}b {row.white}w",
        *counts,
        *wording.bits(row),
        wording.note(row),
    ]
