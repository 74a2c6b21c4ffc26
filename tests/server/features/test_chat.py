from logik_server.admin import Admin
from logik_server.embedding import Limits
from tests.support.host import BLACK_CODE, MISS, turn
from tests.support.services import both_databases

pytestmark = both_databases


async def said(viewer):
    return [message["text"] for message in await viewer.heard("chat")]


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


async def test_the_players_chat_waits_for_a_correspondence_opponent_and_outlives_a_restart(host):
    match, white, black = await host.duel(clock=86400)
    cy = await host.player("Cy")
    black.drop()
    for number in range(32):
        await white.ok("chat", match=match, text=str(number))
        await cy.ok("chat", match=match, text="heckle")
    expected = [("Ada", str(number)) for number in range(2, 32)]
    for _ in "before", "after":
        chat = (await (await host.again(black)).state(match))["chat"]
        assert [(line["player"]["name"], line["text"]) for line in chat] == expected
        await host.restart()


async def test_erasing_a_player_erases_their_chat_even_while_the_match_is_watched(host, db):
    match, white, black = await host.duel()
    await white.ok("chat", match=match, text="my address is")
    await black.ok("chat", match=match, text="hello")
    await Admin(db).erase(white.tag)
    await host.clock.advance(1)
    await black.comes_to_see(match, lambda state: len(state["chat"]) < 2)
    for _ in "before", "after":
        assert [line["text"] for line in (await (await host.guest()).state(match))["chat"]] == ["hello"]
        await host.restart()
