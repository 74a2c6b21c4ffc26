"""How a match or a tournament ended, in words, for every client. The browser gets these tables from the server.

A match's ending is two sentences: a verdict and a cause. `game/endings.js` chooses among them as this file does.
"""

from collections.abc import Sequence

from logik_protocol.concepts import Cause, Outcome, Scoring, TournamentCause
from logik_protocol.judge import cause_of, standing
from logik_protocol.messages.lists import Listing
from logik_protocol.messages.state import Result, State
from logik_protocol.text import printable
from logik_protocol.titles import title_of
from logik_protocol.translation import N_, _, translate

VERDICTS: dict[str, str] = {
    "you_win": N_("You win."),
    "you_lose": N_("You lose, {name} wins."),
    "player_wins": N_("{name} wins."),
    "you_lose_alone": N_("You lose."),
    "player_loses_alone": N_("{name} loses."),
    "draw": N_("It is a draw."),
    "aborted": N_("The match is aborted, as no row was revealed."),
    "unplayed": N_("The match is aborted."),
}

# Each cause has a `plain` form, and may have others that say more. Version 1.0.0 did not store who forfeited, so its
# aborted matches take the plain one.
CAUSES: dict[str, dict[str, str]] = {
    Cause.CRACKED: {"plain": N_("The code was cracked in row {row}.")},
    Cause.BOTH_CRACKED: {"plain": N_("Both codes were cracked in row {row}.")},
    Cause.OUT_OF_ROWS: {"plain": N_("The rows ran out.")},
    Cause.SCORE: {
        "plain": N_("The scores are level."),
        "total": N_("The total scores are {lower} against {higher}."),
        "best_round": N_("The best rounds score {lower} against {higher}."),
        "later_round": N_("The better rounds are level, and the next score {lower} against {higher}."),
    },
    Cause.RESIGNED: {
        "plain": N_("A player resigned."),
        "you": N_("You resigned."),
        "named": N_("{name} resigned."),
    },
    Cause.TIMEOUT: {
        "plain": N_("A player ran out of time."),
        "you": N_("You ran out of time."),
        "named": N_("{name} ran out of time."),
        "both": N_("Both players ran out of time."),
    },
    Cause.ABANDONED: {
        "plain": N_("A player stopped playing."),
        "you": N_("You stopped playing."),
        "named": N_("{name} stopped playing."),
        "both": N_("Both players stopped playing."),
    },
    Cause.CLAIMED: {
        "plain": N_("A player stopped playing."),
        "you": N_("You were gone for a minute, so the match was claimed."),
        "named": N_("{name} was gone for a minute, so the match was claimed."),
    },
    Cause.DECLINED: {
        "plain": N_("The challenge was declined."),
        "you": N_("You declined the challenge."),
        "named": N_("{name} declined the challenge."),
    },
    Cause.WITHDRAWN: {"plain": N_("The invitation was withdrawn."), "challenge": N_("The challenge was withdrawn.")},
    Cause.EXPIRED: {"plain": N_("The invitation expired."), "challenge": N_("The challenge expired.")},
    Cause.CALLED_OFF: {"plain": N_("The organiser called it off.")},
    Cause.BANNED: {"plain": N_("The host removed a player.")},
}

# A list has room for only a word or two, and has no match that never began.
BRIEF_VERDICTS: dict[str, str] = {
    Outcome.WON: N_("won"),
    Outcome.DRAW: N_("draw"),
    Outcome.LOST: N_("lost"),
    Outcome.ABORTED: N_("aborted"),
}
BRIEF_CAUSES: dict[str, str] = {
    Cause.CRACKED: N_("cracked"),
    Cause.BOTH_CRACKED: N_("both cracked"),
    Cause.OUT_OF_ROWS: N_("out of rows"),
    Cause.SCORE: N_("on the score"),
    Cause.RESIGNED: N_("resigned"),
    Cause.TIMEOUT: N_("out of time"),
    Cause.ABANDONED: N_("abandoned"),
    Cause.CLAIMED: N_("claimed"),
    Cause.CALLED_OFF: N_("called off"),
    Cause.BANNED: N_("the host removed a player"),
}

EARLY_ENDS: dict[str, str] = {
    TournamentCause.ENDED: N_("The organiser ended it early."),
    TournamentCause.TOO_FEW: N_("It ended early, because fewer than two players were left."),
    TournamentCause.NO_PAIRING: N_("It ended early, because no further round could be paired without a repeat."),
    TournamentCause.LAPSED: N_("Nobody started it in time."),
    TournamentCause.ORGANISER_BANNED: N_("The host removed its organiser."),
}


def ending_in_words(state: State | Listing, result: Result, names: Sequence[str]) -> str:
    """From the side of `state.seat`. `names` are by seat, and a challenged player's is in the seat kept for them."""
    verdict = translate(VERDICTS[_verdict(state, result)], name=names[result.winner or 0])
    return f"{verdict} {_cause_in_words(state, result, names)}".rstrip()


def _verdict(state: State | Listing, result: Result) -> str:
    if result.outcome == Outcome.ABORTED:
        return "unplayed" if None in state.players else "aborted"
    if result.outcome == Outcome.DRAW:
        return "draw"
    if result.winner is None:
        return "player_loses_alone" if state.seat is None else "you_lose_alone"
    if state.seat is None:
        return "player_wins"
    return "you_win" if state.seat == result.winner else "you_lose"


def _cause_in_words(state: State | Listing, result: Result, names: Sequence[str]) -> str:
    """A reason that only a later server knows is shown as it came. A listing has no rows or scores to name."""
    cause = cause_of(result)
    if cause not in CAUSES:
        return f"({printable(cause)})"
    forms = CAUSES[cause]
    if cause in (Cause.CRACKED, Cause.BOTH_CRACKED, Cause.SCORE):
        return _decided_on_the_boards(state, cause) if isinstance(state, State) else ""
    if state.invited and "challenge" in forms:
        return translate(forms["challenge"])
    seats = _forfeiting_seats(state, result)
    if len(seats) == 2 and "both" in forms:
        return translate(forms["both"])
    if len(seats) == 1 and "named" in forms:
        return translate(forms["you" if seats[0] == state.seat else "named"], name=names[seats[0]])
    return translate(forms["plain"])


def _decided_on_the_boards(state: State, cause: str) -> str:
    if cause == Cause.SCORE:
        return _score_in_words(state, CAUSES[cause])
    return translate(CAUSES[cause]["plain"], row=max((len(board.rows) for board in state.boards), default=0))


def _forfeiting_seats(state: State | Listing, result: Result) -> list[int]:
    """Those that can be named: a record does not say whom a free seat was kept for."""
    if result.outcome == Outcome.ABORTED:
        return [seat for seat in result.forfeited if state.players[seat] or state.invited]
    return [seat for seat in range(len(state.players)) if seat != result.winner]


def _score_in_words(state: State, forms: dict[str, str]) -> str:
    """It gives the first figures in which the players' standings differ."""
    white, black = (standing(state.settings, state.boards, seat) for seat in (0, 1))
    for place, scores in enumerate(zip(white, black, strict=False)):
        if scores[0] != scores[1]:
            by_rounds = "later_round" if place else "best_round"
            form = "total" if state.settings.scoring == Scoring.TOTAL else by_rounds
            return translate(forms[form], lower=min(scores), higher=max(scores))
    return translate(forms["plain"])


def brief_verdict(result: Result, seat: int | None, names: Sequence[str]) -> str:
    """From the side of that seat, or of nobody."""
    if result.winner is None:
        return title_of(BRIEF_VERDICTS, result.outcome)
    if seat is None:
        return _("{name} won", name=names[result.winner])
    return title_of(BRIEF_VERDICTS, Outcome.WON if seat == result.winner else Outcome.LOST)


def brief_cause(result: Result, names: Sequence[str]) -> str:
    """An abort has no winner from whom to tell whose doing it was, so that is said."""
    cause = cause_of(result)
    if result.outcome != Outcome.ABORTED or not result.forfeited or cause == Cause.BANNED:
        return title_of(BRIEF_CAUSES, cause)
    if len(result.forfeited) > 1:
        return _("neither player moved")
    name = names[result.forfeited[0]]
    return _("{name} resigned", name=name) if cause == Cause.RESIGNED else _("{name} did not move", name=name)
