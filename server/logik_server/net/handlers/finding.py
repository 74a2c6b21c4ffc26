"""Requests that lead to a match."""

from logik_protocol.messages import requests
from logik_protocol.messages.replies import Created, LobbyPage, Queued
from logik_protocol.settings import Settings, resolve
from logik_server.match import bots
from logik_server.net.session import Session
from logik_server.store import listings
from logik_server.store.players import digest


async def queue(session: Session, request: requests.Queue) -> Queued:
    terms = resolve(request.settings or Settings())
    return Queued(await session.hall.queue.enter(session, session.account, terms, _hashed(request.key)))


async def create(session: Session, request: requests.Create) -> Created:
    terms = resolve(request.settings or Settings(), request.bot)
    seats = {session.account.key: _hashed(request.key)}
    if request.bot:
        seats[bots.KEYS[request.bot]] = None
    return Created(await session.hall.opener.create(session, terms, seats, private=request.private))


async def lobby(session: Session, request: requests.Lobby) -> LobbyPage:
    if request.follow:
        session.hall.lobby.followers.add(session)
    else:
        session.hall.lobby.followers.discard(session)
    return LobbyPage(await session.hall.store.read(listings.live))


def _hashed(key: str | None) -> bytes | None:
    """A request's key may be any text of any length."""
    return None if key is None else digest(key)
