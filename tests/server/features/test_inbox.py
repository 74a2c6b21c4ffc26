from tests.support.host import BLACK_CODE, MISS, turn
from tests.support.services import both_databases

pytestmark = both_databases


async def inbox(peer):
    found = await peer.ok("inbox")
    return {kind: [each["match"] for each in found[kind]] for kind in ("rematches", "due") if found[kind]}


async def told(peer):
    """Whether the inbox was said to have changed since this was last asked."""
    heard = await peer.heard("inbox_changed")
    peer.log.clear()
    return bool(heard)


async def test_a_correspondence_move_is_told_to_every_connection_when_it_falls_due(host):
    match, white, black = await host.duel(clock=86400)
    phone = await host.again(white)
    assert (await phone.ok("inbox"))["due"][0]["prompt"]["seconds_left"] == 86400
    await white.guess(match, 1, MISS)
    assert await told(phone) and await told(white) and await inbox(phone) == {}
    await black.guess(match, 1, MISS)
    assert await told(phone) and await told(white) and await inbox(phone) == {"due": [match]}
    await black.guess(match, 2, MISS)
    assert not await told(phone)
    await black.ok("resign", match=match)
    assert await told(phone) and await inbox(phone) == {}


async def test_a_quick_match_tells_only_the_connections_that_do_not_follow_it(host):
    match, white, black = await host.duel()
    phone = await host.again(white)
    await turn(match, white, black, 1)
    await turn(match, white, black, 2, (BLACK_CODE, MISS))
    assert await told(phone) and not await told(white) and not await white.heard("started")


async def test_a_players_other_connections_hear_that_a_match_with_a_person_has_started(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    phone = await host.again(ada)
    await ada.create(bot="easy")
    await ada.create(settings={"mode": "solo"})
    for player in ada, bo:
        await player.ok("queue")
    match = (await ada.next("paired"))["match"]
    assert [each["match"] for each in await phone.heard("started")] == [match] and not await ada.heard("started")


async def test_an_offer_of_a_rematch_waits_until_it_is_declined_or_taken(host):
    match, white, black = await host.duel()
    await white.ok("resign", match=match)
    await black.ok("unwatch", match=match)
    await white.ok("rematch", match=match)
    assert await told(black) and await inbox(black) == {"rematches": [match]} and await inbox(white) == {}
    for _ in range(2):
        await black.ok("decline", match=match)
    assert await inbox(black) == {} and (await white.state(match))["rematch"]["offers"] == []

    await white.ok("rematch", match=match)
    await white.ok("unwatch", match=match)
    new = (await black.ok("rematch", match=match))["match"]
    assert (await white.next("started"))["match"] == new and await inbox(black) == {"due": [new]}
    assert await (await host.guest()).refused("inbox") == "not_a_player"
