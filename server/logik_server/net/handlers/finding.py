"""Requests that lead to a match."""

from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_protocol.messages.replies import Created, Queued, Rematched
from logik_protocol.settings import Settings, resolve
from logik_server.match import bots
from logik_server.net.handlers import allowances
from logik_server.net.session import Session
from logik_server.store import match_log
from logik_server.store.players import digest


async def queue(session: Session, request: requests.Queue) -> Queued:
    terms, key = resolve(request.settings or Settings()), _hashed(request.key)
    await _allow_unless_repeated(session, key)
    return Queued(await session.hall.queue.enter(session, session.account, terms, key))


async def create(session: Session, request: requests.Create) -> Created:
    terms, key = resolve(request.settings or Settings(), request.bot), _hashed(request.key)
    await _allow_unless_repeated(session, key, request.bot)
    seats = {session.account.key: key} | ({bots.KEYS[request.bot]: None} if request.bot else {})
    return Created(await session.hall.opener.create(session, terms, seats, private=request.private))


async def unqueue(session: Session, request: requests.Unqueue) -> None:
    await session.hall.queue.leave(session)


async def rematch(session: Session, request: requests.OfferRematch) -> Rematched:
    if not request.withdraw and not (await session.hall.rooms.state(request.match, None)).rematch.next:
        await allowances.room_to_sit(session, request.match)
    return Rematched(await session.hall.opener.rematch(request.match, session.account.key, withdraw=request.withdraw))


async def _allow_unless_repeated(session: Session, key: bytes | None, bot: str | None = None) -> None:
    """A request that took the last place must still find its match when it is sent again."""
    hall = session.hall
    try:
        await allowances.room_to_sit(session)
        if bot:
            allowances.room_to_think(hall.bots.worker, hall.limits.bot_backlog, "another bot")
    except Refusal:
        if key is None or not await hall.store.read(match_log.requested, session.account.key, key):
            raise


def _hashed(key: str | None) -> bytes | None:
    """A request's key may be any text of any length."""
    return None if key is None else digest(key)
