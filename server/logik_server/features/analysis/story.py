"""Sums up the analysed rows: each player's skill and luck, and a few remarks on where the match was decided.

A row moves a match in two ways. The guess may fall short of a better one, which is skill. The hint may give more or
less than the guess could expect, which is luck. A duel weighs both in points, and the other modes in rows.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from logik_protocol.analysis import BoardAnalysis, Chances, Remark, RowAnalysis, Summary
from logik_protocol.analysis_words import Kind, Why
from logik_protocol.concepts import Mode
from logik_protocol.judge import JUDGED
from logik_protocol.messages.state import State

_POINTS_A_ROW = 30
"""About what one row is worth in an even duel."""

_CLEAR = 10
"""The points from which a difference is worth a sentence."""

_WITHIN_REACH = 6
"""Any hint narrows so few codes down, so there the bad luck is the miss itself."""

_FAULTS = Kind.MISSED_ONLY_CODE, Kind.PROBED_TOO_LATE, Kind.WASTED_ROW, Kind.WEAK_GUESS

_SOLO_VERDICTS = {
    (False, 0): Kind.SOUND,
    (False, 1): Kind.SOUND_AND_LUCKY,
    (False, -1): Kind.SOUND_BUT_UNLUCKY,
    (True, 0): Kind.FLAWED,
    (True, 1): Kind.FLAWED_BUT_LUCKY,
    (True, -1): Kind.FLAWED_AND_UNLUCKY,
}


class _Move(NamedTuple):
    """`lost` and `luck` are in points."""

    seat: int
    round: int
    turn: int
    row: RowAnalysis
    lost: float
    luck: float
    is_last: bool


class _Moment(NamedTuple):
    """`gain` is what it did for the remark's player, in points."""

    remark: Remark
    gain: float


def summaries_of(boards: Sequence[BoardAnalysis]) -> tuple[Summary, ...]:
    summaries = []
    for seat in 0, 1:
        if rows := [row for board in boards if board.breaker == seat for row in board.rows]:
            skill = round(sum(map(_skill, rows)) / len(rows), 3)
            luck = round(sum(row.luck for row in rows), 2) + 0.0
            contradictions = sum(bool(row.contradicts) for row in rows)
            summaries.append(Summary(seat, len(rows), skill, luck, contradictions, any(row.sampled for row in rows)))
    return tuple(summaries)


def story_of(view: State, boards: Sequence[BoardAnalysis], last: Chances | None) -> tuple[Remark, ...]:
    """For a finished match with a revealed row. `last` are a duel's chances after all its rows."""
    moves = list(_moves(view, boards))
    cut_short = _cut_short(view, last)
    remarks = _turning_points(view, moves)[: 2 - len(cut_short)]
    remarks.sort(key=lambda remark: (remark.round, remark.turn, remark.seat))
    seats = {move.seat for move in moves}
    verdict = _verdict_on_both(moves) if len(seats) == 2 else _verdict_on_one(moves)
    return (*remarks, *cut_short, verdict)


def _skill(row: RowAnalysis) -> float:
    """The lesser of two shares: of the better guess's information, and of the points or the row that were at stake."""
    if row.better is None:
        return 1
    if row.why in (Why.ONLY_CODE, Why.MUST_CRACK):
        return 0
    information = row.worth / row.best_worth if row.best_worth else 0
    kept = 1 - max(row.lost_points / 100, row.lost_rows)
    return max(min(information, kept), 0)


def _moves(view: State, boards: Sequence[BoardAnalysis]) -> Iterator[_Move]:
    for board in boards:
        for turn, row in enumerate(board.rows, 1):
            lost: float = row.lost_points
            luck: float = row.lucky_points
            # To miss the only code throws a whole row away, however long the lead was.
            if view.settings.mode != Mode.DUEL or row.why == Why.ONLY_CODE:
                lost = max(lost, row.lost_rows * _POINTS_A_ROW)
            if view.settings.mode != Mode.DUEL:
                luck = max(luck, row.lucky_rows * _POINTS_A_ROW, key=abs)
            if row.why == Why.MUST_CRACK:
                lost = max(lost, _CLEAR)
            is_last = turn == len(board.rows)
            yield _Move(board.breaker, board.round, turn, row, lost, luck, is_last)


def _turning_points(view: State, moves: Sequence[_Move]) -> list[Remark]:
    """The weightiest first, and at least one. Nothing is said twice of one player."""
    winner = view.result.winner if view.result else None
    moments = sorted(map(_moment_of, moves), key=lambda moment: _weight(moment, winner), reverse=True)
    clear = [moment.remark for moment in moments if abs(moment.gain) >= _CLEAR]
    cracks = [moment.remark for moment in moments if moment.remark.kind in (Kind.SURE_CRACK, Kind.LUCKY_CRACK)]
    told: dict[tuple[str, int], Remark] = {}
    for remark in [*clear, *cracks] or [moments[0].remark]:
        told.setdefault((remark.kind, remark.seat), remark)
    return list(told.values())


def _weight(moment: _Moment, winner: int | None) -> float:
    """What helped the winner counts double, since it decided the match. So does a fault, which one can learn from."""
    weight = abs(moment.gain)
    helped = moment.remark.seat if moment.gain > 0 else 1 - moment.remark.seat
    if helped == winner:
        weight *= 2
    if moment.remark.kind in _FAULTS:
        weight *= 2
    return weight


def _moment_of(move: _Move) -> _Moment:
    """A row is told as a fault or as luck, whichever moved the match more."""
    row = move.row
    is_fault = row.better is not None and move.lost >= abs(move.luck)
    kind = _fault(row) if is_fault else _fortune(move)
    remark = Remark(kind, move.seat, move.round, move.turn, row.before, row.after)
    return _Moment(remark, -move.lost if is_fault else move.luck)


def _fault(row: RowAnalysis) -> Kind:
    if row.why == Why.ONLY_CODE:
        return Kind.MISSED_ONLY_CODE
    if row.why == Why.MUST_CRACK:
        return Kind.PROBED_TOO_LATE
    return Kind.WEAK_GUESS if row.worth else Kind.WASTED_ROW


def _fortune(move: _Move) -> Kind:
    row = move.row
    if row.black == len(row.guess):
        return Kind.SURE_CRACK if row.before == 1 else Kind.LUCKY_CRACK
    if abs(move.luck) < _CLEAR / 2:
        return Kind.ORDINARY_ROW
    if move.luck > 0:
        return Kind.LUCKY_HINT
    only_the_miss_counts = move.is_last or row.before <= _WITHIN_REACH or row.after == 1
    return Kind.NEAR_MISS if row.possible and only_the_miss_counts else Kind.UNLUCKY_HINT


def _cut_short(view: State, last: Chances | None) -> list[Remark]:
    """What the loser of a duel gave up by resigning, or by not moving."""
    result = view.result
    if last is None or result is None or result.winner is None or result.reason in JUDGED:
        return []
    white, draw, black = last.percentages()
    loser = 1 - result.winner
    return [Remark(Kind.CUT_SHORT, loser, chance=draw + (white, black)[loser])]


def _verdict_on_both(moves: Sequence[_Move]) -> Remark:
    """White's edges are positive."""
    skill = _sign(sum(move.lost if move.seat else -move.lost for move in moves))
    luck = _sign(sum(-move.luck if move.seat else move.luck for move in moves))
    if skill:
        kind = {0: Kind.SKILL, 1: Kind.SKILL_AND_LUCK, -1: Kind.SKILL_AGAINST_LUCK}[skill * luck]
        return Remark(kind, 0 if skill > 0 else 1)
    return Remark(Kind.LUCK if luck else Kind.EVEN, 0 if luck >= 0 else 1)


def _verdict_on_one(moves: Sequence[_Move]) -> Remark:
    flawed = sum(move.lost for move in moves) >= _CLEAR
    return Remark(_SOLO_VERDICTS[flawed, _sign(sum(move.luck for move in moves))], moves[0].seat)


def _sign(points: float) -> int:
    """0 for a difference that is not clear."""
    if abs(points) < _CLEAR:
        return 0
    return 1 if points > 0 else -1
