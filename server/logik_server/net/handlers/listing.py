"""Requests for lists."""

from msgspec.structs import replace

from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_protocol.messages.lists import Listing, Listings, WaitingPlayers
from logik_protocol.messages.replies import (
    BeingPlayed,
    Browsed,
    HistoryPage,
    LeaderboardPage,
    LobbyPage,
    MatchPage,
    Statistics,
)
from logik_protocol.settings import Settings, resolve
from logik_server.net.session import Session
from logik_server.store import listings, paging, players, ratings, tallies


async def lobby(session: Session, request: requests.Lobby) -> LobbyPage:
    hall = session.hall
    _follow(session, request.follow)
    page = await hall.store.read(listings.lobby, session.player, request.page)
    return LobbyPage(await _with_audiences(session, page.entries), page.more, await hall.queue.waiting())


async def browse(session: Session, request: requests.Browse) -> Browsed:
    async def matches(status: str, number: int) -> Listings:
        page = await session.hall.store.read(listings.of_others, session.player, status, number)
        return Listings(await _with_audiences(session, page.entries), page.more)

    _follow(session, request.follow)
    queue = await session.hall.queue.acceptable(None if session.player is None else session.account, request.queue)
    return Browsed(WaitingPlayers(*queue), await matches("open", request.open), await matches("live", request.live))


async def playing(session: Session, request: requests.Playing) -> BeingPlayed:
    hall = session.hall
    keys = await hall.rooms.attended(2 * paging.SIZE)
    found = await hall.store.read(listings.last_moved, session.player, keys, hall.time.now())
    return BeingPlayed(await _with_audiences(session, found))


async def unfinished(session: Session, request: requests.Unfinished) -> MatchPage:
    hall = session.hall
    page = await hall.store.read(listings.unfinished, session.account.key, request.page, hall.time.now())
    return MatchPage(await _with_audiences(session, page.entries), page.more)


async def history(session: Session, request: requests.History) -> HistoryPage:
    store = session.hall.store
    if request.everyone and request.player is not None:
        raise Refusal("bad_message", "`history` takes `player` or `everyone`, not both.")
    if request.everyone:
        return HistoryPage(*await store.read(listings.recent, session.player, request.page))
    key, player = session.account if request.player is None else await store.read(players.tagged, request.player)
    page = await store.read(listings.history, key, request.page, with_private=key == session.player)
    return HistoryPage(page.entries, page.more, player)


async def stats(session: Session, request: requests.Stats) -> Statistics:
    store = session.hall.store
    own = () if session.player is None else await store.read(tallies.of_player, session.player)
    return Statistics(await store.read(tallies.of_server), own)


async def leaderboard(session: Session, request: requests.Leaderboard) -> LeaderboardPage:
    terms = resolve(Settings(variant=request.variant, mode=request.mode))
    page = await session.hall.store.read(ratings.leaderboard, terms.variant, terms.mode, request.page)
    return LeaderboardPage(page.entries, page.more, await session.hall.store.read(ratings.games))


def _follow(session: Session, follow: bool | None) -> None:
    if follow:
        session.hall.lobby.followers.add(session)
    elif follow is not None:
        session.hall.lobby.followers.discard(session)


async def _with_audiences(session: Session, entries: tuple[Listing, ...]) -> tuple[Listing, ...]:
    counts = await session.hall.rooms.spectators([each.match for each in entries])
    return tuple(replace(each, spectators=counts.get(each.match, 0)) for each in entries)
