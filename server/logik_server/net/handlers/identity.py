"""Requests about who is at the other end."""

from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_protocol.messages.replies import Renamed, Welcome
from logik_protocol.text import clean_name
from logik_server.live import randomness
from logik_server.net.session import Session
from logik_server.store import match_log, players


async def hello(session: Session, request: requests.Hello) -> Welcome:
    store, guard, now = session.hall.store, session.service.guard, session.hall.clock.monotonic()
    guard.check_password(session.address, request.password, now)
    account, token = None, request.token
    unfinished: tuple[str, ...] = ()
    if token is not None:
        account = await store.read(players.find, token)
        unfinished = await store.read(match_log.unfinished, account.key)
    elif not request.guest:
        if request.name is None:
            raise Refusal("bad_message", "`hello` needs a `name`, a `token` or `guest`.")
        name, token = clean_name(request.name), randomness.token()
        guard.players.spend(session.address, now)
        account = await store.write(players.create, name, token, request.bot)
    session.greet(account)
    return Welcome(account.player if account else None, token, unfinished, session.service.info)


async def rename(session: Session, request: requests.Rename) -> Renamed:
    account = await session.hall.store.write(players.rename, session.account.key, clean_name(request.name))
    await session.hall.roster.refresh()
    return Renamed(account.player)


async def ping(session: Session, request: requests.Ping) -> None:
    pass
