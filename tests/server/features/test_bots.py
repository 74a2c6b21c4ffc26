import asyncio
import sys

import pytest

from logik_protocol import Settings, random_code
from logik_server.features.bots import Bots
from tests.support.host import MISS, WHITE_CODE, until
from tests.support.peer import board


@pytest.mark.parametrize("mode", ["duel", "alternating"])
async def test_every_level_plays_a_match_to_its_end(host, mode):
    client = await host.client("Ada", bot=True)
    for level in "easy", "medium", "hard":
        match = await client.create(Settings(variant="codebreaker-intermediate", mode=mode), bot=level)
        async for prompt in match.prompts():
            await match.play(prompt, (0,) * 4 if prompt.turn else random_code(match.state.rules))
        assert match.state.players[1].bot and match.state.settings.clock is None
        assert match.faults == [] and match.state.result.winner in (1, None)


async def test_in_alternating_a_bot_gives_a_person_time_to_see_each_row(host):
    ada = await host.player()
    match = await ada.create(bot="easy", settings={"mode": "alternating"})
    await ada.set_code(match, WHITE_CODE)
    await host.clock.advance(1.4)
    assert await ada.heard("revealed") == []
    await host.clock.advance(0.2)
    assert len(await ada.heard("revealed")) == 1


async def test_a_bot_opens_differently_and_draws_another_code_in_each_match(host):
    ada, openings, codes = await host.player(), set(), set()
    for _ in range(6):
        match = await ada.create(bot="hard")
        await ada.set_code(match, WHITE_CODE)
        await ada.next("prompt", match=match, turn=1)
        await ada.guess(match, 1, MISS)
        openings.add(tuple((await ada.next("revealed", match=match))["rows"][1]["guess"]))
        await ada.ask("resign", match=match)
        codes.add(tuple(board(await ada.state(match), 0)["code"]))
    assert len(openings) > 3 and len(codes) > 3 and {len(set(each)) for each in openings} == {4}


async def stalled_bot(host, **settings):
    """A match in which the player has guessed, and the bot's worker never answers."""
    host.feature(Bots).worker.run = lambda *_: asyncio.Future()
    ada = await host.player()
    match = await ada.create(bot="medium", settings=settings)
    await ada.set_code(match, WHITE_CODE)
    await ada.next("prompt", turn=1)
    await ada.guess(match, 1, MISS)
    return match, ada


async def test_a_bot_carries_on_after_a_restart(host):
    match, ada = await stalled_bot(host)
    await host.restart()
    ada = await host.again(ada)
    await ada.state(match)
    await host.clock.advance(2)
    assert await ada.next("revealed", turn=1)


async def test_a_bot_never_loses_on_time(host):
    match, ada = await stalled_bot(host, clock=2)
    await host.clock.advance(6)
    assert (await ada.state(match))["prompt"]["seats"] == [1]


async def test_a_worker_that_dies_is_replaced(host):
    ada = await host.player()
    match = await ada.create(bot="easy", settings={"variant": "master-hard"})
    await ada.set_code(match, [0, 1, 2, 3, 4, 5])
    await ada.next("guessed", seat=1)
    host.feature(Bots).worker._process.kill()
    await ada.guess(match, 1, [0] * 6)
    assert await ada.next("guessed", seat=1, turn=2)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_a_worker_holds_no_socket_or_lock_and_ends_with_a_killed_server(new_process):
    server = await new_process()
    ada = await server.player()
    match = await ada.create(bot="easy")
    await ada.set_code(match, WHITE_CODE)
    await ada.next("guessed", seat=1)
    (worker,) = server.program.children()
    assert not [fd for fd in (worker / "fd").iterdir() if int(fd.name) > 2]
    await server.kill()
    await until(lambda: not worker.exists() or ") Z" in (worker / "stat").read_text())
