"""How a match ended, with its scores and what it did to the ratings."""

from logik_protocol.concepts import Scoring
from logik_protocol.endings import ending_in_words
from logik_protocol.judge import round_over, round_score
from logik_protocol.messages.lists import Listing
from logik_protocol.messages.state import Rating, State
from logik_protocol.translation import _
from logik_terminal.text import listings, offers, wording


def ending(state: State) -> str:
    """The verdict and its cause, from the viewer's side. It is empty while the match runs."""
    if state.result is None:
        return ""
    invited = wording.tagged(state.invited)
    names = [wording.name(state, seat) if player else invited for seat, player in enumerate(state.players)]
    return ending_in_words(state, state.result, names)


def missed(listing: Listing) -> str:
    other = offers.other_player(listing)
    return wording.labelled(wording.tagged(other) if other else listings.game(listing), listed_ending(listing))


def listed_ending(listing: Listing) -> str:
    names = [wording.player_name(player or listing.invited) for player in listing.players]
    return ending_in_words(listing, listing.result, names) if listing.result else ""


def summary(state: State) -> list[str]:
    return [line for line in (scores(state), ending(state), rating_changes(state)) if line]


def scores(state: State) -> str:
    """The running score of an alternating match: `Rows by round: Ada 5, 4 (best 4); Bo 6.`"""
    if not state.settings.rounds:
        return ""
    listed = wording.joined("; ", *(_scores_of(state, seat) for seat in range(len(state.players))))
    return _("Rows by round: {scores}.", scores=listed) if listed else ""


def rating_changes(state: State) -> str:
    if state.result and (ladder := state.result.ladder):
        return _("Ladder rating: {before} → {after}", before=str(ladder.before), after=str(ladder.after)) + "."
    changes = state.result.ratings if state.result else ()
    if any(change.repeated for change in changes):
        return _("No rating moved: these two have played each other too often of late.")
    listed = []
    for change in changes:
        rating = wording.rating(Rating(change.after, change.provisional))
        listed.append(f"{wording.name(state, change.seat)} {rating} ({change.after - change.before:+})")
    return _("Ratings: {ratings}.", ratings=", ".join(listed)) if listed else ""


def next_level(state: State) -> str | None:
    """The even opponent after the viewer's own game on the ladder."""
    return state.result.ladder.level if state.result and state.result.ladder and state.seat is not None else None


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
