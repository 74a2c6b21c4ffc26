"""Requests about one match."""

from logik_protocol.messages import requests
from logik_protocol.messages.replies import Exported
from logik_protocol.record import record_of
from logik_server.live import randomness
from logik_server.match import commands
from logik_server.net.handlers import allowances
from logik_server.net.session import Session


async def join(session: Session, request: requests.Join) -> None:
    await allowances.room_to_sit(session, request.match)
    await session.hall.rooms.play(request.match, commands.Join(session.account.key))
    await session.hall.rooms.watch(request.match, session)


async def watch(session: Session, request: requests.Watch) -> None:
    allowances.room_to_watch(session, request.match)
    await session.hall.rooms.watch(request.match, session)


async def unwatch(session: Session, request: requests.Unwatch) -> None:
    session.hall.rooms.unwatch(request.match, session)


async def set_code(session: Session, request: requests.SetCode) -> None:
    move = commands.SetCode(session.account.key, request.round, request.code, randomness.salt())
    await session.hall.rooms.play(request.match, move)


async def guess(session: Session, request: requests.Guess) -> None:
    move = commands.Guess(session.account.key, request.round, request.turn, request.guess)
    await session.hall.rooms.play(request.match, move)


async def resign(session: Session, request: requests.Resign) -> None:
    await session.hall.rooms.play(request.match, commands.Resign(session.account.key, request.before))


async def chat(session: Session, request: requests.Chat) -> None:
    await session.hall.chat.say(request.match, session.account, request.text)


async def mute(session: Session, request: requests.Mute) -> None:
    session.muted = request.muted


async def export(session: Session, request: requests.Export) -> Exported:
    return Exported(record_of(await session.hall.rooms.state(request.match, None)))
