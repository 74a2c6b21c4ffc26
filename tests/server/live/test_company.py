"""Presence, chat and rematches."""

import asyncio

from logik_server.embedding import Limits
from tests.support.host import BLACK_CODE, MISS, turn
from tests.support.services import both_databases

pytestmark = both_databases


async def finished(host, **options):
    match, white, black = await host.duel(**options)
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    return match, white, black


async def said(viewer):
    return [message["text"] for message in await viewer.heard("chat")]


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


async def test_a_spectator_who_takes_the_seat_stops_hearing_spectators(host):
    match, bo, cy = await (await host.player()).create(), await host.player("Bo"), await host.player("Cy")
    await bo.state(match)
    await (await host.again(bo)).ok("join", match=match)
    await cy.ok("chat", match=match, text="psst")
    assert (await bo.next("state", seat=1))["spectators"] == 0 and await said(bo) == []


async def test_spectators_chat_reaches_the_players_only_after_the_match(host):
    match, white, black = await host.duel()
    cy = await host.player("Cy")
    await cy.state(match)
    await white.ok("chat", match=match, text="hi")
    await cy.ok("chat", match=match, text="try 76553")
    assert (await said(black), await said(cy)) == (["hi"], ["hi", "try 76553"])
    await black.state(match)
    assert "76553" not in str(black.log)
    assert len((await (await host.guest()).state(match))["chat"]) == 2

    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    await cy.ok("chat", match=match, text="gg")
    assert await said(black) == ["hi", "gg"]


async def test_chat_is_one_bounded_line_of_text(host):
    match, white, black = await host.duel()
    await white.ok("chat", match=match, text=" a\r\nb\x1b[2J\u202e <b>[/x] ")
    assert await said(black) == ["a b\ufffd[2J\ufffd <b>[/x]"]
    for text in " ", "x" * 201:
        assert await white.refused("chat", match=match, text=text) == "bad_chat"
    assert await (await host.guest()).refused("chat", match=match, text="hi") == "not_a_player"
    for number in range(40):
        await white.ok("chat", match=match, text=str(number))
    assert [line["text"] for line in (await black.state(match))["chat"]] == [str(n) for n in range(10, 40)]


async def test_chat_is_rate_limited_for_a_player_on_all_their_connections(new_host):
    host = await new_host(limits=Limits())
    match, white, black = await host.duel()
    for _ in range(5):
        await white.ok("chat", match=match, text="spam")
    assert await (await host.again(white)).refused("chat", match=match, text="spam") == "rate_limited"
    await black.ok("chat", match=match, text="quiet")


async def test_a_player_can_mute_and_a_host_can_turn_chat_off(host):
    match, white, black = await host.duel()
    await black.ok("mute")
    await white.ok("chat", match=match, text="one")
    assert (await black.state(match))["chat"] == []
    await black.ok("mute", muted=False)
    await white.ok("chat", match=match, text="two")
    assert await said(black) == ["two"]

    await host.restart(chat=False)
    white = await host.again(white)
    assert "chat" not in white.welcome["server"]["features"]
    assert await white.refused("chat", match=match, text="three") == "chat_off"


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
    match, white, black = await finished(host)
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
