"""A match's analysis: the chances and the story, and then if it is wanted the table of bits."""

from collections.abc import Iterator, Sequence

from logik_console.output import table
from logik_console.pasteable import command
from logik_protocol import rulebook
from logik_protocol.analysis import Analysis, BoardAnalysis, Chances, RowAnalysis
from logik_protocol.messages.state import State
from logik_protocol.notation import write_keys
from logik_protocol.translation import _, number, percent, pgettext, translate
from logik_terminal.controllers.mistakes import Place
from logik_terminal.text import analyses, results, wording
from logik_terminal.text.chances import bar_widths, steps

_FILLS = "#.="
_BAR = 50


def report(state: State, analysis: Analysis, *, with_table: bool) -> Iterator[str]:
    yield wording.title(state)
    yield results.ending(state)
    if not analysis.players:
        yield _("No row was revealed, so there is nothing to analyse.")
        return
    if analysis.chances and len(state.players) == 2:
        yield ""
        yield from _chart(state, steps(state, analysis))
    yield ""
    yield from analyses.story(state, analysis)
    if with_table:
        yield from _tables(state, analysis)
    else:
        yield ""
        yield _("For the figures of every guess, add --table.")


def how_to_retry(link: str, mistakes: Sequence[Place]) -> Iterator[str]:
    for round, turn in sorted(mistakes):
        how = command("retry", link, "--row", str(turn), *(("--round", str(round)) if round > 1 else ()))
        yield _("To try row {row} again: {command}", row=turn, command=how)


def _chart(state: State, history: Sequence[tuple[str, Chances]]) -> Iterator[str]:
    yield _(
        "Chances after each row ({white_fill} {white} wins, {draw_fill} a draw, {black_fill} {black} wins):",
        white_fill=_FILLS[0],
        white=wording.name(state, 0),
        draw_fill=_FILLS[1],
        black_fill=_FILLS[2],
        black=wording.name(state, 1),
    )
    rows = []
    for step, (label, chances) in enumerate(history):
        bar = "".join(fill * cells for fill, cells in zip(_FILLS, bar_widths(chances, _BAR), strict=True))
        rows.append([label if step else _("Start"), *(percent(share / 100) for share in chances.percentages()), bar])
    yield from table((_("Row"), rulebook.seat_name(0), _("Draw"), rulebook.seat_name(1), ""), rows, ">>>><")


def _tables(state: State, analysis: Analysis) -> Iterator[str]:
    for board in sorted(analysis.boards, key=lambda board: (board.round, board.breaker)):
        played = state.board(board.breaker, board.round)
        if board.rows and played and played.code:
            yield ""
            yield _caption(state, board, write_keys(played.code))
            yield from _table(state, board)
    yield ""
    yield from (analyses.verdict(state, summary) for summary in analysis.players)
    yield ""
    yield f"{translate(analyses.TABLE_KEY)} {translate(analyses.BITS_KEY)}"
    yield translate(analyses.WORTH_KEY)
    yield translate(analyses.BEST_KEY)
    if any(row.lost_points for board in analysis.boards for row in board.rows):
        yield translate(analyses.POINTS_KEY)
    if any(summary.sampled for summary in analysis.players):
        yield translate(analyses.SAMPLED_KEY)


def _table(state: State, board: BoardAnalysis) -> Iterator[str]:
    heading = _("Row"), pgettext("noun", "Guess"), _("Hint"), _("Before"), _("After"), _("Worth"), _("Best"), _("Luck")
    yield from table(heading, [_cells(turn, row) for turn, row in enumerate(board.rows, 1)], "><<>>>>>")
    for turn, row in enumerate(board.rows, 1):
        if note := analyses.note(state.rules, row):
            place = _("Row {row}", row=turn)
            yield wording.labelled(place, note)


def _cells(turn: int, row: RowAnalysis) -> list[str]:
    counts = number(row.before), number(row.after)
    return [
        str(turn),
        write_keys(row.guess),
        _("{black}b {white}w", black=row.black, white=row.white),
        *counts,
        *analyses.bits(row),
    ]


def _caption(state: State, board: BoardAnalysis, code: str) -> str:
    if board.breaker == state.seat:
        guesses = _("Your guesses at {code}", code=code)
    else:
        guesses = _("{name}'s guesses at {code}", name=wording.name(state, board.breaker), code=code)
    if not state.settings.rounds:
        return guesses
    round = _("Round {round}", round=board.round)
    return wording.labelled(round, guesses)
