import asyncio

from logik_protocol import Settings
from logik_terminal.controllers.inbox import InboxWatch
from tests.support.host import until


async def test_a_player_who_becomes_busy_while_a_match_is_fetched_is_told_of_it(host, proxy, cleanup):
    begun, ada, _bo = await host.duel(codes=None, clock=600)
    client = await host.client(url=proxy.url, token=ada.token)
    other = await client.create(Settings(clock=900), bot="easy")
    shown, told = [], []

    def become_busy(message):
        shown.extend([other] if message["type"] == "watch" else [])
        return [message]

    proxy.up = become_busy
    inbox = InboxWatch(client, lambda: shown[0] if shown else None)
    cleanup.callback(asyncio.create_task(inbox.follow(lambda _arrived: None)).cancel)
    going = asyncio.create_task(inbox.next_call(told.append))
    cleanup.callback(going.cancel)
    await until(lambda: told)
    assert told == [begun] and not going.done()


async def test_a_player_who_leaves_a_match_while_it_is_fetched_is_not_taken_back(host, proxy, cleanup):
    begun, ada, _bo = await host.duel(codes=None, clock=600)
    visited = await (await host.client(token=ada.token)).watch(begun)
    client = await host.client(url=proxy.url, token=ada.token)
    inbox = InboxWatch(client)
    sent = []

    def leave_meanwhile(message):
        sent.append(message["type"])
        if message["type"] == "watch":
            inbox.note_leaving(visited)
        return [message]

    proxy.up = leave_meanwhile
    cleanup.callback(asyncio.create_task(inbox.follow(lambda _arrived: None)).cancel)
    going = asyncio.create_task(inbox.next_call())
    cleanup.callback(going.cancel)
    await until(lambda: going.done() or "unwatch" in sent)
    assert not going.done()
