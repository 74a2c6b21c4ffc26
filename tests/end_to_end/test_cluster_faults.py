"""Real nodes behind a load balancer, with bundled clients playing through each fault."""

import asyncio
import signal
import sys

import pytest

from tests.support.chaos import Crowd
from tests.support.host import BLACK_CODE, MISS, turn
from tests.support.peer import PATIENCE
from tests.support.services import Balancer

pytestmark = pytest.mark.slow


@pytest.fixture
async def nodes(postgres_url, redis, new_process):
    return await asyncio.gather(*(new_process("--redis", redis.url, "--no-rate-limits", db=postgres_url) for _ in "ab"))


@pytest.fixture
async def crowd(nodes):
    async with Balancer(nodes) as balancer, Crowd(balancer.url, 10) as crowd:
        await crowd.plays(60)
        yield crowd


async def test_a_killed_node_and_then_a_rolling_restart(nodes, crowd):
    await nodes[0].kill()
    await crowd.plays(150)
    await nodes[0].start()
    for node in reversed(nodes):
        node.program.process.send_signal(signal.SIGTERM)
        assert await node.program.exit_code() == 0
        await crowd.plays(30)
        await node.start()
    assert await crowd.settle() >= 10


async def test_redis_restarted_and_then_left_down(nodes, crowd, redis):
    redis.stop()
    await crowd.plays(10)
    await asyncio.to_thread(redis.start)
    await crowd.plays(100)
    redis.stop()
    assert await crowd.settle() >= 5
    assert all("Redis at" in node.program.err and "Traceback" not in node.program.err for node in nodes)


async def test_postgres_crashes_and_comes_back(nodes, crowd, postgres):
    match, white, black = await nodes[0].duel(clock=3)
    await turn(match, white, black, 1)
    await asyncio.to_thread(postgres.stop)
    try:
        deadline_passed = asyncio.get_running_loop().time() + 3.5
        while asyncio.get_running_loop().time() < deadline_passed:
            assert await white.refused("guess", match=match, round=1, turn=2, guess=MISS) == "unavailable"
        assert (await nodes[1].get("/healthz"))[0] == 503
    finally:
        await asyncio.to_thread(postgres.start)
    async with asyncio.timeout(PATIENCE):
        while (await nodes[0].get("/healthz"))[0] != 200:
            pass
    await turn(match, white, black, 2)
    await crowd.plays(60)
    assert await crowd.settle() >= 5
    assert not any(word in node.program.out + node.program.err for node in nodes for word in ("hunter2", "Traceback"))


async def test_a_sqlite_server_moves_to_postgres_with_nothing_lost(host, new_host, postgres_url, logik):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    await host.rated(ada, bo, winner=ada)
    match, white, black = await host.duel(private=True)
    await white.guess(match, 1, BLACK_CODE)

    async def lists(peer):
        return [await peer.ok(kind) | {"id": 0} for kind in ("history", "stats", "leaderboard")]

    async def transfer():
        program = await logik("transfer", postgres_url, "--db", host.db)
        await program.exit_code()
        return program.out + program.err

    before = await lists(ada)
    assert "Another Logik server" in await transfer()
    await host.stop()
    assert "Copied the players (4)" in await transfer()
    assert "already has players" in await transfer()

    moved = await new_host(postgres_url)
    assert await lists(await moved.again(ada)) == before
    black = await moved.again(black)
    await black.state(match)
    await black.guess(match, 1, MISS)
    assert await black.result(match) == ("won", 0, "cracked") and await moved.duel()


async def test_without_the_extra_one_line_says_what_to_install(logik):
    script = "import sys; sys.modules['asyncpg'] = None; from logik_terminal.commands import main; main()"
    program = await logik(
        "-c", script, "serve", "--db", "postgresql://me:hunter2@127.0.0.1:1/x", program=sys.executable
    )
    assert await program.exit_code() == 1
    assert "[cluster]" in program.err and program.err.count("\n") == 1 and "hunter2" not in program.err
