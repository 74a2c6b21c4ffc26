"""Requests about who is at the other end."""

from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_protocol.messages.replies import Renamed, Welcome
from logik_protocol.text import clean_name
from logik_server.live import chance
from logik_server.net.session import Session
from logik_server.store import matches, players


async def hello(session: Session, request: requests.Hello) -> Welcome:
    store = session.hall.store
    account, token = None, request.token
    unfinished: tuple[str, ...] = ()
    if token is not None:
        account = await store.read(players.find, token)
        if account is None:
            raise Refusal("bad_token", "This server does not know that token. Say hello without it to start afresh.")
        unfinished = await store.read(matches.unfinished, account.key)
    elif not request.guest:
        if request.name is None:
            raise Refusal("bad_message", "`hello` needs a `name`, a `token` or `guest`.")
        token = chance.token()
        account = await store.write(players.create, clean_name(request.name), token, request.bot)
    session.greet(account)
    return Welcome(account.player if account else None, token, unfinished, session.service.info)


async def rename(session: Session, request: requests.Rename) -> Renamed:
    account = await session.hall.store.write(players.rename, session.account.key, clean_name(request.name))
    session.greet(account)
    await session.hall.rooms.reload_seats_of(account.key)
    return Renamed(account.player)


async def ping(session: Session, request: requests.Ping) -> None:
    pass
