"""Boards as lines of text. One is below the other, which is the order that a screen reader needs."""

from collections.abc import Iterator
from itertools import groupby

from logik_protocol.messages.state import Board, Row, State
from logik_protocol.notation import write_keys, write_markers
from logik_protocol.pegs import Pegs
from logik_terminal.text import wording


def row(pegs: Pegs) -> str:
    return f"{write_keys(pegs)}  {write_markers(pegs)}"


def _hinted(played: Row) -> str:
    return f"{row(played.guess)}  {played.black} black, {played.white} white"


def boards(state: State, round: int, *, hide_own_code: bool) -> list[str]:
    """The viewer's own guesses come last, next to where the next one is typed."""
    shown = sorted((b for b in state.boards if b.round == round), key=lambda b: (b.breaker == state.seat, b.breaker))
    return ["", *(line for board in shown for line in _board(state, board, hide_own_code)), ""]


def _board(state: State, board: Board, hide_own_code: bool) -> list[str]:
    if board.code is None:
        code = "covered"
    elif board.salt is None and hide_own_code:
        code = "hidden, type 'code' to see it"
    else:
        code = row(board.code)
    target = wording.whose(state, board.maker)
    target = target.lower() if board.maker in (None, state.seat) else target
    lines = [f"{wording.whose(state, board.breaker)} guesses at {target} code ({code}):"]
    for turn, each in enumerate(board.rows, start=1):
        lines.append(f"  {turn:2}.  {_hinted(each)}")
    if board.pending:
        lines.append(
            f"  {len(board.rows) + 1:2}.  {row(board.pending)}  {'not revealed' if state.result else 'locked in'}"
        )
    return lines if len(lines) > 1 else [*lines, "  none"]


def replay(state: State) -> Iterator[str]:
    """A finished match, turn by turn."""
    yield f"{wording.title(state)}: {wording.terms(state.settings)}."
    for round, grouped in groupby(state.boards, lambda board: board.round):
        played = sorted(grouped, key=lambda board: board.breaker)
        yield f"\nRound {round}" if state.settings.rounds else ""
        yield from (f"{wording.whose(state, board.maker)} code: {row(board.code or ())}" for board in played)
        for turn, rows in enumerate(zip(*(board.rows for board in played), strict=True), start=1):
            yield f"Turn {turn}"
            for board, each in zip(played, rows, strict=True):
                yield f"  {_hinted(each)}  {wording.name(state, board.breaker)}"
    yield ""
    yield from filter(None, [wording.scores(state), wording.result(state), wording.rating_changes(state)])
