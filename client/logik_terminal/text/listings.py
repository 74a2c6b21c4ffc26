"""The cells of a list of matches, in words."""

from logik_protocol.concepts import Mode, Outcome, Reason, Status
from logik_protocol.messages.lists import Listing
from logik_protocol.text import printable
from logik_protocol.translation import _, both, ngettext
from logik_terminal.text import labels, wording
from logik_terminal.text.durations import write_duration


def players(listing: Listing) -> str:
    return wording.versus([player(listing, seat) for seat in range(len(listing.players))])


def player(listing: Listing, seat: int) -> str:
    return wording.rated_then(listing.players, listing.result, seat)


def game(listing: Listing) -> str:
    settings = listing.settings
    played = (
        printable(settings.variant) if settings.mode == Mode.DUEL else wording.game(settings.variant, settings.mode)
    )
    seconds = settings.time_control.seconds_a_move
    clock = write_duration(seconds) if seconds else _("untimed")
    return wording.joined(", ", played, clock, _("private") if listing.private else "")


def progress(listing: Listing) -> str:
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


def time_left(listing: Listing) -> str:
    left = listing.prompt.seconds_left if listing.prompt else None
    return "" if left is None else write_duration(left)


def outcome(listing: Listing) -> str:
    result = listing.result
    if result is None:
        return ""
    if result.outcome == Outcome.ABORTED and result.forfeited:
        names = both([wording.player_name(listing.players[seat]) for seat in result.forfeited])
        if result.reason == Reason.RESIGNED:
            return _("aborted ({name} resigned)", name=names)
        return ngettext(
            "aborted ({names} did not move)", "aborted ({names} did not move)", len(result.forfeited), names=names
        )
    if result.winner is None:
        verdict = labels.label(labels.OUTCOMES, result.outcome)
    elif listing.seat is None:
        verdict = _("{name} won", name=wording.player_name(listing.players[result.winner]))
    else:
        verdict = labels.label(labels.OUTCOMES, Outcome.WON if result.winner == listing.seat else Outcome.LOST)
    return f"{verdict} ({labels.label(labels.REASONS, result.reason)})"


def change(listing: Listing) -> str:
    changes = listing.result.ratings if listing.result else ()
    return "".join(f"{each.after - each.before:+}" for each in changes if each.seat == listing.seat)
