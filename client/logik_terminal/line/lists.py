"""The server's lists as tables."""

import math
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from logik_client.client import Client
from logik_console.output import next_page_advice, table
from logik_console.pasteable import command
from logik_protocol.messages.lists import Listing, PlayerResults, ServerResults, Waiting
from logik_protocol.messages.replies import Browsed, HistoryPage, LeaderboardPage, MatchPage, Statistics
from logik_protocol.messages.requests import History
from logik_protocol.text import printable
from logik_protocol.titles import VARIANT_TITLES, game_title
from logik_protocol.translation import _, number, percent, pgettext
from logik_terminal.text import advice, listings, wording
from logik_terminal.text.dates import write_moment

_Tally = TypeVar("_Tally", ServerResults, PlayerResults)

_BAR = 30


def lobby(client: Client, found: Browsed, programs: Sequence[Waiting], page: int) -> Iterator[str]:
    matches = [*found.open.entries, *found.live.entries]
    if not matches and not found.queue.entries and not programs:
        yield _nothing(page, _("Nobody is playing or waiting on {address}.", address=str(client.address)))
    if matches:
        rows = [[*_basics(each), listings.progress(each), str(each.spectators)] for each in matches]
        yield from table((_("Match"), _("Players"), _("Game"), _("Turn"), _("Watching")), rows, "<<<<>")
        yield from _footer(client, False, page, _("Take a free seat, or watch:"), "join", "watch")
    for waiting in found.queue.entries:
        yield f"\n{advice.offer(client, waiting)}"
    for waiting in programs:
        yield ""
        yield _(
            "{name} is waiting for another program ({terms}).",
            name=wording.tagged(waiting.player),
            terms=wording.terms(waiting.settings),
        )
    if found.open.more or found.live.more or found.queue.more:
        yield f"\n{next_page_advice(page)}"


def challenge(client: Client, own: Listing) -> Iterator[str]:
    yield ""
    yield _(
        "Your challenge is waiting for {name} ({terms}). To withdraw it:",
        name=wording.tagged(own.invited),
        terms=wording.terms(own.settings),
    )
    yield f"  {command('resign', client.address.link(own.match), '--invitation')}"


def unfinished(client: Client, found: MatchPage, page: int) -> Iterator[str]:
    if not found.matches:
        yield _nothing(page, _("You have no unfinished matches on {address}.", address=str(client.address)))
        return
    rows = [[*_basics(each), listings.progress(each), listings.mover(each), _deadline(each)] for each in found.matches]
    yield from table((_("Match"), _("Players"), _("Game"), _("Turn"), _("To move"), _("Deadline")), rows, "<<<<<<")
    yield from _footer(client, found.more, page, _("Pick one up:"), "join")


def history(client: Client, found: HistoryPage, asked: History) -> Iterator[str]:
    page = asked.page
    if found.player:
        yield _("Matches of {name}, with the ratings at the time:", name=wording.tagged(found.player))
    if not found.matches:
        if {asked.opponent, asked.since, asked.until} != {None}:
            yield _nothing(page, _("No finished match on {address} fits those filters.", address=str(client.address)))
        else:
            yield _nothing(page, _("There are no finished matches to show on {address}.", address=str(client.address)))
        return
    rows = [[*_basics(m), listings.outcome(m), _change(m), write_moment(m.ended_at or 0)] for m in found.matches]
    yield from table((_("Match"), _("Players"), _("Game"), _("Result"), _("Change"), _("Ended")), rows, "<<<<><")
    if any(map(listings.is_repeated, found.matches)):
        yield "* " + _("No rating moved: these two have played each other too often of late.")
    yield from _footer(client, found.more, page, _("Look at one again:"), "replay", "analyse")


def leaderboard(client: Client, found: LeaderboardPage, game: str, page: int) -> Iterator[str]:
    if found.standings:
        rows = [
            [str(each.rank), wording.tagged(each.player), wording.rating(each.player.rating), str(each.matches)]
            for each in found.standings
        ]
        yield from table(("#", _("Player ({game})", game=game), _("Rating"), _("Matches")), rows, "><>>")
        yield ""
        yield wording.joined(" ", _("A rating with ? is provisional."), next_page_advice(page) if found.more else "")
    elif page > 1:
        yield _("There are no more.")
    else:
        yield _("Nobody is rated at {game} yet. Matches from the queue are rated.", game=game)
        for other in found.rated:
            flags = "--variant", other.variant, "--mode", other.mode
            yield _("There are standings at {game}:", game=game_title(other.variant, other.mode))
            yield f"  {command('leaderboard', '--server', str(client.address), *flags)}"


def statistics(client: Client, found: Statistics) -> Iterator[str]:
    if not found.server:
        yield _("No match has been played to a result on {address}.", address=str(client.address))
        return
    yield _("All matches on {address} (in solo, White is the player):", address=str(client.address))
    rows = [[_game(each), *_shares(each.white_wins, each.black_wins, each.draws)] for each in _by_game(found.server)]
    yield from table((_("Game"), _("Matches"), _("White wins"), _("Black wins"), _("Draws")), rows, "<>>>>")
    for own in _by_game(found.player):
        yield ""
        yield _(
            "{name} at {game}: {wins} won, {losses} lost, {draws} drawn",
            name=wording.tagged(client.player),
            game=_game(own),
            wins=own.wins,
            losses=own.losses,
            draws=own.draws,
        )
        for needed, codes in enumerate(own.rows_needed, start=1):
            bar = "#" * math.ceil(codes * _BAR / max(*own.rows_needed, 1))
            label = _("cracked in {rows}", rows=str(needed).rjust(2))
            yield f"  {label}: {codes:4} {bar}".rstrip()


def _nothing(page: int, none_at_all: str) -> str:
    return none_at_all if page == 1 else _("There are no more.")


def _change(listing: Listing) -> str:
    return listings.change(listing) + ("*" if listings.is_repeated(listing) else "")


def _basics(listing: Listing) -> list[str]:
    return [printable(listing.match), listings.players(listing), listings.game(listing)]


def _footer(client: Client, more: bool, page: int, purpose: str, *verbs: str) -> Iterator[str]:
    yield f"\n{purpose}"
    yield from (f"  {command(verb, client.address.link('MATCH'))}" for verb in verbs)
    if more:
        yield next_page_advice(page)


def _deadline(listing: Listing) -> str:
    left = listings.seconds_left(listing)
    return (
        pgettext("deadline", "none")
        if left is None
        else _("{date} (in {time})", date=write_moment(time.time() + left), time=listings.time_left(listing))
    )


def _by_game(tallies: Sequence[_Tally]) -> list[_Tally]:
    places = {variant: place for place, variant in enumerate(VARIANT_TITLES)}
    return sorted(tallies, key=lambda tally: places.get(tally.variant, len(places)))


def _game(tally: ServerResults | PlayerResults) -> str:
    game = game_title(tally.variant, tally.mode)
    return _("{game} v bot", game=game) if tally.against_bot else game


def _shares(*counts: int) -> list[str]:
    total = sum(counts)
    return [number(total), *(f"{number(count)} ({percent(count / (total or 1), 2)})" for count in counts)]
