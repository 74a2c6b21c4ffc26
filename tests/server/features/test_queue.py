import asyncio

import pytest

from tests.support.host import until
from tests.support.services import both_databases

pytestmark = both_databases


async def test_the_queue_pairs_settings_that_are_equal_once_defaults_are_filled_in(host):
    ada, bo, cy = await host.player("Ada"), await host.player("Bo"), await host.player("Cy", text=True)
    await ada.ok("queue")
    await bo.ok("queue", settings={"clock": 60})
    await cy.ok("queue", settings={"variant": "logik", "mode": "duel", "rows": 10, "clock": 180})
    first, second = await ada.next("state"), await cy.next("state")
    assert first["match"] == second["match"] and {first["seat"], second["seat"]} == {0, 1}
    assert first["prompt"] == {"round": 1, "turn": 0, "seats": [0, 1], "seconds_left": 180}
    assert await bo.heard("state") == []


async def test_a_crowd_is_paired_off_and_seated_at_random(host):
    players = [await host.player() for _ in range(80)]
    await asyncio.gather(*(player.ok("queue") for player in players))
    states = [await player.next("state") for player in players]
    assert len({(state["match"], state["seat"]) for state in states}) == 80
    assert len({state["match"] for state in states}) == 40
    assert {int(state["players"][0]["id"]) < int(state["players"][1]["id"]) for state in states} == {True, False}


async def test_a_player_is_never_paired_with_themselves(host):
    ada = await host.player()
    other_device = await host.again(ada)
    await ada.ok("queue")
    assert not (await ada.ok("queue"))["replaced"]
    assert (await other_device.ok("queue"))["replaced"]
    await ada.next("unqueued")
    ada.drop()

    bo, cy = await host.player("Bo"), await host.player("Cy")
    await bo.ok("queue")
    await cy.ok("queue")
    assert (await other_device.next("state"))["match"] == (await bo.next("state"))["match"]
    assert await cy.heard("state") == []


@pytest.mark.parametrize("restart", [False, True])
async def test_a_dead_client_leaves_no_ghost_in_the_queue(host, restart):
    ghost = await host.player("Ghost")
    await ghost.ok("queue")
    await (host.restart() if restart else ghost.socket.close())
    ada, bo = await host.player("Ada"), await host.player("Bo")
    await ada.ok("queue")
    await bo.ok("queue")
    assert {player["name"] for player in (await ada.next("state"))["players"]} == {"Ada", "Bo"}


async def test_programs_queue_only_with_programs(host):
    first, person, second = await host.player(bot=True), await host.player(), await host.player(bot=True)
    for player in first, person, second:
        await player.ok("queue")
    assert [player["bot"] for player in (await first.next("state"))["players"]] == [True, True]
    assert await person.heard("state") == []


async def test_a_queue_request_repeated_with_its_key_finds_the_match_that_it_made(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    await ada.ok("queue", key="k")
    await bo.ok("queue", key="k")
    match = (await bo.next("state"))["match"]
    ada = await host.again(ada)
    await ada.ok("queue", key="k")
    assert (await ada.next("paired"))["match"] == (await ada.next("state"))["match"] == match


async def test_a_connection_that_ends_leaves_nothing_behind(host):
    ada = await host.player()
    await ada.send("create")
    await ada.send("queue")
    await ada.send("create")
    await ada.next("state")
    ada.drop()
    await until(lambda: len(host.node.rooms) == 0)


async def test_leaving_the_queue(host):
    ada, bo = await host.player(), await host.player("Bo")
    await ada.ok("unqueue")
    await ada.ok("queue")
    await bo.ok("lobby", follow=True)
    await ada.ok("unqueue")
    await bo.next("lobby_changed")
    await bo.ok("queue")
    assert [each["player"]["name"] for each in (await bo.ok("lobby"))["queue"]] == ["Bo"]


async def test_eight_who_queue_again_at_once_each_meet_somebody_new(host):
    players = [await host.player(f"P{number}") for number in range(8)]
    for first, second in zip(players[::2], players[1::2], strict=True):
        await host.queued(first, second)
    for player in players:
        await player.ok("queue")
    matches = [(await player.next("paired"))["match"] for player in players]
    assert [matches.index(match) for match in matches] == [0, 1, 0, 1, 4, 5, 4, 5]


async def test_last_opponents_meet_again_after_a_few_seconds_if_nobody_else_comes(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    await host.queued(ada, bo)
    for player in ada, bo:
        await player.ok("queue")
    await host.clock.advance(2)
    assert len(await ada.heard("paired")) == 1
    await host.clock.advance(2)
    assert (await ada.next("paired"))["match"] == (await bo.next("paired"))["match"]


async def test_programs_meet_again_at_once(host):
    pair = [await host.player(bot=True) for _ in range(2)]
    assert await host.queued(*pair) != await host.queued(*pair)


async def test_time_banks_have_a_pool_of_their_own(host):
    ada, bo, cy = [await host.player() for _ in range(3)]
    await ada.ok("queue", settings={"bank": 180})
    await bo.ok("queue", settings={"clock": None})
    await cy.ok("queue", settings={"bank": 180, "increment": 0, "clock": None})
    assert (await cy.next("state"))["prompt"]["banks"] == [180, 180] and await bo.heard("state") == []
