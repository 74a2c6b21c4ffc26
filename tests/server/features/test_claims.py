import pytest

from tests.support.host import MISS, WHITE_CODE, turn, until


async def deserted(host, **settings):
    """Black has gone after one turn, and the server has seen it."""
    match, white, black = await host.duel(**settings)
    await turn(match, white, black, 1)
    await leave(host, match, black)
    await host.clock.advance(1)
    return match, white, black


async def leave(host, match, peer):
    await peer.socket.close()
    await until(lambda: len(host.node.rooms.in_memory(match).players) == 1)


@pytest.mark.parametrize("settings", [{"clock": 3599}, {"bank": 600}], ids=["clock", "bank"])
async def test_the_win_can_be_claimed_after_a_minute_and_not_before(host, settings):
    match, white, _ = await deserted(host, **settings)
    assert (await white.next("claimable"))["claim_in"] == 60
    await host.clock.advance(58)
    early = await white.ask("claim", match=match)
    assert early["code"] == "too_early" and 0 < early["retry_after"] == (await white.state(match))["claim_in"] <= 2
    assert await (await host.player()).refused("claim", match=match) == "not_a_player"
    await host.clock.advance(2)
    for _ in range(2):
        await white.ok("claim", match=match)
    ended = await white.next("ended")
    assert (ended["outcome"], ended["winner"], ended["reason"], ended["forfeited"]) == ("won", 0, "abandoned", [1])


async def test_any_connection_or_move_of_the_other_player_starts_the_minute_again(host):
    match, white, black = await deserted(host, clock=900)
    await host.clock.advance(70)
    in_the_lobby = await host.again(black)
    assert await white.refused("claim", match=match) == "too_early"
    assert [each["claim_in"] for each in await white.heard("claimable")] == [60, None]
    assert await in_the_lobby.refused("claim", match=match) == "too_early"

    await in_the_lobby.socket.close()
    await host.clock.advance(50)
    script = await host.again(black)
    await script.guess(match, 2, MISS)
    await script.socket.close()
    await white.guess(match, 2, MISS)
    await host.clock.advance(50)
    assert await white.refused("claim", match=match) == "too_early"


async def test_a_player_who_has_locked_in_their_guess_may_be_gone_for_as_long_as_the_other_thinks(host):
    match, white, black = await host.duel(clock=180)
    await black.guess(match, 1, WHITE_CODE)
    await leave(host, match, black)
    await host.clock.advance(63)
    assert await white.refused("claim", match=match) == "too_early" and await white.heard("claimable") == []
    await white.guess(match, 1, MISS)
    assert await white.result(match) == ("won", 1, "cracked")


async def test_the_minute_begins_when_the_absent_players_move_falls_due(host):
    match, white, black = await host.duel(clock=180)
    await black.guess(match, 1, MISS)
    await leave(host, match, black)
    await host.clock.advance(100)
    await white.guess(match, 1, MISS)
    await host.clock.advance(59)
    assert await white.refused("claim", match=match) == "too_early"
    await host.clock.advance(3)
    await white.ok("claim", match=match)


async def test_a_maker_owes_nothing_while_the_other_breaks_their_code(host):
    match, white, black = await host.duel([WHITE_CODE], mode="alternating")
    await leave(host, match, white)
    await host.clock.advance(100)
    assert await black.refused("claim", match=match) == "too_early"


@pytest.mark.parametrize("outage", ["restart", "suspended"])
async def test_the_servers_own_downtime_is_never_part_of_the_minute(host, outage):
    match, white, _ = await deserted(host, clock=900)
    await host.clock.advance(50)
    if outage == "restart":
        await host.restart(after=600)
        white = await host.again(white)
        await white.state(match)
    else:
        host.clock.jump(600)
    await host.clock.advance(55)
    assert await white.refused("claim", match=match) == "too_early"
    await host.clock.advance(7)
    await white.ok("claim", match=match)


@pytest.mark.parametrize("settings", [{"clock": 3600}, {"clock": None}, {"bank": 60, "increment": 86400}])
async def test_nobody_has_to_stay_connected_in_a_slow_match(host, settings):
    match, white, _ = await deserted(host, **settings)
    await host.clock.advance(70)
    assert await white.refused("claim", match=match) == "no_claim" and await white.heard("claimable") == []
