"""Each way in which a match is cut short has a cause of its own, in the event, the state and the history."""

import pytest

from logik_server.admin import Admin
from logik_server.embedding import Limits
from tests.support.club import Club, games
from tests.support.host import turn, until


@pytest.fixture
async def host(new_host):
    return await new_host(limits=Limits(invitation_seconds=100, abandon_seconds=100).without_rates())


async def why(peer, match):
    ended = await peer.next("ended", match=match)
    assert (await peer.state(match))["result"]["cause"] == ended["cause"]
    return ended["reason"], ended["cause"]


async def test_a_challenge_is_withdrawn_declined_or_expires(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    matches = withdrawn, declined, _expired = [await ada.create(opponent=bo.tag) for _ in range(3)]
    await ada.ok("resign", match=withdrawn)
    await bo.ok("decline", match=declined)
    await host.clock.advance(102)
    found = [await why(ada, match) for match in matches]
    assert found == [("resigned", "withdrawn"), ("resigned", "declined"), ("abandoned", "expired")]


@pytest.mark.parametrize(("clock", "cause"), [(100, "timeout"), (None, "abandoned")])
async def test_a_move_never_comes(host, clock, cause):
    match, white, _ = await host.duel(clock=clock)
    await host.clock.advance(102)
    assert await why(white, match) == (cause, cause)


async def test_a_match_is_claimed(host):
    match, white, black = await host.duel()
    black.drop()
    await until(lambda: len(host.node.rooms.in_memory(match).players) == 1)
    await host.clock.advance(62)
    await white.ok("claim", match=match)
    assert await why(white, match) == ("abandoned", "claimed")
    assert (await white.ok("history"))["matches"][0]["result"]["cause"] == "claimed"


async def test_the_host_bans_a_player(host, db):
    match, white, black = await host.duel()
    await turn(match, white, black, 1)
    await Admin(db).ban(black.tag)
    await host.clock.advance(1)
    assert await why(white, match) == ("resigned", "banned")


async def test_the_organiser_calls_a_match_off(host):
    club = await Club(host).open(2)
    match = games(await club.start())[0]["match"]
    await club.organiser.state(match)
    await club.organise("end_tournament")
    assert await why(club.organiser, match) == ("abandoned", "called_off")
