"""How a match ended, from the viewer's side.

Each outcome, cause and side has a sentence of its own, because other languages change more than a word between them.
A cause that a later server has added is worded by its reason, and a reason that it has added is named as it came.
"""

from typing import NamedTuple

from logik_protocol.concepts import Cause, Outcome, Scoring
from logik_protocol.judge import cause_of, round_over, round_score, standing
from logik_protocol.messages.state import Rating, Result, State
from logik_protocol.translation import _, ngettext
from logik_terminal.text import labels, wording


class _Lead(NamedTuple):
    """The first figures in which the players' standings differ. `place` is 0 for their best rounds."""

    scoring: str | None
    place: int
    rows: int
    against: int


def ending(state: State) -> str:
    """The outcome and its reason. It is empty while the match runs."""
    result = state.result
    if result is None:
        return ""
    if result.outcome == Outcome.ABORTED:
        return _aborted(state, result)
    if result.outcome == Outcome.DRAW:
        return _draw(state, result)
    if result.winner is None:
        return _you_lose_alone(result) if state.seat == 0 else _player_loses_alone(result, wording.name(state, 0))
    winner = wording.name(state, result.winner)
    loser = wording.others(state, [seat for seat in range(len(state.players)) if seat != result.winner])
    if state.seat is None:
        return _player_wins(state, result, winner, loser)
    return _you_win(state, result, loser) if state.seat == result.winner else _you_lose(state, result, winner)


def summary(state: State) -> list[str]:
    return [line for line in (scores(state), ending(state), rating_changes(state)) if line]


def scores(state: State) -> str:
    """The running score of an alternating match: `Rows by round: Ada 5, 4 (best 4); Bo 6.`"""
    if not state.settings.rounds:
        return ""
    listed = wording.joined("; ", *(_scores_of(state, seat) for seat in range(len(state.players))))
    return _("Rows by round: {scores}.", scores=listed) if listed else ""


def rating_changes(state: State) -> str:
    changes = state.result.ratings if state.result else ()
    if any(change.repeated for change in changes):
        return _("No rating moved: these two have played each other too often of late.")
    listed = []
    for change in changes:
        rating = wording.rating(Rating(change.after, change.provisional))
        listed.append(f"{wording.name(state, change.seat)} {rating} ({change.after - change.before:+})")
    return _("Ratings: {ratings}.", ratings=", ".join(listed)) if listed else ""


def _scores_of(state: State, seat: int) -> str:
    settings = state.settings
    played_out = [board for board in state.boards if board.breaker == seat and round_over(settings, [board])]
    rounds = [round_score(settings, board) for board in played_out]
    if not rounds:
        return ""
    name = wording.name(state, seat)
    listed = ", ".join(map(str, rounds))
    if len(rounds) == 1:
        return f"{name} {listed}"
    if settings.scoring == Scoring.TOTAL:
        return _("{name} {scores} (total {total})", name=name, scores=listed, total=sum(rounds))
    return _("{name} {scores} (best {best})", name=name, scores=listed, best=min(rounds))


def _you_win(state: State, result: Result, loser: str) -> str:
    match _cause(state, result):
        case Cause.CRACKED:
            return ngettext(
                "You win: the code was cracked in {count} row.",
                "You win: the code was cracked in {count} rows.",
                _rows_played(state),
            )
        case Cause.RESIGNED:
            return _("You win: {loser} resigned.", loser=loser)
        case Cause.TIMEOUT:
            return _("You win: {loser} ran out of time.", loser=loser)
        case Cause.CLAIMED:
            return _("You win by your claim: {loser} was gone for a minute.", loser=loser)
        case Cause.ABANDONED:
            return _("You win: {loser} abandoned the match.", loser=loser)
        case _Lead(Scoring.TOTAL, _, rows, against):
            return ngettext(
                "You win: {count} row in all against {against}.",
                "You win: {count} rows in all against {against}.",
                rows,
                against=against,
            )
        case _Lead(_, 0, rows, against):
            return ngettext(
                "You win: a best round of {count} row against {against}.",
                "You win: a best round of {count} rows against {against}.",
                rows,
                against=against,
            )
        case _Lead(_, _, rows, against):
            return ngettext(
                "You win: the better rounds are level, and then {count} row against {against}.",
                "You win: the better rounds are level, and then {count} rows against {against}.",
                rows,
                against=against,
            )
    return _("You win: {reason}.", reason=_cause_label(result))


def _you_lose(state: State, result: Result, winner: str) -> str:
    match _cause(state, result):
        case Cause.CRACKED:
            return ngettext(
                "You lose, {winner} wins: the code was cracked in {count} row.",
                "You lose, {winner} wins: the code was cracked in {count} rows.",
                _rows_played(state),
                winner=winner,
            )
        case Cause.RESIGNED:
            return _("You lose, {winner} wins: you resigned.", winner=winner)
        case Cause.TIMEOUT:
            return _("You lose, {winner} wins: you ran out of time.", winner=winner)
        case Cause.CLAIMED:
            return _("You lose, {winner} claimed the win: you were gone for a minute.", winner=winner)
        case Cause.ABANDONED:
            return _("You lose, {winner} wins: you abandoned the match.", winner=winner)
        case _Lead(Scoring.TOTAL, _, rows, against):
            return ngettext(
                "You lose, {winner} wins: {count} row in all against {against}.",
                "You lose, {winner} wins: {count} rows in all against {against}.",
                rows,
                winner=winner,
                against=against,
            )
        case _Lead(_, 0, rows, against):
            return ngettext(
                "You lose, {winner} wins: a best round of {count} row against {against}.",
                "You lose, {winner} wins: a best round of {count} rows against {against}.",
                rows,
                winner=winner,
                against=against,
            )
        case _Lead(_, _, rows, against):
            return ngettext(
                "You lose, {winner} wins: the better rounds are level, and then {count} row against {against}.",
                "You lose, {winner} wins: the better rounds are level, and then {count} rows against {against}.",
                rows,
                winner=winner,
                against=against,
            )
    return _("You lose, {winner} wins: {reason}.", winner=winner, reason=_cause_label(result))


def _player_wins(state: State, result: Result, winner: str, loser: str) -> str:
    match _cause(state, result):
        case Cause.CRACKED:
            return ngettext(
                "{winner} wins: the code was cracked in {count} row.",
                "{winner} wins: the code was cracked in {count} rows.",
                _rows_played(state),
                winner=winner,
            )
        case Cause.RESIGNED:
            return _("{winner} wins: {loser} resigned.", winner=winner, loser=loser)
        case Cause.TIMEOUT:
            return _("{winner} wins: {loser} ran out of time.", winner=winner, loser=loser)
        case Cause.CLAIMED:
            return _("{winner} claimed the win: {loser} was gone for a minute.", winner=winner, loser=loser)
        case Cause.ABANDONED:
            return _("{winner} wins: {loser} abandoned the match.", winner=winner, loser=loser)
        case _Lead(Scoring.TOTAL, _, rows, against):
            return ngettext(
                "{winner} wins: {count} row in all against {against}.",
                "{winner} wins: {count} rows in all against {against}.",
                rows,
                winner=winner,
                against=against,
            )
        case _Lead(_, 0, rows, against):
            return ngettext(
                "{winner} wins: a best round of {count} row against {against}.",
                "{winner} wins: a best round of {count} rows against {against}.",
                rows,
                winner=winner,
                against=against,
            )
        case _Lead(_, _, rows, against):
            return ngettext(
                "{winner} wins: the better rounds are level, and then {count} row against {against}.",
                "{winner} wins: the better rounds are level, and then {count} rows against {against}.",
                rows,
                winner=winner,
                against=against,
            )
    return _("{winner} wins: {reason}.", winner=winner, reason=_cause_label(result))


def _you_lose_alone(result: Result) -> str:
    match cause_of(result):
        case Cause.OUT_OF_ROWS:
            return _("You lose: the rows ran out.")
        case Cause.RESIGNED:
            return _("You lose: you resigned.")
        case Cause.TIMEOUT:
            return _("You lose: you ran out of time.")
        case Cause.ABANDONED:
            return _("You lose: you abandoned the match.")
    return _("You lose: {reason}.", reason=_cause_label(result))


def _player_loses_alone(result: Result, name: str) -> str:
    match cause_of(result):
        case Cause.OUT_OF_ROWS:
            return _("{name} loses: the rows ran out.", name=name)
        case Cause.RESIGNED:
            return _("{name} loses: {name} resigned.", name=name)
        case Cause.TIMEOUT:
            return _("{name} loses: {name} ran out of time.", name=name)
        case Cause.ABANDONED:
            return _("{name} loses: {name} abandoned the match.", name=name)
    return _("{name} loses: {reason}.", name=name, reason=_cause_label(result))


def _draw(state: State, result: Result) -> str:
    others = wording.others(state, range(len(state.players)))
    match cause_of(result):
        case Cause.BOTH_CRACKED:
            return ngettext(
                "It is a draw: both codes were cracked in {count} row.",
                "It is a draw: both codes were cracked in {count} rows.",
                _rows_played(state),
            )
        case Cause.OUT_OF_ROWS:
            return _("It is a draw: the rows ran out.")
        case Cause.SCORE:
            return _("It is a draw: the scores are level.")
        case Cause.TIMEOUT if state.seat is None:
            return _("It is a draw: {names} ran out of time.", names=others)
        case Cause.TIMEOUT:
            return _("It is a draw: you and {name} ran out of time.", name=others)
        case Cause.ABANDONED if state.seat is None:
            return _("It is a draw: {names} abandoned the match.", names=others)
        case Cause.ABANDONED:
            return _("It is a draw: you and {name} abandoned the match.", name=others)
    return _("It is a draw: {reason}.", reason=_cause_label(result))


def _aborted(state: State, result: Result) -> str:
    cause = cause_of(result)
    match cause:
        case Cause.DECLINED if state.invited and state.seat is not None:
            return _("{name} declined your challenge.", name=wording.tagged(state.invited))
        case Cause.DECLINED:
            return _("The challenge was declined.")
        case Cause.WITHDRAWN if state.invited:
            return _("The challenge was withdrawn.")
        case Cause.WITHDRAWN:
            return _("The match is aborted: the invitation was withdrawn.")
        case Cause.EXPIRED if state.invited:
            return _("The challenge expired.")
        case Cause.EXPIRED:
            return _("The match is aborted: the invitation expired.")
        case Cause.CALLED_OFF:
            return _("The organiser called the match off before the first rows were revealed.")
        case Cause.BANNED:
            return _("The match is aborted: the host removed a player.")
    others = wording.others(state, result.forfeited)
    if state.seat in result.forfeited:
        return _aborted_by_you(cause, others)
    if others:
        return _aborted_by_others(cause, others, len(result.forfeited))
    if cause == Cause.RESIGNED:
        return _("The match is aborted: a player resigned before the first rows were revealed.")
    if cause == Cause.TIMEOUT:
        return _("The match is aborted: a player ran out of time before the first rows were revealed.")
    return _("The match is aborted: a player stopped playing before the first rows were revealed.")


def _aborted_by_you(cause: str, other: str) -> str:
    """`other` is the opponent if they failed to move as well, and otherwise empty."""
    if cause == Cause.RESIGNED:
        return _("The match is aborted: you resigned before the first rows were revealed.")
    if cause == Cause.CLAIMED:
        return _("The match is aborted: you were gone for a minute before the first rows were revealed.")
    if cause == Cause.TIMEOUT and other:
        return _(
            "The match is aborted: you and {name} ran out of time before the first rows were revealed.", name=other
        )
    if cause == Cause.TIMEOUT:
        return _("The match is aborted: you ran out of time before the first rows were revealed.")
    if other:
        return _(
            "The match is aborted: you and {name} stopped playing before the first rows were revealed.", name=other
        )
    return _("The match is aborted: you stopped playing before the first rows were revealed.")


def _aborted_by_others(cause: str, names: str, count: int) -> str:
    if cause == Cause.RESIGNED:
        return _("The match is aborted: {name} resigned before the first rows were revealed.", name=names)
    if cause == Cause.CLAIMED:
        return _("The match is aborted: {name} was gone for a minute before the first rows were revealed.", name=names)
    if cause == Cause.TIMEOUT:
        return ngettext(
            "The match is aborted: {names} ran out of time before the first rows were revealed.",
            "The match is aborted: {names} ran out of time before the first rows were revealed.",
            count,
            names=names,
        )
    return ngettext(
        "The match is aborted: {names} stopped playing before the first rows were revealed.",
        "The match is aborted: {names} stopped playing before the first rows were revealed.",
        count,
        names=names,
    )


def _cause(state: State, result: Result) -> _Lead | str:
    """The cause of a win, or for a win on the score, the figures that decided it."""
    if cause_of(result) == Cause.SCORE and result.winner is not None:
        winners = standing(state.settings, state.boards, result.winner)
        losers = standing(state.settings, state.boards, 1 - result.winner)
        for place, (rows, against) in enumerate(zip(winners, losers, strict=False)):
            if rows != against:
                return _Lead(state.settings.scoring, place, rows, against)
    return cause_of(result)


def _rows_played(state: State) -> int:
    return max((len(board.rows) for board in state.boards), default=0)


def _cause_label(result: Result) -> str:
    return labels.label(labels.CAUSES, cause_of(result))
