"""The cells of a list of matches, in words."""

from logik_protocol.concepts import Mode, Status
from logik_protocol.endings import brief_cause, brief_verdict
from logik_protocol.messages.lists import Listing
from logik_protocol.settings import Terms
from logik_protocol.titles import game_title, mode_title, variant_title
from logik_protocol.translation import _
from logik_terminal.text import wording
from logik_terminal.text.durations import write_duration


def players(listing: Listing) -> str:
    return wording.versus([player(listing, seat) for seat in range(len(listing.players))])


def player(listing: Listing, seat: int) -> str:
    if listing.players[seat] is None and listing.invited:
        return _("{name} (invited)", name=wording.tagged(listing.invited))
    return wording.rated_then(listing.players, listing.result, seat)


def opponent(listing: Listing) -> str:
    """Of the player whose list it is. In a challenge to them, they have no seat yet."""
    if listing.seat is None and listing.invited:
        return player(listing, 0)
    others = [player(listing, seat) for seat in range(len(listing.players)) if seat != listing.seat]
    return wording.versus(others) or mode_title(Mode.SOLO)


def game(listing: Listing) -> str:
    if listing.daily:
        return wording.daily_title(listing.daily)
    settings = listing.settings
    played = (
        variant_title(settings.variant) if settings.mode == Mode.DUEL else game_title(settings.variant, settings.mode)
    )
    return wording.joined(
        ", ", _("coached") if listing.coached else "", played, _clock(settings), _("private") if listing.private else ""
    )


def _clock(settings: Terms) -> str:
    if settings.bank:
        return wording.clock(settings)
    seconds = settings.time_control.seconds_a_move
    return write_duration(seconds) if seconds else _("untimed")


def progress(listing: Listing) -> str:
    if listing.status == Status.OPEN and listing.invited:
        return _("rated challenge") if listing.rated else _("challenge")
    if listing.status == Status.OPEN:
        return _("invitation")
    round = _("round {round}", round=listing.round) if listing.settings.rounds else ""
    turn = f"{listing.turn}/{listing.settings.rows}" if listing.turn else _("codes")
    return wording.joined(", ", round, turn)


def is_own_move(listing: Listing) -> bool:
    return listing.prompt is not None and listing.seat in listing.prompt.seats


def mover(listing: Listing) -> str:
    if is_own_move(listing):
        return _("YOU")
    seats = listing.prompt.seats if listing.prompt else ()
    return ", ".join(wording.player_name(listing.players[seat]) for seat in seats)


def seconds_left(listing: Listing) -> float | None:
    """With time banks, it is the player's own while they are awaited."""
    return listing.prompt.seconds_for(listing.seat) if listing.prompt else None


def time_left(listing: Listing) -> str:
    left = seconds_left(listing)
    return "" if left is None else write_duration(left)


def outcome(listing: Listing) -> str:
    result = listing.result
    if result is None:
        return ""
    names = [wording.player_name(each) for each in listing.players]
    return f"{brief_verdict(result, listing.seat, names)} ({brief_cause(result, names)})"


def change(listing: Listing) -> str:
    """For the player whose list it is, or else for both."""
    if listing.result and (ladder := listing.result.ladder):
        return f"{ladder.after - ladder.before:+}"
    changes = listing.result.ratings if listing.result else ()
    return "/".join(f"{each.after - each.before:+}" for each in changes if listing.seat in (each.seat, None))


def is_repeated(listing: Listing) -> bool:
    return listing.result is not None and any(each.repeated for each in listing.result.ratings)
