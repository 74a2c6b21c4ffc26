"""Two servers on one SQLite file, as when two offline games run at once."""

import asyncio

import pytest

from tests.support.clock import FakeClock
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn


@pytest.fixture
async def split(new_host):
    """White is on one server and Black on the other."""
    clock = FakeClock()
    here, there = await asyncio.gather(*(new_host(shared=True, clock=clock) for _ in range(2)))
    white, black = await here.player("Ada"), await there.player("Bo")
    match = await white.create(settings={"clock": 5})
    await black.ok("join", match=match)
    await white.set_code(match, WHITE_CODE)
    await black.set_code(match, BLACK_CODE)
    return match, white, black, clock


async def test_racing_moves_both_count_and_everyone_hears_the_same(split):
    match, white, black, clock = split
    for number in range(1, 11):
        await turn(match, white, black, number)
    await clock.advance(1)
    assert await white.result(match) == await black.result(match) == ("draw", None, "out_of_rows")
    assert await white.heard("guessed", "revealed") == await black.heard("guessed", "revealed")


async def test_a_state_is_never_behind_the_store(split):
    match, white, black, _ = split
    await black.guess(match, 1, MISS)
    assert (await white.state(match))["prompt"]["seats"] == [0]


async def test_a_deadline_fires_once(split):
    _, white, black, clock = split
    await clock.advance(8)
    assert [len(await player.heard("ended")) for player in (white, black)] == [1, 1]


async def test_a_server_that_was_frozen_gives_a_whole_clock(new_host):
    running, frozen = await new_host(shared=True), await new_host(shared=True)
    match, white, black = await running.duel(clock=30)
    await white.guess(match, 1, MISS)
    await running.clock.advance(20)
    frozen.clock.jump(20)
    await (await frozen.again(black)).guess(match, 1, MISS)
    assert (await white.state(match))["prompt"]["seconds_left"] == 30
