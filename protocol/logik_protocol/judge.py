"""Who breaks whose code in each mode, and every way that a match can end."""

from collections.abc import Collection, Sequence
from typing import Protocol

from msgspec.structs import replace

from logik_protocol.concepts import REASON_OF, Cause, Mode, Outcome, Reason, Scoring
from logik_protocol.messages.state import Result, Row
from logik_protocol.settings import Terms

JUDGED = Reason.CRACKED, Reason.BOTH_CRACKED, Reason.OUT_OF_ROWS, Reason.SCORE
"""The reasons that follow from the boards alone."""


class Played(Protocol):
    """What anyone can see of a board."""

    @property
    def round(self) -> int: ...
    @property
    def breaker(self) -> int: ...
    @property
    def rows(self) -> Sequence[Row]: ...


def makers(terms: Terms, round: int) -> tuple[int, ...]:
    """The seats that set a code in this round. In solo none does: the server draws it."""
    if terms.mode == Mode.ALTERNATING:
        return ((round - 1) % 2,)
    return (0, 1) if terms.mode == Mode.DUEL else ()


def breaker_of(maker: int | None) -> int:
    return 0 if maker is None else 1 - maker


def cracked(board: Played) -> bool:
    return bool(board.rows) and board.rows[-1].black == len(board.rows[-1].guess)


def has_rows(boards: Sequence[Played]) -> bool:
    """Whether any row has been revealed."""
    return any(board.rows for board in boards)


def round_over(terms: Terms, boards: Sequence[Played]) -> bool:
    """Whether the round made of these boards has been played out."""
    return any(map(cracked, boards)) or (bool(boards) and len(boards[0].rows) == terms.rows)


def round_score(terms: Terms, board: Played) -> int:
    return len(board.rows) if cracked(board) else terms.rows + 1


def judge(terms: Terms, boards: Sequence[Played]) -> Result | None:
    """The result that the boards give, or `None` while there is more to play."""
    last_round = [board for board in boards if board.round == (terms.rounds or 1)]
    if not round_over(terms, last_round):
        return None
    if terms.mode == Mode.ALTERNATING:
        white = standing(terms, boards, 0)
        black = standing(terms, boards, 1)
        if white == black:
            return Result(Outcome.DRAW, None, Reason.SCORE)
        return Result(Outcome.WON, 0 if white < black else 1, Reason.SCORE)
    match [board.breaker for board in boards if cracked(board)]:
        case []:
            return Result(Outcome.LOST if terms.mode == Mode.SOLO else Outcome.DRAW, None, Reason.OUT_OF_ROWS)
        case [winner]:
            return Result(Outcome.WON, winner, Reason.CRACKED)
        case _:
            return Result(Outcome.DRAW, None, Reason.BOTH_CRACKED)


def forfeit(terms: Terms, boards: Sequence[Played], seats: Collection[int], reason: str) -> Result:
    """The result when these seats resign, run out of time or never come back."""
    if not has_rows(boards):
        return Result(Outcome.ABORTED, None, reason)
    if terms.mode == Mode.SOLO:
        return Result(Outcome.LOST, None, reason)
    others = [seat for seat in (0, 1) if seat not in seats]
    return Result(Outcome.WON, others[0], reason) if others else Result(Outcome.DRAW, None, reason)


def cause_of(result: Result) -> str:
    """The reason stands in for a cause that this release does not know, or that does not fit it."""
    return result.cause if REASON_OF.get(result.cause) == result.reason else result.reason


def with_cause(result: Result, terms: Terms, *, seats_taken: int, in_tournament: bool) -> Result:
    """Logs and records from before 2.0 hold no cause, so theirs is worked out from what they do hold."""
    if result.cause:
        return result
    cause = result.reason
    if seats_taken < terms.seats and cause == Reason.RESIGNED:
        cause = Cause.DECLINED if seats_taken in result.forfeited else Cause.WITHDRAWN
    elif seats_taken < terms.seats and cause == Reason.ABANDONED:
        cause = Cause.EXPIRED
    elif cause == Reason.ABANDONED and not result.forfeited and (in_tournament or terms.time_control.is_timed):
        cause = Cause.CALLED_OFF
    elif cause == Reason.ABANDONED and terms.time_control.is_timed:
        cause = Cause.CLAIMED
    return replace(result, cause=cause)


def standing(terms: Terms, boards: Sequence[Played], seat: int) -> list[int]:
    """A key that is lower for the better player."""
    scores = sorted(round_score(terms, board) for board in boards if board.breaker == seat)
    return scores if terms.scoring == Scoring.BEST else [sum(scores)]
