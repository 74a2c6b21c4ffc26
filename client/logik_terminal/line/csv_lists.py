"""The server's lists as CSV. Headings and values are for programs too, so they are never translated."""

from collections.abc import AsyncIterator
from datetime import datetime

from logik_client.client import Client
from logik_console.spreadsheet import Cell, print_csv
from logik_protocol.concepts import Outcome
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Listing
from logik_protocol.messages.state import Result
from logik_terminal.controllers import pages

_SEATS = "white", "black"
_HISTORY = (
    *("match", "ended", "variant", "mode", "rows", "rounds", "clock", "bank", "increment"),
    *("rated", "private", "coached"),
    *("white", "white_tag", "white_rating", "white_change", "black", "black_tag", "black_rating", "black_change"),
    *("outcome", "winner", "reason", "seat", "result", "link"),
)
_LEADERBOARD = "rank", "name", "tag", "rating", "provisional", "matches", "bot", "variant", "mode"
_STATISTICS = (
    *("scope", "variant", "mode", "against_bot", "matches"),
    *("white_wins", "black_wins", "wins", "losses", "draws"),
)


async def history(client: Client, request: requests.History | None) -> None:
    """With no request, there is only the heading."""

    async def rows() -> AsyncIterator[list[Cell]]:
        if request:
            async for listing in pages.history(client, request):
                if listing.result:
                    yield [*_match(listing, listing.result), client.address.link(listing.match)]

    await print_csv(_HISTORY, rows())


async def leaderboard(client: Client, request: requests.Leaderboard) -> None:
    async def rows() -> AsyncIterator[list[Cell]]:
        async for each in pages.leaderboard(client, request):
            player = each.player
            rating = (player.rating.value, player.rating.provisional) if player.rating else (None, None)
            yield [each.rank, player.name, player.tag, *rating, each.matches, player.bot, request.variant, request.mode]

    await print_csv(_LEADERBOARD, rows())


async def statistics(found: replies.Statistics) -> None:
    most_rows = max((len(own.rows_needed) for own in found.player), default=0)

    async def rows() -> AsyncIterator[list[Cell]]:
        for each in found.server:
            matches = each.white_wins + each.black_wins + each.draws
            results = each.white_wins, each.black_wins, None, None, each.draws
            yield ["server", each.variant, each.mode, each.against_bot, matches, *results, *[None] * most_rows]
        for own in found.player:
            matches = own.wins + own.losses + own.draws
            own_results = None, None, own.wins, own.losses, own.draws
            cracked = *own.rows_needed, *[0] * (most_rows - len(own.rows_needed))
            yield ["player", own.variant, own.mode, own.against_bot, matches, *own_results, *cracked]

    await print_csv([*_STATISTICS, *(f"cracked_in_{row}" for row in range(1, most_rows + 1))], rows())


def _match(listing: Listing, result: Result) -> list[Cell]:
    terms = listing.settings
    return [
        listing.match,
        datetime.fromtimestamp(listing.ended_at or 0),
        *(terms.variant, terms.mode, terms.rows, terms.rounds),
        *(terms.clock, terms.bank, terms.time_control.increment if terms.bank else None),
        *(listing.rated, listing.private, listing.coached),
        *_seated(listing, result, 0),
        *_seated(listing, result, 1),
        *(result.outcome, _seat_name(result.winner), result.reason),
        *(_seat_name(listing.seat), _result_for(listing.seat, result)),
    ]


def _seated(listing: Listing, result: Result, seat: int) -> list[Cell]:
    player = listing.players[seat] if seat < len(listing.players) else None
    if player is None:
        return [None, None, None, None]
    for change in result.ratings:
        if change.seat == seat:
            return [player.name, player.tag, change.before, change.after - change.before]
    return [player.name, player.tag, None, None]


def _seat_name(seat: int | None) -> str | None:
    return None if seat is None else _SEATS[seat]


def _result_for(seat: int | None, result: Result) -> str | None:
    if seat is None:
        return None
    return result.outcome if result.winner in (None, seat) else Outcome.LOST
