"""Whose work waits behind whose. Work is held up on purpose, so that the order shows without any timing."""

import pytest

from logik_server.embedding import Limits
from logik_server.features.analysis.analyses import Analyses
from logik_server.features.bots import Bots
from tests.support.holding import Gate, hold_back, work_for
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn, until

GREEDY = {"X-Forwarded-For": "192.0.2.1"}


@pytest.fixture
async def host(new_host):
    return await new_host(trusted_proxies=["127.0.0.1"], limits=Limits())


async def finished(host, number):
    match, white, black = await host.duel()
    await turn(match, white, black, 1, (BLACK_CODE, [number % 8, number // 8, 0, 0, 0]))
    return match


async def test_an_address_has_few_lists_under_way_and_nothing_urgent_waits_for_them(host):
    over = await finished(host, 0)
    match, white, black = await host.duel(clock=5)
    lists = Gate(host.node.store, "read_list")
    greedy = [await host.player(headers=GREEDY) for _ in range(20)]
    asked = [await each.send("unfinished") for each in greedy]
    await greedy[-1].next("held_back")
    under_way = len(lists.arrived)
    assert under_way <= 5
    other = await host.player()
    own = await other.send("history")
    await until(lambda: len(lists.arrived) > under_way)

    await (await host.player(token=greedy[0].token, headers=GREEDY)).state(over)
    await white.guess(match, 1, MISS)
    await host.clock.advance(6)
    assert await black.result(match) == ("aborted", None, "timeout")

    lists.open.set()
    for peer, id in zip([*greedy, other], [*asked, own], strict=True):
        assert await peer.next("ok", id=id)


@pytest.mark.parametrize("kind", ["hello", "create", "join"])
async def test_the_requests_of_a_room_share_their_commits(host, kind):
    if kind == "hello":
        asking = [(await host.connect(), {"protocol": 1, "name": "Ada"}) for _ in range(10)]
    else:
        maker = await host.player()
        asking = [(await host.player(), {"match": await maker.create()} if kind == "join" else {}) for _ in range(10)]
    writes = Gate(host.node.store, "write")
    asked = [(peer, await peer.send(kind, **fields)) for peer, fields in asking]
    await until(lambda: len(writes.arrived) >= 10)
    writes.open.set()
    for peer, id in asked:
        assert await peer.next("ok", id=id)


@pytest.mark.parametrize("followed", [True, False])
async def test_a_request_that_is_held_back_gives_way_to_a_move(host, followed):
    match, white, black = await host.duel()
    if not followed:
        await white.ok("unwatch", match=match)
    lists = await hold_back(host)
    waiting = await white.send("history")
    await white.guess(match, 1, MISS)
    assert (await white.next("error", id=waiting))["code"] == "rate_limited"
    assert await black.next("guessed", match=match)
    lists.open.set()


async def test_moves_are_never_refused_for_their_number(new_host):
    host = await new_host(limits=Limits(requests_per_second=1))
    ada = await host.player()
    match = await ada.create(settings={"mode": "solo", "variant": "master-hard"})
    for number in range(1, 21):
        await ada.guess(match, number, [0] * 6)
    assert await ada.result(match) == ("lost", None, "out_of_rows")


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
    assert [job.level for job in jobs.arrived] == ["7", "3"]

    jobs.open.set()
    await other.next("guessed", match=match)
    await until(lambda: len(jobs.arrived) == 7)


async def test_one_dear_list_holds_back_the_next_of_its_address_alone(host):
    async def dear(tx):
        work_for(1.6)

    read_list = host.node.store.read_list

    async def read_dear_list(*arguments):
        host.node.store.read_list = read_list
        await read_list(dear)
        return await read_list(*arguments)

    greedy, other = await host.player(headers=GREEDY), await host.player()
    host.node.store.read_list = read_dear_list
    await greedy.ok("leaderboard")
    asked = await greedy.send("leaderboard")
    await other.ok("leaderboard")
    await greedy.next("ok", id=asked)
    assert await greedy.heard("held_back") and not await other.heard("held_back")
