"""Real server processes, killed, stopped, suspended and starved of disk."""

import asyncio
import resource
import signal
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.support.chaos import kill_repeatedly
from tests.support.host import MISS, turn
from tests.support.peer import PATIENCE


async def test_kills_under_load_lose_and_double_nothing(new_process):
    matches, moves, tournaments = await kill_repeatedly(await new_process("--no-rate-limits"), kills=3)
    assert matches >= 10 and moves > 100 and tournaments


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_stopping_is_clean_even_with_a_stalled_reader(new_process, stop):
    server = await new_process("--no-rate-limits")
    match, white, black = await server.duel()
    stalled = await server.guest()
    stalled.socket.transport.pause_reading()
    for _ in range(500):
        await stalled.send("watch", match=match)
    await white.guess(match, 1, MISS)
    server.program.process.send_signal(stop)
    assert await black.closed() == 1012
    assert await server.program.exit_code() == 0
    await server.start()
    assert (await (await server.again(black)).state(match))["prompt"]["seats"] == [1]


async def test_a_suspended_process_gives_the_time_back_and_says_so(new_process):
    server = await new_process()
    match, white, black = await server.duel(clock=3)
    await turn(match, white, black, 1)
    await white.next("state")
    server.program.process.send_signal(signal.SIGSTOP)
    await asyncio.sleep(3.5)  # No fake clock reaches into a stopped process.
    server.program.process.send_signal(signal.SIGCONT)
    assert (await white.next("state"))["prompt"]["seconds_left"] > 0
    await turn(match, white, black, 2)


@contextmanager
def full_disk(server, db):
    pid = server.program.process.pid
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, before[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(server, db):
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("fault", [locked, *[full_disk] * hasattr(resource, "prlimit")])
async def test_a_failing_database_refuses_moves_flags_nobody_and_recovers(new_process, tmp_path, fault):
    server = await new_process("--no-rate-limits", db=tmp_path / "failing.db")
    match, white, black = await server.duel(clock=2)
    await turn(match, white, black, 1)
    with fault(server, tmp_path / "failing.db"):
        deadline_passed = asyncio.get_running_loop().time() + 2.5
        while asyncio.get_running_loop().time() < deadline_passed:
            assert await white.refused("guess", match=match, round=1, turn=2, guess=MISS) == "unavailable"
        assert (await server.get("/healthz"))[0] == 503
    async with asyncio.timeout(PATIENCE):
        while (await server.get("/healthz"))[0] != 200:
            pass
    await turn(match, white, black, 2)
    assert len(await black.heard("revealed")) == 2 and await black.heard("ended") == []
    assert server.program.err.count("The database failed") == 1
