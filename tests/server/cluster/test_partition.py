"""Nodes that go silent, and locks that stay taken. These wait on PostgreSQL's clock, so each does several at once."""

import asyncio
from contextlib import AsyncExitStack
from random import Random

import asyncpg
import pytest

from logik_protocol.errors import Refusal
from logik_server.admin import Admin
from logik_server.match.commands import Expire
from logik_server.runtime.clock import Clock
from logik_server.store import schema
from logik_server.store.drivers import postgres as driver
from logik_server.store.drivers import postgres_pool
from logik_server.store.drivers.postgres_transaction import lock_number
from logik_server.store.news import EVERYONE
from tests.support.host import MISS, turn
from tests.support.partition import LONGEST_STALL, Cable, Partition, resent
from tests.support.services import PgBouncer, running, through

pytestmark = pytest.mark.slow


@pytest.fixture
def connect(cleanup):
    async def connect(url, name="psql"):
        connection = await asyncpg.connect(url, server_settings={"application_name": name})
        cleanup.callback(connection.terminate)
        return connection

    return connect


async def hold_next_step(connection, match):
    """As a node does between inserting a move and committing it."""
    await connection.execute("BEGIN")
    await connection.execute(
        "INSERT INTO log SELECT key, generate_series(1, 100), '' FROM matches WHERE id = $1 ON CONFLICT DO NOTHING",
        match,
    )


async def test_a_node_is_cut_off_or_frozen_at_seeded_points(postgres, new_host, new_process):
    async def strike(fault, url):
        async with Cable(url) as cable, AsyncExitStack() as nodes:
            healthy = await new_host(url, clock=Clock())
            if fault == "freeze":
                victim = await new_process("--no-rate-limits", db=cable.url)
            else:
                victim = await new_host(cable.url, clock=Clock())
            nodes.push_async_callback(healthy.close)
            nodes.push_async_callback(victim.close)
            partition = Partition(cable, victim, healthy)
            random = Random(fault)
            for _ in range(2):
                assert await partition.stall(fault, random) <= LONGEST_STALL

    with running(PgBouncer, postgres) as pgbouncer:
        async with asyncio.TaskGroup() as group:
            for fault, port in (
                ("cut", pgbouncer.port),
                ("cut one connection", postgres.port),
                ("freeze", postgres.port),
            ):
                group.create_task(strike(fault, through(port, postgres.new_database())))


async def test_only_a_silent_backend_of_this_logik_is_ended_and_a_ban_outwaits_it(
    postgres, postgres_url, new_host, connect, cleanup
):
    host = await new_host(postgres_url)
    ada = await host.player()
    another_program = await connect(postgres_url)
    another_database = await connect(postgres.new_database(), "logik")
    idle, working, waiting = [await connect(postgres_url, "logik") for _ in range(3)]
    for connection in another_program, another_database:
        await connection.execute("BEGIN; SELECT pg_advisory_xact_lock(1)")
    unfinished = [
        asyncio.create_task(working.execute("SELECT pg_sleep(60)")),
        asyncio.create_task(waiting.execute("SELECT pg_advisory_xact_lock(1)")),
    ]

    # This one stops in the middle of an answer, and the next in the middle of a statement. The ban needs both ended.
    deaf = await connect(postgres_url, "logik - east")
    await deaf.execute(f"BEGIN; SELECT pg_advisory_xact_lock({lock_number(EVERYONE)})")
    deaf._transport.pause_reading()
    unfinished.append(asyncio.create_task(deaf.execute("SELECT repeat('x', 1000) FROM generate_series(1, 50000)")))

    cable = await cleanup.enter_async_context(Cable(postgres_url))
    silent = await connect(cable.url, "logik")
    await silent.execute("BEGIN ISOLATION LEVEL READ COMMITTED; UPDATE players SET name = name")
    statement = await silent.prepare("SELECT $1::text")
    struck = cable.strike_after(1000, "cut")
    unfinished.append(asyncio.create_task(statement.executemany([("x",)] * 100)))
    await struck

    await Admin(postgres_url).ban(ada.welcome["player"]["tag"])
    alive = {pid for (pid,) in await idle.fetch("SELECT pid FROM pg_stat_activity")}
    assert {each.get_server_pid() for each in (another_program, another_database, working, waiting)} <= alive
    for task in unfinished:
        task.cancel()
    await asyncio.gather(*unfinished, return_exceptions=True)


async def test_one_stuck_match_fails_alone_and_its_players_are_not_charged(postgres_url, new_host, connect):
    here, _there = [await new_host(postgres_url, clock=Clock()) for _ in range(2)]
    others = [await here.duel() for _ in range(5)]
    match, white, black = await here.duel(clock=2)
    holder = await connect(postgres_url)
    await hold_next_step(holder, match)

    stuck = white.refused("guess", match=match, round=1, turn=1, guess=MISS)
    refusal, *_ = await asyncio.gather(stuck, *(turn(*other, 1) for other in others))
    assert refusal == "unavailable"
    for _ in range(12):  # Well past the deadline, which both nodes try to enforce.
        assert await white.refused("guess", match=match, round=1, turn=1, guess=MISS) == "unavailable"
        assert (await here.get("/healthz"))[0] == 503
        await asyncio.sleep(0.2)
    await asyncio.gather(*(turn(*other, 2) for other in others))

    await holder.execute("ROLLBACK")
    await turn(match, white, black, 1)
    assert (await here.get("/healthz"))[0] == 200


async def test_a_timeout_that_waited_behind_a_stuck_move_does_not_stand(postgres_url, new_host, connect):
    host = await new_host(postgres_url)
    match, white, black = await host.duel(clock=60)
    holder = await connect(postgres_url)
    await holder.execute("UPDATE play_time SET play = play + 100, wall = wall + 100")
    moment = await host.node.time.beat()
    await hold_next_step(holder, match)
    assert await white.refused("guess", match=match, round=1, turn=1, guess=MISS) == "unavailable"
    await holder.execute("ROLLBACK")

    with pytest.raises(Refusal):
        await host.node.rooms.play(match, Expire(), at=moment)
    await turn(match, white, black, 1)


async def test_a_node_keeps_its_lease_and_fails_its_health_check_while_it_is_held_up(postgres_url, new_host, connect):
    host = await new_host(postgres_url, clock=Clock())
    match, white, _ = await host.duel(clock=3)
    holder = await connect(postgres_url)
    await holder.execute("BEGIN; SELECT FROM play_time FOR UPDATE")
    for _ in range(16):
        await asyncio.sleep(0.25)
        assert await holder.fetchval("SELECT expires_at > extract(epoch FROM clock_timestamp()) FROM nodes")
    assert await white.refused("guess", match=match, round=1, turn=1, guess=MISS) == "unavailable"
    assert (await host.get("/healthz"))[0] == 503

    await holder.close()
    assert (await resent(white, "guess", match=match, round=1, turn=1, guess=MISS))["type"] == "ok"
    assert (await host.get("/healthz"))[0] == 200


async def test_a_migration_and_a_node_that_waits_for_it_have_no_time_limit(postgres_url, new_host, monkeypatch):
    monkeypatch.setattr(driver, "_NODE", postgres_pool.Timeouts(lock=0.5, statement=1))
    monkeypatch.setattr(
        schema, "MIGRATIONS", (*schema.MIGRATIONS[:-1], schema.MIGRATIONS[-1] + ";SELECT pg_sleep(2.2)")
    )
    here, there = await asyncio.gather(new_host(postgres_url), new_host(postgres_url))
    assert (await there.again(await here.player("Ada"))).welcome["player"]["name"] == "Ada"
