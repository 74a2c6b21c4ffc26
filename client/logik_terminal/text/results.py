"""How a match ended, from the viewer's side.

Each outcome, reason and side has a sentence of its own, because other languages change more than a word between them.
A reason that a later server has added gets the last sentence of its function, and is named there as it came.
"""

from typing import NamedTuple

from logik_protocol.concepts import Outcome, Reason, Scoring
from logik_protocol.judge import round_over, round_score, standing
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
        case Reason.CRACKED:
            return ngettext(
                "You win: the code was cracked in {count} row.",
                "You win: the code was cracked in {count} rows.",
                _rows_played(state),
            )
        case Reason.RESIGNED:
            return _("You win: {loser} resigned.", loser=loser)
        case Reason.TIMEOUT:
            return _("You win: {loser} ran out of time.", loser=loser)
        case Reason.ABANDONED if _is_claimed(state):
            return _("You win by your claim: {loser} was gone for a minute.", loser=loser)
        case Reason.ABANDONED:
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
    return _("You win: {reason}.", reason=_reason_label(result))


def _you_lose(state: State, result: Result, winner: str) -> str:
    match _cause(state, result):
        case Reason.CRACKED:
            return ngettext(
                "You lose, {winner} wins: the code was cracked in {count} row.",
                "You lose, {winner} wins: the code was cracked in {count} rows.",
                _rows_played(state),
                winner=winner,
            )
        case Reason.RESIGNED:
            return _("You lose, {winner} wins: you resigned.", winner=winner)
        case Reason.TIMEOUT:
            return _("You lose, {winner} wins: you ran out of time.", winner=winner)
        case Reason.ABANDONED if _is_claimed(state):
            return _("You lose, {winner} claimed the win: you were gone for a minute.", winner=winner)
        case Reason.ABANDONED:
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
    return _("You lose, {winner} wins: {reason}.", winner=winner, reason=_reason_label(result))


def _player_wins(state: State, result: Result, winner: str, loser: str) -> str:
    match _cause(state, result):
        case Reason.CRACKED:
            return ngettext(
                "{winner} wins: the code was cracked in {count} row.",
                "{winner} wins: the code was cracked in {count} rows.",
                _rows_played(state),
                winner=winner,
            )
        case Reason.RESIGNED:
            return _("{winner} wins: {loser} resigned.", winner=winner, loser=loser)
        case Reason.TIMEOUT:
            return _("{winner} wins: {loser} ran out of time.", winner=winner, loser=loser)
        case Reason.ABANDONED if _is_claimed(state):
            return _("{winner} claimed the win: {loser} was gone for a minute.", winner=winner, loser=loser)
        case Reason.ABANDONED:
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
    return _("{winner} wins: {reason}.", winner=winner, reason=_reason_label(result))


def _you_lose_alone(result: Result) -> str:
    match result.reason:
        case Reason.OUT_OF_ROWS:
            return _("You lose: the rows ran out.")
        case Reason.RESIGNED:
            return _("You lose: you resigned.")
        case Reason.TIMEOUT:
            return _("You lose: you ran out of time.")
        case Reason.ABANDONED:
            return _("You lose: you abandoned the match.")
    return _("You lose: {reason}.", reason=_reason_label(result))


def _player_loses_alone(result: Result, name: str) -> str:
    match result.reason:
        case Reason.OUT_OF_ROWS:
            return _("{name} loses: the rows ran out.", name=name)
        case Reason.RESIGNED:
            return _("{name} loses: {name} resigned.", name=name)
        case Reason.TIMEOUT:
            return _("{name} loses: {name} ran out of time.", name=name)
        case Reason.ABANDONED:
            return _("{name} loses: {name} abandoned the match.", name=name)
    return _("{name} loses: {reason}.", name=name, reason=_reason_label(result))


def _draw(state: State, result: Result) -> str:
    others = wording.others(state, range(len(state.players)))
    match result.reason:
        case Reason.BOTH_CRACKED:
            return ngettext(
                "It is a draw: both codes were cracked in {count} row.",
                "It is a draw: both codes were cracked in {count} rows.",
                _rows_played(state),
            )
        case Reason.OUT_OF_ROWS:
            return _("It is a draw: the rows ran out.")
        case Reason.SCORE:
            return _("It is a draw: the scores are level.")
        case Reason.TIMEOUT if state.seat is None:
            return _("It is a draw: {names} ran out of time.", names=others)
        case Reason.TIMEOUT:
            return _("It is a draw: you and {name} ran out of time.", name=others)
        case Reason.ABANDONED if state.seat is None:
            return _("It is a draw: {names} abandoned the match.", names=others)
        case Reason.ABANDONED:
            return _("It is a draw: you and {name} abandoned the match.", name=others)
    return _("It is a draw: {reason}.", reason=_reason_label(result))


def _aborted(state: State, result: Result) -> str:
    if state.declined or state.invited:
        return _challenge_ended(state, result)
    if None in state.players:
        if result.reason == Reason.RESIGNED:
            return _("The match is aborted: the invitation was withdrawn.")
        return _("The match is aborted: the invitation expired.")
    others = wording.others(state, result.forfeited)
    if state.seat in result.forfeited:
        return _aborted_by_you(result.reason, others)
    if others:
        return _aborted_by_others(result.reason, others, len(result.forfeited))
    if result.reason == Reason.RESIGNED:
        return _("The match is aborted: a player resigned before the first rows were revealed.")
    if result.reason == Reason.TIMEOUT:
        return _("The match is aborted: a player ran out of time before the first rows were revealed.")
    return _("The match is aborted: a player stopped playing before the first rows were revealed.")


def _challenge_ended(state: State, result: Result) -> str:
    if state.declined and state.invited and state.seat is not None:
        return _("{name} declined your challenge.", name=wording.tagged(state.invited))
    if state.declined:
        return _("The challenge was declined.")
    return _("The challenge was withdrawn.") if result.reason == Reason.RESIGNED else _("The challenge expired.")


def _aborted_by_you(reason: str, other: str) -> str:
    """`other` is the opponent if they failed to move as well, and otherwise empty."""
    if reason == Reason.RESIGNED:
        return _("The match is aborted: you resigned before the first rows were revealed.")
    if reason == Reason.TIMEOUT and other:
        return _(
            "The match is aborted: you and {name} ran out of time before the first rows were revealed.", name=other
        )
    if reason == Reason.TIMEOUT:
        return _("The match is aborted: you ran out of time before the first rows were revealed.")
    if other:
        return _(
            "The match is aborted: you and {name} stopped playing before the first rows were revealed.", name=other
        )
    return _("The match is aborted: you stopped playing before the first rows were revealed.")


def _aborted_by_others(reason: str, names: str, count: int) -> str:
    if reason == Reason.RESIGNED:
        return _("The match is aborted: {name} resigned before the first rows were revealed.", name=names)
    if reason == Reason.TIMEOUT:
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
    """The reason for a win, or for a win on the score, the figures that decided it."""
    if result.reason == Reason.SCORE and result.winner is not None:
        winners = standing(state.settings, state.boards, result.winner)
        losers = standing(state.settings, state.boards, 1 - result.winner)
        for place, (rows, against) in enumerate(zip(winners, losers, strict=False)):
            if rows != against:
                return _Lead(state.settings.scoring, place, rows, against)
    return result.reason


def _is_claimed(state: State) -> bool:
    """A clock that runs out is a timeout, so with a short one only a claim ends a match as abandoned."""
    return state.settings.time_control.is_one_sitting


def _rows_played(state: State) -> int:
    return max((len(board.rows) for board in state.boards), default=0)


def _reason_label(result: Result) -> str:
    return labels.label(labels.REASONS, result.reason)
