"""Requests for lists."""

from msgspec.structs import replace

from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_protocol.messages.lists import Listing
from logik_protocol.messages.replies import LeaderboardPage, LobbyPage, MatchPage, Statistics
from logik_protocol.settings import Settings, resolve
from logik_server.net.session import Session
from logik_server.store import listings, players, ratings, tallies


async def lobby(session: Session, request: requests.Lobby) -> LobbyPage:
    hall = session.hall
    if request.follow is not None:
        (hall.lobby.followers.add if request.follow else hall.lobby.followers.discard)(session)
    page = await hall.store.read(listings.lobby, session.player, request.page)
    return LobbyPage(await _with_audiences(session, page.entries), page.more, await hall.queue.waiting())


async def unfinished(session: Session, request: requests.Unfinished) -> MatchPage:
    hall = session.hall
    page = await hall.store.read(listings.unfinished, session.account.key, request.page, hall.time.now())
    return MatchPage(await _with_audiences(session, page.entries), page.more)


async def history(session: Session, request: requests.History) -> MatchPage:
    store = session.hall.store
    if request.everyone and request.player is not None:
        raise Refusal("bad_message", "`history` takes `player` or `everyone`, not both.")
    if request.everyone:
        return MatchPage(*await store.read(listings.recent, session.player, request.page))
    key = (session.account if request.player is None else await store.read(players.tagged, request.player)).key
    return MatchPage(*await store.read(listings.history, key, request.page, with_private=key == session.player))


async def stats(session: Session, request: requests.Stats) -> Statistics:
    store = session.hall.store
    own = () if session.player is None else await store.read(tallies.of_player, session.player)
    return Statistics(await store.read(tallies.of_server), own)


async def leaderboard(session: Session, request: requests.Leaderboard) -> LeaderboardPage:
    terms = resolve(Settings(variant=request.variant, mode=request.mode))
    return LeaderboardPage(*await session.hall.store.read(ratings.leaderboard, terms.variant, terms.mode, request.page))


async def _with_audiences(session: Session, entries: tuple[Listing, ...]) -> tuple[Listing, ...]:
    counts = await session.hall.rooms.spectators([each.match for each in entries])
    return tuple(replace(each, spectators=counts.get(each.match, 0)) for each in entries)
