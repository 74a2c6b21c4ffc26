"""Requests about one match."""

from logik_protocol.messages import requests
from logik_server.live import chance
from logik_server.match import commands
from logik_server.net.session import Session


async def join(session: Session, request: requests.Join) -> None:
    account = session.account
    await session.hall.rooms.play(request.match, commands.Join(account.key), newcomer=account.player)
    await session.hall.rooms.watch(request.match, session)


async def watch(session: Session, request: requests.Watch) -> None:
    await session.hall.rooms.watch(request.match, session)


async def unwatch(session: Session, request: requests.Unwatch) -> None:
    session.hall.rooms.unwatch(request.match, session)


async def set_code(session: Session, request: requests.SetCode) -> None:
    move = commands.SetCode(session.account.key, request.round, request.code, chance.salt())
    await session.hall.rooms.play(request.match, move)


async def guess(session: Session, request: requests.Guess) -> None:
    move = commands.Guess(session.account.key, request.round, request.turn, request.guess)
    await session.hall.rooms.play(request.match, move)


async def resign(session: Session, request: requests.Resign) -> None:
    await session.hall.rooms.play(request.match, commands.Resign(session.account.key))
