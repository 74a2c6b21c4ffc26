import asyncio

import pytest
from msgspec.structs import replace

from logik_server.embedding import Limits
from tests.support.host import MISS, turn


async def test_the_late_player_loses_on_time_and_not_before(host):
    match, white, black = await host.duel(clock=10)
    await host.clock.advance(6)
    await turn(match, white, black, 1)
    await black.guess(match, 2, MISS)
    await host.clock.advance(9.5)
    assert (await white.state(match))["prompt"] == {"round": 1, "turn": 2, "seats": [0], "seconds_left": 0.5}
    await host.clock.advance(0.7)
    assert await white.result(match) == ("won", 1, "timeout")
    assert await white.refused("guess", match=match, round=1, turn=2, guess=MISS) == "match_over"


async def test_both_running_out_together_is_a_draw(host):
    match, white, black = await host.duel(clock=5)
    await turn(match, white, black, 1)
    await host.clock.advance(6)
    assert await white.result(match) == ("draw", None, "timeout")


async def test_running_out_before_the_first_reveal_aborts(host):
    match, white, _ = await host.duel(clock=5)
    await white.guess(match, 1, MISS)
    await host.clock.advance(6)
    assert await white.result(match) == ("aborted", None, "timeout")


async def test_no_clock_runs_until_the_seats_are_full_or_in_an_untimed_match(host):
    ada = await host.player()
    invitation = await ada.create(settings={"clock": 2})
    untimed, *_ = await host.duel(clock=None)
    await host.clock.advance(10)
    assert (await ada.state(invitation))["result"] is None
    assert (await ada.state(untimed))["prompt"]["seconds_left"] is None


async def test_a_deadline_fires_with_nobody_connected(host):
    match, white, black = await host.duel(clock=5)
    await turn(match, white, black, 1)
    await white.guess(match, 2, MISS)
    await host.restart()
    await host.clock.advance(6)
    assert len(host.node.rooms) == 0
    white = await host.again(white)
    assert white.welcome["matches"] == [] and (await white.state(match))["result"]["winner"] == 0


@pytest.mark.parametrize("head_start", range(0, 40, 8))
async def test_a_guess_at_the_deadline_has_one_outcome_for_every_viewer(host, head_start):
    match, white, black = await host.duel(clock=3)
    await turn(match, white, black, 1)
    await black.guess(match, 2, MISS)
    await host.clock.advance(2.9)

    async def deadline():
        for _ in range(head_start):
            await asyncio.sleep(0)
        await host.clock.advance(0.3)

    reply, _ = await asyncio.gather(white.ask("guess", match=match, round=1, turn=2, guess=MISS), deadline())
    told = [[event["type"] for event in await viewer.heard("revealed", "ended")] for viewer in (white, black)]
    assert told[0] == told[1] == ["revealed", "revealed" if reply["type"] == "ok" else "ended"]


@pytest.mark.parametrize("outage", ["restart", "suspension"])
async def test_downtime_is_given_back(host, outage):
    match, white, black = await host.duel(clock=60)
    await turn(match, white, black, 1)
    await host.clock.advance(10)
    if outage == "restart":
        await host.restart(after=3600)
    else:
        host.clock.jump(3600)
    await host.clock.advance(1)
    white, black = await host.again(white), await host.again(black)
    assert 49 <= (await white.state(match))["prompt"]["seconds_left"] <= 50
    await turn(match, white, black, 2)


async def test_after_an_outage_there_are_thirty_seconds_to_come_back(host):
    match, white, black = await host.duel(clock=35)
    await turn(match, white, black, 1)
    await host.clock.advance(34)
    await host.restart(after=1)
    await host.clock.advance(29)
    white = await host.again(white)
    assert (await white.state(match))["prompt"]["seconds_left"] == 1
    await host.clock.advance(1.2)
    assert await white.result(match) == ("draw", None, "timeout")


async def test_an_abort_names_who_failed_to_move_also_in_the_history(host):
    match, white, black = await host.duel(clock=5)
    await white.guess(match, 1, MISS)
    await host.clock.advance(6)
    assert (await white.next("ended"))["forfeited"] == (await white.state(match))["result"]["forfeited"] == [1]
    history = await white.ok("history", player=black.welcome["player"]["tag"])
    assert (history["matches"][0]["result"]["forfeited"], history["player"]["name"]) == ([1], "Bo")


async def test_stale_invitations_and_abandoned_untimed_matches_expire(new_host):
    host = await new_host(limits=replace(Limits(), invitation_seconds=40, abandon_seconds=45))
    ada = await host.player()
    invitation = await ada.create()
    match, white, black = await host.duel(clock=None)
    await turn(match, white, black, 1)
    await black.guess(match, 2, MISS)
    await host.clock.advance(39)
    assert len((await ada.ok("lobby"))["matches"]) == 2
    await host.clock.advance(7)
    assert await ada.result(invitation) == ("aborted", None, "abandoned")
    assert await black.result(match) == ("won", 1, "abandoned")
    assert (await ada.ok("lobby"))["matches"] == (await ada.ok("history"))["matches"] == []
