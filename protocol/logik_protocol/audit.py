"""Checks a match as a viewer saw it, trusting the server for nothing. Each fault found is a sentence."""

from collections.abc import Iterator, Sequence

from logik_protocol.commitment import commit
from logik_protocol.errors import Refusal
from logik_protocol.hints import score
from logik_protocol.judge import JUDGED, forfeit, judge
from logik_protocol.messages.state import Board, Result, State
from logik_protocol.notation import write_keys
from logik_protocol.pegs import check_code, check_guess
from logik_protocol.settings import Terms
from logik_protocol.text import quoted
from logik_protocol.variants import Rules

SEAT_NAMES = "White", "Black"


def audit_step(before: State | None, after: State) -> Iterator[str]:
    """Find what is wrong with the news that turned one view into the next."""
    for old in before.boards if before else ():
        yield from _rewritten(old, after.board(old.breaker, old.round))
    for board in after.boards:
        earlier = before and before.board(board.breaker, board.round)
        if board.salt is not None and board != earlier:
            yield from audit_board(after.rules, board)
    if after.result and not (before and before.result):
        yield from audit_result(after.settings, after.boards, after.result)


def audit_board(rules: Rules, board: Board) -> Iterator[str]:
    """Check an opened code against its commitment, the rules and every hint that it gave."""
    if board.code is None or board.salt is None:
        yield f"{_code(board)} was never opened."
        return
    try:
        check_code(rules, board.code)
    except Refusal as refusal:
        yield f"{_code(board)} is illegal. {refusal}"
        return
    if commit(board.salt, board.code) != board.commitment:
        yield f"{_code(board)}, {write_keys(board.code)}, does not match its commitment."
    for turn, row in enumerate(board.rows, start=1):
        place = f"{SEAT_NAMES[board.breaker]}'s row {turn} in round {board.round}"
        try:
            check_guess(rules, row.guess, turn)
        except Refusal as refusal:
            yield f"{place} is illegal. {refusal}"
            continue
        hint = score(board.code, row.guess)
        if hint != (row.black, row.white):
            yield (
                f"The hint for {place} was {row.black} black, {row.white} white, "
                f"but {write_keys(row.guess)} earns {hint.black} black, {hint.white} white."
            )


def audit_result(terms: Terms, boards: Sequence[Board], result: Result) -> Iterator[str]:
    """Check that every code was opened and that the result follows from the boards."""
    for board in boards:
        if board.salt is None:
            yield f"{_code(board)} was never opened."
    verdict = judge(terms, boards)
    if verdict is None and result.reason not in JUDGED:
        losers = [seat for seat in (0, 1) if seat != result.winner]
        verdict = forfeit(terms, boards, losers, result.reason)
    if verdict is None:
        yield f"The result says {_verdict(result)}, but the boards are not played out."
    elif _verdict(verdict) != _verdict(result):
        yield f"The result says {_verdict(result)}, but the boards give {_verdict(verdict)}."
    elif result.forfeited and (result.winner in result.forfeited or result.reason in JUDGED):
        yield f"The result says {_verdict(result)}, which does not fit who is said to have forfeited."


def _rewritten(old: Board, new: Board | None) -> Iterator[str]:
    if new is None:
        yield f"{_code(old)} has vanished."
    elif new.commitment != old.commitment or old.code not in (None, new.code):
        yield f"{_code(old)} was changed after it was locked."
    elif new.rows[: len(old.rows)] != old.rows:
        yield f"{SEAT_NAMES[old.breaker]}'s rows in round {old.round} were changed after they were revealed."
    elif old.pending is not None and len(new.rows) > len(old.rows) and new.rows[len(old.rows)].guess != old.pending:
        yield f"Your guess {write_keys(old.pending)} was revealed as another."


def _code(board: Board) -> str:
    maker = "The server" if board.maker is None else SEAT_NAMES[board.maker]
    return f"{maker}'s code in round {board.round}"


def _verdict(result: Result) -> str:
    winner = "" if result.winner is None else f" by {SEAT_NAMES[result.winner]}"
    return quoted(f"{result.outcome}{winner}, {result.reason}", 60)
