"""The cells of a list of matches, in words."""

from logik_protocol.messages.lists import Listing
from logik_protocol.text import printable
from logik_terminal.text import wording
from logik_terminal.text.durations import write_duration


def players(listing: Listing) -> str:
    return " v ".join(player(listing, seat) for seat in range(len(listing.players)))


def player(listing: Listing, seat: int) -> str:
    return wording.rated_then(listing.players, listing.result, seat)


def game(listing: Listing) -> str:
    settings = listing.settings
    mode = "" if settings.mode == "duel" else f" {settings.mode}"
    clock = write_duration(settings.clock) if settings.clock else "untimed"
    return printable(f"{settings.variant}{mode}, {clock}{', private' * listing.private}")


def progress(listing: Listing) -> str:
    if listing.status == "open":
        return "invitation"
    round = f"round {listing.round}, " if listing.settings.rounds else ""
    return round + (f"{listing.turn}/{listing.settings.rows}" if listing.turn else "codes")


def mover(listing: Listing) -> str:
    seats = listing.prompt.seats if listing.prompt else ()
    return "YOU" if listing.seat in seats else ", ".join(wording.player_name(listing.players[seat]) for seat in seats)


def time_left(listing: Listing) -> str:
    left = listing.prompt.seconds_left if listing.prompt else None
    return "" if left is None else write_duration(left)


def outcome(listing: Listing) -> str:
    result = listing.result
    if result is None:
        return ""
    word = result.outcome
    if word == "aborted" and result.forfeited:
        who = " and ".join(wording.player_name(listing.players[seat]) for seat in result.forfeited)
        return f"aborted ({who} {'resigned' if result.reason == 'resigned' else 'did not move'})"
    if result.winner is not None and listing.seat is None:
        word = f"{wording.player_name(listing.players[result.winner])} won"
    elif result.winner is not None:
        word = "won" if result.winner == listing.seat else "lost"
    return printable(f"{word} ({result.reason.replace('_', ' ')})")


def change(listing: Listing) -> str:
    changes = listing.result.ratings if listing.result else ()
    return "".join(f"{each.after - each.before:+}" for each in changes if each.seat == listing.seat)
