"""Two nodes on one PostgreSQL. Their clocks are frozen, so nothing polls until a test lets time pass."""

import asyncio

import asyncpg
import msgpack
import pytest
from msgspec.structs import replace
from redis.asyncio import Redis

from logik_server.admin import Admin
from logik_server.cluster.following import _store_following
from logik_server.cluster.sync import audience_elsewhere
from logik_server.embedding import CannotStart
from logik_server.features.bots import Bots
from logik_server.live.room import attending_bit
from logik_server.match.commands import Expire
from logik_server.store import schema
from logik_server.store.store import unavailable
from tests.support.club import Club, column, games
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn
from tests.support.peer import PATIENCE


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
without_redis = pytest.mark.parametrize("nodes", ["polling"], indirect=True)


def hold_back(store, way_in, operation):
    """The next answer to this operation waits. Gives the event that says so, and the one that lets it go."""
    waiting, freed = asyncio.Event(), asyncio.Event()
    usual = getattr(store, way_in)

    async def held(*args):
        setattr(store, way_in, usual)
        answer = await usual(*args)
        waiting.set()
        await freed.wait()
        return answer

    setattr(store, way_in, lambda *args, **named: held(*args) if operation in args else usual(*args, **named))
    return waiting, freed


async def guess_behind_the_other_node(nodes):
    """White's guess is on its way to the store, where it will lose to Black's, of which its node has not heard."""
    match, white, black = await nodes.duel(clock=10)
    await white.state(match)
    await black.guess(match, 1, MISS)
    await nodes.here.node.time.beat()
    room = nodes.here.node.rooms.in_memory(match)
    asked = await white.send("guess", match=match, round=1, turn=1, guess=MISS)
    async with asyncio.timeout(PATIENCE):
        while not room.lock.locked():
            await asyncio.sleep(0)
    return room, white, asked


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


async def test_moves_made_together_cross_in_few_messages_which_say_only_how_far_each_match_is(nodes, redis):
    duels = [await nodes.duel() for _ in range(12)]
    await nodes.poll()
    async with Redis.from_url(redis.url) as client, client.pubsub() as eavesdropper:
        await eavesdropper.psubscribe("*")
        await eavesdropper.get_message(timeout=PATIENCE)
        await asyncio.gather(*(white.guess(match, 1, MISS) for match, white, _black in duels))
        reached = {match: (await black.next("guessed"))["seq"] for match, _white, black in duels}
        said = []
        while sum(map(len, said)) < len(duels):
            message = await eavesdropper.get_message(timeout=PATIENCE)
            kind, _node, *fields = msgpack.unpackb(message["data"])
            said += fields if kind == "Moved" else []
    assert len(said) < len(duels) / 2
    assert {match: seq for each in said for match, seq in each.items()} == reached


@without_redis
async def test_a_guess_that_must_be_decided_again_stays_ahead_of_the_deadline(nodes):
    room, white, asked = await guess_behind_the_other_node(nodes)
    deadline = replace(nodes.here.node.time.now(), now=room.match.prompt.deadline)
    await nodes.here.node.rooms.play(room.id, Expire(), at=deadline)
    assert (await white.next("ok", "error", id=asked))["type"] == "ok"
    assert (await white.state(room.id))["prompt"]["turn"] == 2


@without_redis
async def test_a_guess_that_must_be_decided_again_is_answered_before_its_node_stops(nodes):
    _room, white, asked = await guess_behind_the_other_node(nodes)
    await nodes.here.stop()
    assert await white.next("ok", id=asked)


async def test_a_slow_read_does_not_make_a_node_forget_who_has_come_since(nodes):
    match, white, _black = await nodes.here.duel()
    first, guest = await nodes.there.guest(), await nodes.there.guest()
    await nodes.poll()
    waiting, freed = hold_back(nodes.here.node.store, "read_latest", audience_elsewhere)
    await first.state(match)
    await waiting.wait()
    await guest.state(match)
    await white.next("presence", spectators=2)
    freed.set()
    assert (await white.state(match))["spectators"] == 2
    await white.guess(match, 1, MISS)
    assert await guest.next("guessed")


async def test_a_node_that_has_just_come_hears_the_move_of_a_player_who_leaves_at_once(nodes):
    match, white, black = await nodes.here.duel()
    guest = await nodes.there.guest()
    await nodes.poll()
    waiting, freed = hold_back(nodes.there.node.store, "write_chore", _store_following)
    await guest.state(match)
    await waiting.wait()
    await black.ok("unwatch", match=match)
    await guest.next("presence", online=[0])
    await white.guess(match, 1, MISS)
    await white.ok("unwatch", match=match)
    freed.set()
    assert await guest.next("guessed")


async def test_matches_that_are_loaded_together_each_reach_their_own_viewer(nodes):
    maker = await nodes.here.player()
    ids = [await maker.create(settings={"rows": rows}) for rows in (5, 6, 7)]
    guests = [await nodes.there.guest() for _ in range(5)]
    refused, *states = await asyncio.gather(
        guests.pop().refused("watch", match="nosuchmatch"),
        *(guest.state(id) for guest, id in zip(guests, [*ids, ids[0]], strict=True)),
    )
    assert refused == "no_such_match"
    assert [state["settings"]["rows"] for state in states] == [5, 6, 7, 5]


async def test_a_crowd_on_both_nodes_is_paired_off(nodes):
    await nodes.poll()
    players = [await node.player() for _ in range(20) for node in (nodes.here, nodes.there)]
    await asyncio.gather(*(player.ok("queue") for player in players))
    states = [await player.next("state") for player in players]
    assert len({(state["match"], state["seat"]) for state in states}) == 40 == 2 * len({s["match"] for s in states})


@without_redis
async def test_a_player_paired_by_another_node_gets_the_match_though_the_first_read_of_it_fails(nodes):
    ada, bo = await nodes.here.player("Ada"), await nodes.there.player("Bo")
    await nodes.poll()
    await ada.ok("queue")
    await bo.ok("queue")
    match = (await bo.next("paired"))["match"]

    async def fail_once(_room):
        nodes.here.node.rooms.when_read.remove(fail_once)
        raise unavailable()

    nodes.here.node.rooms.when_read.append(fail_once)
    await nodes.poll()
    assert fail_once not in nodes.here.node.rooms.when_read
    assert await ada.next("paired", match=match) and await ada.next("state", match=match)
    await ada.set_code(match, WHITE_CODE)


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
    di = await nodes.here.player("Di")
    await di.state(match)
    await di.ok("chat", match=match, text="heckle")
    assert (await cy.state(match))["chat"][0]["text"] == "early"
    await cy.next("chat", text="heckle")
    await cy.ok("chat", match=match, text="psst")
    await di.next("chat", text="psst")
    await white.ok("chat", match=match, text="late")
    await cy.next("chat", text="late")
    assert [line["text"] for line in await white.heard("chat")] == ["early", "late"]


@with_and_without_redis
async def test_challenges_the_inbox_players_chat_and_blocks_span_nodes(nodes):
    ada, bo = await nodes.here.player("Ada"), await nodes.there.player("Bo")

    async def hears(peer, kind):
        """Mail is posted in the background, so one poll may come too soon."""
        async with asyncio.timeout(20):
            while not await peer.heard(kind):
                await nodes.spread()
        peer.log.clear()

    await nodes.poll()
    match = await ada.create(opponent=bo.tag)
    await ada.ok("unwatch", match=match)
    await hears(bo, "inbox_changed")
    await bo.ok("join", match=match)
    await hears(ada, "started")
    await ada.ok("chat", match=match, text="hello")
    await hears(bo, "chat")

    phone = await nodes.here.again(bo)
    await nodes.poll()
    await bo.ok("ping")
    bo.log.clear()
    await phone.ok("block", player=ada.tag)
    await hears(bo, "inbox_changed")
    assert (await bo.state(match))["chat"] == []


async def test_a_player_on_another_node_is_there_until_their_last_connection_ends(nodes):
    match, white, black = await nodes.duel(clock=900)
    challenge = await black.create(opponent=white.tag)
    await black.ok("unwatch", match=match)
    await white.next("presence", match=match, online=[0, 1])
    await white.next("presence", match=match, online=[0])
    await nodes.poll()
    assert await white.heard("claimable") == [] and (await white.ok("profile", player=black.tag))["connected"]
    black.drop()
    async with asyncio.timeout(20):
        while not await white.heard("claimable"):
            await nodes.poll()
    assert await white.refused("join", match=challenge) == "challenger_away"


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
    match, white, frozen = await nodes.duel(clock=86400)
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


@with_and_without_redis
async def test_each_round_of_a_tournament_is_paired_once_however_many_nodes_try(nodes):
    club = await Club(nodes.here).open(4, rounds=3)
    club.host = nodes.there
    for _ in range(4):
        await club.enter()
    guest, twin = await nodes.there.guest(), await nodes.there.again(club.organiser)
    await guest.ok("tournament", tournament=club.id, follow=True)
    await asyncio.gather(*(each.ok("start_tournament", tournament=club.id) for each in (club.organiser, twin)))
    for round in 1, 2, 3:
        await asyncio.gather(*(club.play(pairing, 0) for pairing in games(await club.look())))
        await asyncio.gather(club.after(round), nodes.poll())
    await guest.next("tournament_changed")
    assert list(column(await club.look(), "points").values()) == [3, 2, 2, 2, 1, 1, 1, 0]
    assert len((await guest.ok("history", everyone=True))["matches"]) == 12 and not (await guest.ok("lobby"))["matches"]


async def test_a_newer_node_leaves_the_tables_alone_until_the_older_ones_have_stopped(
    postgres_url, new_process, new_host
):
    older = await new_process(db=postgres_url)
    match, white, black = await older.duel()
    with pytest.MonkeyPatch.context() as later_release:
        later_release.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "ALTER TABLE players ADD COLUMN hat TEXT"))
        later_release.setattr(schema, "VERSION", schema.VERSION + 1)
        with pytest.raises(CannotStart, match="An older Logik is using"):
            await new_host(postgres_url)
        await turn(match, white, black, 1)
        await older.program.kill()
        newer = await new_host(postgres_url)
    assert (await (await newer.again(white)).state(match))["prompt"]["turn"] == 2


@with_and_without_redis
async def test_a_device_is_signed_out_on_the_other_node(nodes):
    laptop = await nodes.here.player("Ada")
    phone = await nodes.there.player(token=(await laptop.ok("link"))["code"])
    await laptop.ok("sign_out", device=(await phone.ok("devices"))["devices"][0]["device"])
    await nodes.spread()
    assert await phone.closed() == 1008


async def test_a_link_that_is_raced_for_on_both_nodes_adds_one_device(nodes):
    laptop = await nodes.here.player("Ada")
    code = (await laptop.ok("link"))["code"]
    racers = [await node.connect() for node in (nodes.here, nodes.there) * 4]
    await asyncio.gather(*(each.ask("hello", protocol=1, token=code) for each in racers))
    assert len((await laptop.ok("devices"))["devices"]) == 2


@pytest.mark.parametrize("visible", [True, False])
async def test_an_ending_is_missed_on_the_other_node_only_by_a_hidden_page(nodes, visible):
    match, white, black = await nodes.duel()
    await black.ok("visible", visible=visible)
    store = nodes.here.node.store
    async with asyncio.timeout(PATIENCE):
        while (await store.read(audience_elsewhere, match, {store.node})).seats != 2 + attending_bit(1) * visible:
            await asyncio.sleep(0.005)
    await store.write([], lambda tx: tx.run("UPDATE nodes SET expires_at = unix_now() + 600"))
    await white.ok("resign", match=match)
    assert bool((await black.ok("inbox"))["missed"]) != visible


async def test_a_short_matchs_move_reaches_the_other_node_if_only_a_hidden_page_follows_it(nodes):
    match, white, black = await nodes.here.duel()
    await white.guess(match, 1, MISS)
    await white.ok("visible", visible=False)
    notifier = await nodes.there.again(white)
    await nodes.poll()
    notifier.forget()
    await black.guess(match, 1, MISS)
    await nodes.poll()
    assert await notifier.next("inbox_changed")
