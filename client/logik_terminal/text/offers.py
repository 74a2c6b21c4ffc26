"""Challenges, offers of a rematch and starts in words."""

from logik_protocol.messages.lists import Listing
from logik_protocol.messages.state import Player, State
from logik_protocol.settings import Terms
from logik_protocol.translation import _
from logik_terminal.text import wording


def other_player(match: Listing | State) -> Player | None:
    """The opponent, or the one who would be."""
    seated = (player for seat, player in enumerate(match.players) if player and seat != match.seat)
    return next(seated, match.invited)


def opponent(state: State) -> Player | None:
    return None if state.seat is None else other_player(state)


def stakes(settings: Terms, rated: bool) -> str:
    """The rating and the clock come first, where a narrow screen does not cut them off."""
    return wording.joined(", ", _("rated") if rated else _("unrated"), wording.clock(settings), wording.board(settings))


def challenged(listing: Listing) -> str:
    name = wording.rated(other_player(listing))
    return _("{name} challenges you ({terms}).", name=name, terms=stakes(listing.settings, listing.rated))


def rematch_offered(listing: Listing) -> str:
    return rematch_offered_by(wording.tagged(other_player(listing)), rated=listing.rematch_rated)


def rematch_offered_by(name: str, *, rated: bool) -> str:
    return _("{name} offers a rated rematch.", name=name) if rated else _("{name} offers a rematch.", name=name)


def move_due(listing: Listing) -> str:
    if other := other_player(listing):
        return _("It is your move against {name}.", name=wording.tagged(other))
    return _("It is your move in a solo game.")


def started(match: Listing | State) -> str:
    return _("Your match against {name} has started.", name=wording.tagged(other_player(match)))


def called_to(state: State) -> str:
    is_new = state.prompt is not None and (state.prompt.round, state.prompt.turn) == (1, 0)
    return started(state) if is_new else _("This match needs you now, as its clock is running.")


def awaiting_answer(state: State) -> str:
    name = wording.tagged(state.invited)
    terms = stakes(state.settings, state.rated)
    if state.seat is None:
        return _("This is a challenge to {name} ({terms}).", name=name, terms=terms)
    return _("Waiting for {name} to accept your challenge ({terms}).", name=name, terms=terms)


def if_challenger_leaves(state: State) -> str:
    if state.settings.time_control.is_one_sitting:
        return _("It stands if you leave, but with this clock it can be accepted only while you are connected.")
    return _("If you leave, it can still be accepted.")
