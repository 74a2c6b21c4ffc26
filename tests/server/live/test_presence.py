from tests.support.services import both_databases

pytestmark = both_databases


async def test_everyone_sees_a_player_drop_and_return_and_the_audience_grow(host):
    match, white, black = await host.duel()
    guest = await host.guest()
    state = await guest.state(match)
    assert (state["online"], state["spectators"]) == ([0, 1], 1)
    await white.next("presence", online=[0, 1], spectators=1)
    black.drop()
    for viewer in white, guest:
        await viewer.next("presence", online=[0], spectators=1)
    await (await host.again(black)).state(match)
    for viewer in white, guest:
        assert await viewer.next("presence", online=[0, 1], spectators=1)


async def test_a_player_with_another_connection_has_not_dropped(host):
    match, white, black = await host.duel()
    await (await host.again(black)).state(match)
    before = await white.heard("presence")
    await black.ok("unwatch", match=match)
    assert await white.heard("presence") == before


async def test_a_crowd_arriving_costs_few_notices(host):
    match, white, _ = await host.duel()
    for _ in range(60):
        await (await host.guest()).ok("watch", match=match)
    await host.clock.advance(1)
    notices = await white.heard("presence")
    assert len(notices) < 22 and notices[-1]["spectators"] == 60


async def test_a_player_who_flickers_or_keeps_renaming_costs_an_audience_few_messages(host):
    match, white, black = await host.duel()
    guests = [await host.guest() for _ in range(30)]
    for guest in guests:
        await guest.ok("watch", match=match)
    await host.clock.advance(1)
    before = len(await guests[0].heard("presence", "state"))
    for number in range(20):
        await white.ok("unwatch", match=match)
        await white.ok("watch", match=match)
        await black.ok("rename", name=f"Bo {number}")
    await white.ok("unwatch", match=match)
    await host.clock.advance(1)
    assert len(await guests[0].heard("presence", "state")) - before <= 7
    assert (await guests[0].heard("presence"))[-1]["online"] == [1]
    assert (await guests[0].heard("state"))[-1]["players"][1]["name"] == "Bo 19"
