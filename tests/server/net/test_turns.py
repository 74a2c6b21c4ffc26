"""Whose work waits behind whose. Work is held up on purpose, so that the order shows without any timing."""

import asyncio

import pytest

from logik_server.embedding import Limits
from logik_server.features.analysis.analyses import Analyses
from logik_server.features.bots import Bots
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn, until

GREEDY = {"X-Forwarded-For": "192.0.2.1"}


@pytest.fixture
async def host(new_host):
    return await new_host(trusted_proxies=["127.0.0.1"], limits=Limits())


class Gate:
    """Stands before a coroutine function, and notes the first argument of each call that arrives."""

    def __init__(self, owner, name):
        self.arrived = []
        self.open = asyncio.Event()
        self._work = getattr(owner, name)
        setattr(owner, name, self._call)

    async def _call(self, first, *rest, **named):
        self.arrived.append(first)
        await self.open.wait()
        return await self._work(first, *rest, **named)


async def finished(host, number):
    match, white, black = await host.duel()
    await turn(match, white, black, 1, (BLACK_CODE, [number % 8, number // 8, 0, 0, 0]))
    return match


async def test_an_address_has_one_list_under_way_and_nothing_urgent_waits_for_it(host):
    over = await finished(host, 0)
    match, white, black = await host.duel(clock=5)
    lists = Gate(host.node.store, "read_list")
    greedy = [await host.player(headers=GREEDY) for _ in range(5)]
    asked = [await each.send("unfinished") for each in greedy]
    other = await host.player()
    own = await other.send("history")
    await until(lambda: len(lists.arrived) == 2)

    await (await host.player(token=greedy[0].token, headers=GREEDY)).state(over)
    await white.guess(match, 1, MISS)
    await host.clock.advance(6)
    assert await black.result(match) == ("aborted", None, "timeout")
    assert len(lists.arrived) == 2

    lists.open.set()
    for peer, id in zip([*greedy, other], [*asked, own], strict=True):
        assert await peer.next("ok", id=id)


async def test_moves_on_matches_that_are_not_followed_are_loaded_one_at_a_time(host):
    greedy = [await host.player(headers=GREEDY) for _ in range(5)]
    match, white, _ = await host.duel()
    loads = Gate(host.node.rooms._loads, "ask")
    asked = [await each.send("resign", match=f"match{number}") for number, each in enumerate(greedy)]
    await white.guess(match, 1, MISS)
    assert len(loads.arrived) == 1
    loads.open.set()
    for peer, id in zip(greedy, asked, strict=True):
        assert await peer.next("error", id=id, code="no_such_match")


async def test_leaving_with_requests_outstanding_frees_no_place(new_host):
    host = await new_host(limits=Limits(connections_per_address=1))
    lists = Gate(host.node.store, "read_list")
    ada = await host.player()
    await ada.send("unfinished")
    await until(lambda: lists.arrived)
    await ada.socket.close()
    assert await (await host.connect()).refused("hello", protocol=1, guest=True) == "rate_limited"
    lists.open.set()


async def test_analyses_take_turns_by_address_and_those_of_the_departed_are_dropped(host):
    *wanted_by_greedy, wanted = [await finished(host, number) for number in range(7)]
    jobs = Gate(host.feature(Analyses).analyst.worker, "run")
    greedy = [await host.player(headers=GREEDY) for _ in range(2)]
    for number, match in enumerate(wanted_by_greedy):
        await greedy[number % 2].send("count", match=match, round=1, turn=1)
    await until(lambda: jobs.arrived)
    other = await host.guest()
    asked = await other.send("analyse", match=wanted)
    await until(lambda: len(jobs.arrived) == 2)

    for each in greedy:
        await each.socket.close()
    jobs.open.set()
    await other.next("ok", id=asked)
    assert [type(job).__name__ for job in jobs.arrived] == ["CountCodes", "AnalyseRow", "AnalyseRow", "Forecast"]


@pytest.mark.parametrize("deserted", [False, True])
async def test_many_bot_matches_put_one_move_ahead_of_another_persons(host, deserted):
    jobs = Gate(host.feature(Bots).worker, "run")
    greedy = await host.player(headers=GREEDY)
    for _ in range(6):
        await greedy.set_code(await greedy.create(bot="medium", settings={"variant": "mastermind"}), [0, 1, 2, 3])
    if deserted:
        await greedy.socket.close()
    other = await host.player()
    match = await other.create(bot="easy")
    await other.set_code(match, WHITE_CODE)
    await until(lambda: len(jobs.arrived) == 2)
    assert [job.level for job in jobs.arrived] == ["medium", "easy"]

    jobs.open.set()
    await other.next("guessed", match=match)
    await until(lambda: len(jobs.arrived) == 7)
