"""The server's lists as tables."""

import time
from collections.abc import Iterator, Sequence

from logik_client.client import Client
from logik_console.output import table
from logik_console.pasteable import command
from logik_protocol.messages.lists import Listing, PlayerResults, ServerResults, Waiting
from logik_protocol.messages.replies import Browsed, HistoryPage, LeaderboardPage, MatchPage, Statistics
from logik_protocol.text import printable
from logik_terminal.text import advice, listings, wording

_BAR = 30


def lobby(client: Client, found: Browsed, programs: Sequence[Waiting], page: int) -> Iterator[str]:
    matches = [*found.open.entries, *found.live.entries]
    if not matches and not found.queue.entries and not programs:
        yield f"Nobody is playing or waiting on {client.address}." if page == 1 else "There are no more."
    if matches:
        rows = [[*_basics(each), listings.progress(each), str(each.spectators)] for each in matches]
        yield from table(("Match", "Players", "Game", "Turn", "Watching"), rows, "<<<<>")
        yield from _footer(client, False, page, "Take a free seat, or watch", "join", "watch")
    for waiting in found.queue.entries:
        yield f"\n{advice.offer(client, waiting)}"
    for waiting in programs:
        yield f"\n{wording.tagged(waiting.player)} is waiting for another program ({wording.terms(waiting.settings)})."
    if found.open.more or found.live.more or found.queue.more:
        yield f"\nFor more, add --page {page + 1}."


def unfinished(client: Client, found: MatchPage, page: int) -> Iterator[str]:
    if not found.matches:
        yield f"You have no {'more ' * (page > 1)}unfinished matches on {client.address}."
        return
    rows = [[*_basics(each), listings.progress(each), listings.mover(each), _deadline(each)] for each in found.matches]
    yield from table(("Match", "Players", "Game", "Turn", "To move", "Deadline"), rows, "<<<<<<")
    yield from _footer(client, found.more, page, "Pick one up", "join")


def history(client: Client, found: HistoryPage, page: int) -> Iterator[str]:
    if found.player:
        yield f"Matches of {wording.tagged(found.player)}, with the ratings at the time:"
    if not found.matches:
        yield f"There are no {'more ' * (page > 1)}finished matches to show on {client.address}."
        return
    rows = [[*_basics(m), listings.outcome(m), listings.change(m), _date(m.ended_at or 0)] for m in found.matches]
    yield from table(("Match", "Players", "Game", "Result", "Change", "Ended"), rows, "<<<<><")
    yield from _footer(client, found.more, page, "Look at one again", "replay", "analyse")


def leaderboard(client: Client, found: LeaderboardPage, game: str, page: int) -> Iterator[str]:
    if not found.standings:
        yield f"Nobody {'else ' * (page > 1)}is rated at {game} yet. Matches from the queue are rated."
        for other in found.rated if page == 1 else ():
            flags = (
                "--server",
                str(client.address),
                "--variant",
                printable(other.variant),
                "--mode",
                printable(other.mode),
            )
            yield f"There are standings at {printable(other.variant)} {printable(other.mode)}:"
            yield f"  {command('leaderboard', *flags)}"
        return
    rows = [
        [str(each.rank), wording.tagged(each.player), wording.rating(each.player.rating), str(each.matches)]
        for each in found.standings
    ]
    yield from table(("#", f"Player ({game})", "Rating", "Matches"), rows, "><>>")
    yield "\nA rating with ? is provisional." + f" For more, add --page {page + 1}." * found.more


def statistics(client: Client, found: Statistics) -> Iterator[str]:
    if not found.server:
        yield f"No match has been played to a result on {client.address}."
        return
    yield f"All matches on {client.address} (in solo, White is the player):"
    rows = [[_game(each), *_shares(each.white_wins, each.black_wins, each.draws)] for each in found.server]
    yield from table(("Game", "Matches", "White wins", "Black wins", "Draws"), rows, "<>>>>")
    for own in found.player:
        yield f"\n{wording.tagged(client.player)} at {_game(own)}: {own.wins} won, {own.losses} lost, {own.draws} drawn"
        for needed, codes in enumerate(own.rows_needed, start=1):
            bar = "#" * -(-codes * _BAR // max(*own.rows_needed, 1))
            yield f"  cracked in {needed:2}: {codes:4} {bar}".rstrip()


def _basics(listing: Listing) -> list[str]:
    return [printable(listing.match), listings.players(listing), listings.game(listing)]


def _footer(client: Client, more: bool, page: int, purpose: str, *verbs: str) -> Iterator[str]:
    yield f"\n{purpose}:"
    yield from (f"  {command(verb, client.address.link('MATCH'))}" for verb in verbs)
    if more:
        yield f"For more, add --page {page + 1}."


def _deadline(listing: Listing) -> str:
    left = listing.prompt.seconds_left if listing.prompt else None
    return "none" if left is None else f"{_date(time.time() + left)} (in {listings.time_left(listing)})"


def _date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def _game(results: ServerResults | PlayerResults) -> str:
    return printable(f"{results.variant} {results.mode}{' v bot' * results.against_bot}")


def _shares(*counts: int) -> list[str]:
    return [f"{sum(counts):,}", *(f"{count:,} ({count / (sum(counts) or 1):.2%})" for count in counts)]
