"""News between nodes that have no Redis, so that it has only the outbox to go by."""

import asyncio

import asyncpg
import msgspec
import pytest

from logik_server.admin import Admin
from logik_server.features.inbox.news import MatchBegan
from logik_server.store.database import DatabaseFailed
from logik_server.store.drivers.postgres_transaction import lock_number
from tests.support.peer import PATIENCE


@pytest.fixture
async def nodes(postgres_url, new_host):
    return await asyncio.gather(new_host(postgres_url), new_host(postgres_url))


@pytest.fixture
def connect(postgres_url, cleanup):
    async def connect():
        connection = await asyncpg.connect(postgres_url)
        cleanup.callback(connection.terminate)
        return connection

    return connect


async def hears(node, peer, kind):
    """Lets time pass until it does."""
    async with asyncio.timeout(PATIENCE):
        while not (heard := await peer.heard(kind)):
            await node.clock.advance(1)
    return heard


async def test_news_is_heard_once_though_it_commits_after_later_news_was_collected(nodes, connect):
    here, _there = nodes
    ada = await here.player()
    slow, quick = await connect(), await connect()
    for connection, match in (slow, "first"), (quick, "second"):
        news = msgspec.msgpack.encode(MatchBegan(int(ada.id), match))
        await connection.execute("BEGIN")
        await connection.execute("INSERT INTO outbox (node, news) VALUES ($1, $2)", here.node.store.node, news)
    for connection in quick, slow:
        await connection.execute("COMMIT")
        await here.clock.advance(2)
    assert [each["match"] for each in await ada.heard("started")] == ["second", "first"]
    assert await slow.fetchval("SELECT count(*) FROM outbox WHERE node = $1", here.node.store.node) == 0


async def test_a_challenge_is_told_though_its_node_stops_at_once(nodes):
    here, there = nodes
    ada, bo = await here.player("Ada"), await there.player("Bo")
    await ada.create(opponent=bo.tag)
    await here.stop()
    await there.clock.advance(1)
    assert await bo.heard("inbox_changed")


async def test_news_is_stored_only_for_the_nodes_that_need_it(nodes, new_host, connect):
    here, there = nodes
    await new_host(here.db)
    ada, bo = await here.player("Ada"), await there.player("Bo")
    await ada.create(opponent=bo.tag, private=True)
    assert [node for (node,) in await (await connect()).fetch("SELECT node FROM outbox")] == [there.node.store.node]


async def test_a_node_that_begins_to_follow_during_a_change_finds_that_change(nodes, connect):
    here, there = nodes
    match, *_players = await here.duel()
    speaker, guest = await connect(), await there.guest()
    await speaker.execute(f"BEGIN; SELECT pg_advisory_xact_lock({lock_number(match)})")
    await speaker.execute("INSERT INTO chat (match, number, seat, line) SELECT key, 1, 0, 'hello' FROM matches")
    assert (await guest.state(match))["chat"] == []
    await speaker.execute("COMMIT")
    assert (await guest.next("chat"))["text"] == "hello"


async def test_a_node_that_was_forgotten_hears_what_it_missed(nodes, connect):
    here, there = nodes
    match, white, black = await here.duel()
    guest, twin = await there.guest(), await there.again(black)
    await guest.state(match)
    await here.clock.advance(1)
    database = await connect()
    await database.execute("UPDATE nodes SET expires_at = 0 WHERE id = $1", there.node.store.node)
    await here.clock.advance(1)
    assert await database.fetchval("SELECT count(*) FROM nodes") == 1
    await white.ok("chat", match=match, text="anyone?")
    await Admin(here.db).rename(black.tag, "Cy")
    assert [line["text"] for line in await hears(there, guest, "chat")] == ["anyone?"]
    assert (await twin.next("player_changed"))["player"]["name"] == "Cy"


async def test_a_change_whose_answer_was_lost_is_still_told_on_its_own_node(nodes):
    here, _there = nodes
    match, white, black = await here.duel()
    await here.clock.advance(1)
    database = here.node.store._database
    write = database.write

    async def lose_the_answer(operation, locks=()):
        outcome = await write(operation, locks)
        if int(white.id) not in locks:
            return outcome
        database.write = write
        raise DatabaseFailed("the answer was lost")

    database.write = lose_the_answer
    assert await white.refused("chat", match=match, text="hello") == "unavailable"
    assert [line["text"] for line in await hears(here, black, "chat")] == ["hello"]


async def test_news_is_heard_once_though_it_cannot_be_deleted(nodes, connect):
    here, _there = nodes
    ada = await here.player()
    database = await connect()
    news = msgspec.msgpack.encode(MatchBegan(int(ada.id), "match"))
    await database.execute("INSERT INTO outbox (node, news) VALUES ($1, $2)", here.node.store.node, news)
    await database.execute("REVOKE DELETE ON outbox FROM logik")
    await here.clock.advance(3)
    assert len(await ada.heard("started")) == 1 and await database.fetchval("SELECT count(*) FROM outbox")


async def test_a_lapse_that_no_node_notices_leaves_everyone_present(nodes, connect):
    here, there = nodes
    match, *_players = await here.duel()
    guest = await there.guest()
    await there.clock.advance(1)
    await (await connect()).execute("UPDATE nodes SET expires_at = expires_at - 5 WHERE id = $1", here.node.store.node)
    await guest.state(match)
    for node in here, there:
        await node.clock.advance(1)
    assert (await guest.state(match))["online"] == [0, 1]


async def test_the_lobby_changes_when_a_node_stops_with_its_queue(nodes):
    here, there = nodes
    await (await here.player()).ok("queue")
    guest = await there.guest()
    await guest.ok("lobby", follow=True)
    await there.clock.advance(2)
    await here.stop()
    await guest.ok("ping")
    guest.forget()
    await hears(there, guest, "lobby_changed")
    assert (await guest.ok("lobby"))["queue"] == []
