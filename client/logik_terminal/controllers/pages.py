"""Whole lists, read a page at a time while they may be changing. Each entry comes once."""

from collections.abc import AsyncIterator
from typing import TypeVar

from msgspec.structs import replace

from logik_client.client import Client
from logik_protocol.errors import Refusal
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Listing, Standing
from logik_protocol.messages.state import Player
from logik_protocol.translation import _

Paged = TypeVar("Paged", requests.History, requests.Leaderboard, requests.Blocked, requests.Unfinished)
Page = TypeVar("Page", replies.PlayerPage, replies.MatchPage, replies.LeaderboardPage)

_OVERLAP_SECONDS = 0.001
_MOST_READINGS = 3


async def history(client: Client, request: requests.History) -> AsyncIterator[Listing]:
    """A match that ends meanwhile goes to the top. It can push an entry on to the next page, but hides none."""
    seen = set()
    while True:
        page = await client.request(request, replies.HistoryPage)
        for listing in page.matches:
            if listing.match not in seen:
                seen.add(listing.match)
                yield listing
        if not (page.more and page.matches):
            return
        request = _older(request, page.matches[-1])


async def leaderboard(client: Client, first: requests.Leaderboard) -> AsyncIterator[Standing]:
    """A player who moves past the page being read makes one entry come twice, and hides another.

    So a repeat is the sign to read the list again. Whoever was missed comes last, with their rank.
    """
    seen = set()
    for _reading in range(_MOST_READINGS):
        read = []
        async for page in _pages(client, first, replies.LeaderboardPage):
            for standing in page.standings:
                read.append(standing.player.id)
                if standing.player.id not in seen:
                    seen.add(standing.player.id)
                    yield standing
        if len(read) == len(set(read)):
            return


async def blocked(client: Client) -> list[Player]:
    players = [each async for page in _pages(client, requests.Blocked(), replies.PlayerPage) for each in page.players]
    return list(dict.fromkeys(players))


async def own_challenges(client: Client) -> list[Listing]:
    """Those that this player has made, and that nobody has answered yet."""
    challenges = {}
    async for page in _pages(client, requests.Unfinished(), replies.MatchPage):
        challenges.update({each.match: each for each in page.matches if each.invited})
    return list(challenges.values())


async def unfinished_tournaments(client: Client, page: int = 1) -> replies.TournamentList:
    """The viewer's own come first, private ones too."""
    if client.address.local:
        return replies.TournamentList((), False)
    public = await client.request(requests.Tournaments(page=page), replies.TournamentList)
    if client.player is None or page > 1:
        return public
    own = await client.request(requests.Tournaments(mine=True), replies.TournamentList)
    merged = {each.tournament: each for each in (*own.tournaments, *public.tournaments)}
    return replies.TournamentList(tuple(merged.values()), public.more)


async def _pages(client: Client, request: Paged, reply: type[Page]) -> AsyncIterator[Page]:
    while True:
        page = await client.request(request, reply)
        yield page
        if not page.more:
            return
        request = _next_page(request)


def _older(request: requests.History, last: Listing) -> requests.History:
    """Going on from a time has no last page. Numbers are left for a page of matches that ended at the same time."""
    if last.ended_at is not None:
        until = last.ended_at + _OVERLAP_SECONDS
        if request.until is None or until < request.until:
            return replace(request, until=until, page=1)
    return _next_page(request)


def _next_page(request: Paged) -> Paged:
    if request.page == requests.LAST_PAGE:
        raise Refusal("unsupported", _("The list is cut short: the server gives only {most} pages.", most=request.page))
    return replace(request, page=request.page + 1)
