"""Two nodes on one PostgreSQL. Their clocks are frozen, so nothing polls until a test lets time pass."""

import asyncio

import asyncpg
import pytest

from logik_server.admin import Admin
from logik_server.embedding import CannotStart
from logik_server.features.bots import Bots
from logik_server.features.chat import Chat
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn, until


class Nodes:
    def __init__(self, here, there, polling):
        self.here, self.there, self._polling = here, there, polling

    async def spread(self):
        """With Redis, news must arrive with no poll."""
        if self._polling:
            await self.poll()

    async def poll(self):
        for node in self.here, self.there, self.here:
            await node.clock.advance(1)

    async def duel(self, **settings):
        white, black = await self.here.player("Ada"), await self.there.player("Bo")
        match = await white.create(settings=settings)
        await black.ok("join", match=match)
        await white.set_code(match, WHITE_CODE)
        await black.set_code(match, BLACK_CODE)
        return match, white, black


@pytest.fixture
async def nodes(request, postgres_url, new_host):
    polling = getattr(request, "param", "") == "polling"
    redis = None if polling else request.getfixturevalue("redis").url
    here, there = await asyncio.gather(*(new_host(postgres_url, redis=redis) for _ in range(2)))
    there.clock.jump(86400)  # Nothing may depend on the nodes' clocks agreeing.
    return Nodes(here, there, polling)


with_and_without_redis = pytest.mark.parametrize("nodes", ["redis", "polling"], indirect=True)


@with_and_without_redis
async def test_queue_lobby_play_ratings_and_rematch_span_nodes(nodes):
    ada, bo, guest = await nodes.here.player("Ada"), await nodes.there.player("Bo"), await nodes.there.guest()
    await nodes.poll()
    await guest.ok("lobby", follow=True)
    await ada.ok("queue")
    await nodes.spread()
    await guest.next("lobby_changed")
    assert len((await guest.ok("lobby"))["queue"]) == 1
    await bo.ok("queue")
    await nodes.spread()
    match = (await ada.next("state"))["match"]
    await guest.state(match)
    await asyncio.gather(ada.set_code(match, WHITE_CODE), bo.set_code(match, BLACK_CODE))
    for number in range(1, 6):
        await turn(match, ada, bo, number, (BLACK_CODE if number == 5 else MISS, MISS))
    await nodes.spread()
    ended = [await viewer.next("ended") for viewer in (ada, bo, guest)]
    assert ended[0] == ended[1] == ended[2] and len(ended[0]["ratings"]) == 2
    assert await ada.heard("revealed") == await bo.heard("revealed")

    await ada.ok("rematch", match=match)
    await nodes.spread()
    await bo.next("rematch", next=None)
    new = (await bo.ok("rematch", match=match))["match"]
    await nodes.spread()
    assert await ada.next("rematch", next=new)


async def test_a_crowd_on_both_nodes_is_paired_off(nodes):
    await nodes.poll()
    players = [await node.player() for _ in range(20) for node in (nodes.here, nodes.there)]
    await asyncio.gather(*(player.ok("queue") for player in players))
    states = [await player.next("state") for player in players]
    assert len({(state["match"], state["seat"]) for state in states}) == 40 == 2 * len({s["match"] for s in states})


async def test_a_player_has_one_entry_and_one_match_for_a_key_on_all_nodes(nodes):
    ada = await nodes.here.player()
    twin = await nodes.there.again(ada)
    await ada.ok("queue")
    assert (await twin.ok("queue"))["replaced"] and await ada.next("unqueued")
    assert len({*await asyncio.gather(ada.create(key="k"), twin.create(key="k"))}) == 1


@with_and_without_redis
async def test_presence_spans_nodes(nodes):
    match, white, black = await nodes.duel()
    await nodes.poll()
    await (await nodes.there.guest()).state(match)
    await nodes.spread()
    await white.next("presence", online=[0, 1], spectators=1)
    assert (await white.ok("lobby"))["matches"][0]["spectators"] == 1
    await black.ok("unwatch", match=match)
    await nodes.spread()
    assert await white.next("presence", online=[0], spectators=1)


async def test_chat_spans_nodes_and_reaches_a_latecomer_on_another(nodes):
    match, white, _ = await nodes.here.duel()
    await white.ok("chat", match=match, text="early")
    cy = await nodes.there.player("Cy")
    await cy.state(match)
    await cy.next("chat", text="early")
    await cy.ok("chat", match=match, text="psst")
    await until(lambda: len(nodes.here.feature(Chat)._lines.get(nodes.here.node.rooms.in_memory(match), ())) == 2)
    assert [line["text"] for line in await white.heard("chat")] == ["early"]


async def test_a_ban_reaches_every_node(nodes):
    match, white, black = await nodes.duel()
    twin = await nodes.there.again(white)
    admin = Admin(nodes.here.db)
    assert len((await admin.players("ada")).entries) == 1
    await admin.erase(white.welcome["player"]["tag"])
    await nodes.poll()
    assert [await white.closed(), await twin.closed()] == [1008, 1008]
    assert await black.result(match) == ("aborted", None, "resigned")


async def test_a_node_whose_lease_runs_out_leaves_no_ghosts_and_pairs_again_when_it_is_back(nodes):
    match, white, frozen = await nodes.duel()
    await frozen.ok("queue")
    await nodes.poll()
    database = await asyncpg.connect(nodes.here.db)
    await database.execute("UPDATE nodes SET expires_at = expires_at - 60")
    await database.close()
    await nodes.here.clock.advance(1)
    state = await white.state(match)
    await white.ok("queue")
    assert state["online"] == [0] and await white.heard("paired") == []
    await nodes.there.clock.advance(1)
    assert (await white.next("paired"))["match"] == (await frozen.next("paired"))["match"]


async def test_a_deadline_fires_once_and_a_bot_moves_once_without_the_node_that_began_them(nodes, new_host):
    timed, *_ = await nodes.here.duel(clock=1)
    nodes.here.feature(Bots).worker.run = lambda *_: asyncio.Future()
    ada = await nodes.here.player()
    against_bot = await ada.create(bot="medium")
    await ada.set_code(against_bot, WHITE_CODE)
    await ada.next("prompt", turn=1)
    await nodes.here.stop()

    survivors = nodes.there, await new_host(nodes.there.db)
    guest = await nodes.there.guest()
    for match in timed, against_bot:
        await guest.state(match)
    async with asyncio.timeout(20):
        while len(await guest.heard("ended", "guessed")) < 2:
            await asyncio.gather(*(node.clock.advance(1) for node in survivors))
    assert sorted(event["type"] for event in await guest.heard("ended", "guessed")) == ["ended", "guessed"]
    assert (await guest.state(against_bot))["prompt"]["seats"] == [0]


async def test_a_foreign_or_newer_database_is_refused(postgres, new_host):
    for sql, cause in (
        ("CREATE TABLE players ()", "another program"),
        ("CREATE TABLE logik AS SELECT 9 version, '' \"name\"", "newer"),
    ):
        database = await asyncpg.connect(url := postgres.new_database())
        await database.execute(sql)
        await database.close()
        with pytest.raises(CannotStart, match=cause):
            await new_host(url)


@pytest.mark.parametrize(
    ("db", "redis", "cause"),
    [
        ("postgresql://me:hunter2@127.0.0.1:{port}/x", None, "connection refused"),
        ("postgresql://me:hunter2/3@127.0.0.1:{port}/x", None, "Percent-encode"),
        ("postgresql://me:2?hunter2@127.0.0.1:{port}/x", None, "Percent-encode"),
        ("postgresql://me:hunter2@127.0.0.1:{port}/x?sslmode=hunter2", None, "does not know"),
        ("mysql://me:hunter2@127.0.0.1:{port}/x", None, "not a URL like postgresql://"),
        ("postgresql://127.0.0.1:{port}/x", "http://:hunter2@127.0.0.1:{port}", "not a URL like redis://"),
        ("{folder}/x.db", "redis://:hunter2@127.0.0.1:{port}", "needs --db postgresql"),
    ],
)
async def test_a_bad_url_is_explained_without_its_password(new_host, unused_tcp_port, tmp_path, db, redis, cause):
    with pytest.raises(CannotStart, match=cause) as refused:
        await new_host(
            db.format(port=unused_tcp_port, folder=tmp_path), redis=redis and redis.format(port=unused_tcp_port)
        )
    assert "hunter2" not in str(refused.value)
