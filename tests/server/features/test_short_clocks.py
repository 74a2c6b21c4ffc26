"""No challenge, rematch or pairing puts a person under two short clocks."""

import pytest

from tests.support.club import Club
from tests.support.services import both_databases

pytestmark = both_databases


async def keep_busy(host, peer, **settings):
    match = await (await host.player("Other")).create(settings=settings)
    await peer.ok("join", match=match)
    return match


@pytest.fixture
async def pair(host):
    return await host.player("Ada"), await host.player("Bo")


@pytest.mark.parametrize(("who", "code"), [(0, "challenger_away"), (1, "match_running")], ids=["maker", "accepter"])
async def test_a_challenge_waits_until_both_are_free(host, pair, who, code):
    ada, bo = pair
    challenge = await ada.create(opponent=bo.tag)
    other = await keep_busy(host, pair[who], bank=300)
    assert await bo.refused("join", match=challenge) == code
    await pair[who].ok("resign", match=other)
    await bo.ok("join", match=challenge)


@pytest.mark.parametrize(("running", "offered"), [(180, 86400), (86400, 180), (None, 180)])
async def test_a_long_clock_goes_with_any_other(host, pair, running, offered):
    ada, bo = pair
    await keep_busy(host, ada, clock=running)
    await bo.ok("join", match=await ada.create(opponent=bo.tag, settings={"clock": offered}))


async def test_a_program_can_mind_several_clocks(host):
    program, bo = await host.player("Prog", bot=True), await host.player("Bo")
    await keep_busy(host, program)
    await program.ok("join", match=await bo.create(opponent=program.tag))


async def test_the_offer_of_a_rematch_by_a_busy_player_becomes_an_offer_to_them(host, pair):
    ada, bo = pair
    match = await host.rated(ada, bo, winner=ada)
    await ada.ok("rematch", match=match)
    other = await keep_busy(host, ada)
    assert (await bo.ok("rematch", match=match))["match"] is None
    assert await ada.refused("rematch", match=match) == "match_running"
    await ada.ok("resign", match=other)
    assert (await ada.ok("rematch", match=match))["match"]


async def test_a_queue_entry_is_passed_over_while_its_player_is_busy_and_paired_afterwards(host, pair):
    ada, bo = pair
    await ada.ok("queue")
    other = await keep_busy(host, ada)
    assert (await bo.ok("browse"))["queue"]["entries"] == []
    await bo.ok("queue")
    await host.clock.advance(10)
    assert await bo.heard("paired") == []
    await ada.ok("resign", match=other)
    await host.clock.advance(4)
    assert (await ada.next("paired"))["match"] == (await bo.next("paired"))["match"]


async def test_a_busy_player_who_queues_is_told_so_and_holds_nobody_up(host, pair):
    ada, bo = pair
    await keep_busy(host, ada)
    await bo.ok("queue")
    assert (await ada.ok("queue"))["busy"]
    await (await host.player("Cy")).ok("queue")
    assert await bo.next("paired") and await ada.heard("paired") == []


async def test_a_tournaments_round_starts_whatever_else_its_players_are_in(host):
    club = await Club(host).open(2)
    await keep_busy(host, club.players["P0"])
    assert (await club.start())["round"] == 1
