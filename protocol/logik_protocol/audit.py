"""Checks a match as a viewer saw it, trusting the server for nothing. Each fault found is a sentence."""

from collections.abc import Iterator, Sequence

from logik_protocol.commitment import commit
from logik_protocol.errors import Refusal
from logik_protocol.hints import score
from logik_protocol.judge import JUDGED, forfeit, judge
from logik_protocol.messages.state import Board, Result, State
from logik_protocol.notation import write_keys
from logik_protocol.pegs import check_code, check_guess
from logik_protocol.rulebook import hint_in_words, seat_name
from logik_protocol.settings import Terms
from logik_protocol.text import quoted
from logik_protocol.translation import _
from logik_protocol.variants import Rules


def audit_step(before: State | None, after: State) -> Iterator[str]:
    """Find what is wrong with the news that turned one view into the next."""
    for old in before.boards if before else ():
        yield from _rewritten(old, after)
    for board in after.boards:
        earlier = before and before.board(board.breaker, board.round)
        if board.salt is not None and board != earlier:
            yield from audit_board(after.rules, board)
    if after.result and not (before and before.result):
        yield from audit_result(after.settings, after.boards, after.result)


def audit_board(rules: Rules, board: Board) -> Iterator[str]:
    """Check an opened code against its commitment, the rules and every hint that it gave."""
    if board.code is None or board.salt is None:
        yield _never_opened(board)
        return
    try:
        check_code(rules, board.code)
    except Refusal as refusal:
        yield _("{code} is illegal. {reason}", code=_code_of(board), reason=refusal.message)
        return
    if commit(board.salt, board.code) != board.commitment:
        yield _(
            "{code}, {pegs}, does not match its commitment.",
            code=_code_of(board),
            pegs=write_keys(board.code),
        )
    for turn, row in enumerate(board.rows, start=1):
        try:
            check_guess(rules, row.guess, turn)
        except Refusal as refusal:
            yield _("{row} is illegal. {reason}", row=_row_of(board, turn), reason=refusal.message)
            continue
        hint = score(board.code, row.guess)
        if hint != (row.black, row.white):
            yield _(
                "The hint for {row} was {given}, but {guess} earns {earned}.",
                row=_row_of(board, turn),
                given=hint_in_words(row.black, row.white),
                guess=write_keys(row.guess),
                earned=hint_in_words(*hint),
            )


def audit_result(terms: Terms, boards: Sequence[Board], result: Result) -> Iterator[str]:
    """Check that every code was opened and that the result follows from the boards."""
    for board in boards:
        if board.salt is None:
            yield _never_opened(board)
    verdict = judge(terms, boards)
    if verdict is None and result.reason not in JUDGED:
        losers = [seat for seat in (0, 1) if seat != result.winner]
        verdict = forfeit(terms, boards, losers, result.reason)
    claimed = _summary(result)
    if verdict is None:
        yield _("The result says {claimed}, but the boards are not played out.", claimed=claimed)
    elif (verdict.outcome, verdict.winner, verdict.reason) != (result.outcome, result.winner, result.reason):
        yield _("The result says {claimed}, but the boards give {judged}.", claimed=claimed, judged=_summary(verdict))
    elif result.forfeited and (result.winner in result.forfeited or result.reason in JUDGED):
        yield _("The result says {claimed}, which does not fit who is said to have forfeited.", claimed=claimed)


def _rewritten(old: Board, after: State) -> Iterator[str]:
    new = after.board(old.breaker, old.round)
    if new is None:
        yield _("{code} has vanished.", code=_code_of(old))
    elif new.commitment != old.commitment or old.code not in (None, new.code):
        yield _("{code} was changed after it was locked.", code=_code_of(old))
    elif new.rows[: len(old.rows)] != old.rows:
        yield _(
            "{seat}'s rows in round {round} were changed after they were revealed.",
            seat=seat_name(old.breaker),
            round=old.round,
        )
    elif old.pending is not None:
        shown = new.rows[len(old.rows)].guess if len(new.rows) > len(old.rows) else new.pending
        may_lack_it = after.prompt is None or old.breaker in after.prompt.seats  # Another node can be a move behind.
        if shown != old.pending and not (shown is None and may_lack_it):
            yield _("You played {row}, but the server shows another guess.", row=write_keys(old.pending))


def _never_opened(board: Board) -> str:
    return _("{code} was never opened.", code=_code_of(board))


def _code_of(board: Board) -> str:
    if board.maker is None:
        return _("The server's code in round {round}", round=board.round)
    return _("{seat}'s code in round {round}", seat=seat_name(board.maker), round=board.round)


def _row_of(board: Board, turn: int) -> str:
    return _("{seat}'s row {turn} in round {round}", seat=seat_name(board.breaker), turn=turn, round=board.round)


def _summary(result: Result) -> str:
    """The outcome and the reason stay in the wire's own words, since they are what is in doubt."""
    if result.winner is None:
        return quoted(f"{result.outcome}, {result.reason}", 60)
    summary = _(
        "{outcome} by {seat}, {reason}", outcome=result.outcome, seat=seat_name(result.winner), reason=result.reason
    )
    return quoted(summary, 60)
