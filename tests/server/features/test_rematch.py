import asyncio

from tests.support.host import BLACK_CODE, MISS, turn
from tests.support.services import both_databases

pytestmark = both_databases


async def finished(host, **options):
    match, white, black = await host.duel(**options)
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    return match, white, black


async def test_a_rematch_swaps_seats_keeps_settings_and_is_announced(host):
    match, white, black = await finished(host, private=True, rows=7, clock=30)
    guest = await host.guest()
    await guest.state(match)
    assert (await white.ok("rematch", match=match))["match"] is None
    await guest.next("rematch", offers=[0], next=None)
    new = (await black.ok("rematch", match=match))["match"]
    assert (await guest.next("rematch"))["next"] == (await white.ok("rematch", match=match))["match"] == new
    old, state = await white.state(match), await white.state(new)
    assert (state["seat"], state["private"], state["settings"]) == (1, True, old["settings"])
    assert state["prompt"]["turn"] == 0 and old["rematch"]["next"] == new


async def test_offers_in_the_same_instant_make_one_match(host):
    match, white, black = await finished(host)
    await asyncio.gather(*(player.ok("rematch", match=match) for player in (white, black, white, black)))
    assert len((await host.again(white)).welcome["matches"]) == 1


async def test_an_offer_outlives_a_restart_unless_it_is_withdrawn(host):
    match, white, black = await finished(host, clock=86400)
    await white.ok("rematch", match=match)
    await white.ok("rematch", match=match, withdraw=True)
    assert (await black.ok("rematch", match=match))["match"] is None
    await host.restart()
    assert (await (await host.again(white)).ok("rematch", match=match))["match"]


async def test_a_bot_always_agrees_and_plays_from_the_other_seat(host):
    ada = await host.player()
    match = await ada.create(bot="easy")
    assert await ada.refused("rematch", match=match) == "match_running"
    await ada.ok("resign", match=match)
    assert await (await host.player()).refused("rematch", match=match) == "not_a_player"
    new = (await ada.ok("rematch", match=match))["match"]
    await ada.state(new)
    await ada.set_code(new, BLACK_CODE)
    assert await ada.next("guessed", match=new, seat=0)


async def test_a_short_clock_never_starts_on_an_offer_whose_maker_has_gone(host):
    match, white, black = await finished(host)
    await white.ok("rematch", match=match)
    white.drop()
    await black.next("presence", online=[1])
    assert (await black.ok("rematch", match=match))["match"] is None
    assert (await black.state(match))["rematch"] == {"offers": [1], "next": None}
    assert (await (await host.again(white)).ok("rematch", match=match))["match"]
