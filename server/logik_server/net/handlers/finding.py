"""Requests that lead to a match."""

from logik_protocol.messages import requests
from logik_protocol.messages.replies import Created, Queued, Rematched
from logik_protocol.settings import Settings, resolve
from logik_server.match import bots
from logik_server.net.handlers import allowances
from logik_server.net.session import Session
from logik_server.store.players import digest


async def queue(session: Session, request: requests.Queue) -> Queued:
    terms = resolve(request.settings or Settings())
    await allowances.room_to_sit(session)
    return Queued(await session.hall.queue.enter(session, session.account, terms, _hashed(request.key)))


async def create(session: Session, request: requests.Create) -> Created:
    terms = resolve(request.settings or Settings(), request.bot)
    seats = {session.account.key: _hashed(request.key)}
    await allowances.room_to_sit(session)
    if request.bot:
        allowances.room_to_think(session.hall.bots.worker, session.hall.limits.bot_backlog, "another bot")
        seats[bots.KEYS[request.bot]] = None
    return Created(await session.hall.opener.create(session, terms, seats, private=request.private))


async def unqueue(session: Session, request: requests.Unqueue) -> None:
    await session.hall.queue.leave(session)


async def rematch(session: Session, request: requests.OfferRematch) -> Rematched:
    if not request.withdraw:
        await allowances.room_to_sit(session, request.match)
    return Rematched(await session.hall.opener.rematch(request.match, session.account.key, withdraw=request.withdraw))


def _hashed(key: str | None) -> bytes | None:
    """A request's key may be any text of any length."""
    return None if key is None else digest(key)
