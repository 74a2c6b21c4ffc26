from msgspec.structs import replace

from logik_server import Limits
from tests.support.host import MISS, turn


async def test_the_lobby_lists_invitations_then_live_matches_then_the_queue(host):
    cy, guest = await host.player("Cy"), await host.guest()
    invitation = await cy.create(settings={"variant": "mastermind"})
    await cy.create(private=True)
    live, white, black = await host.duel()
    await turn(live, white, black, 1)
    await guest.state(live)
    await cy.ok("queue", settings={"clock": 60})

    lobby = await guest.ok("lobby")
    summary = [(m["match"], m["status"], m["turn"], m["spectators"]) for m in lobby["matches"]]
    assert summary == [(invitation, "open", 0, 0), (live, "live", 2, 1)]
    assert [player and player["name"] for player in lobby["matches"][0]["players"]] == ["Cy", None]
    (waiting,) = lobby["queue"]
    await white.ok("queue", settings=waiting["settings"])
    assert (await cy.next("paired"))["match"] == (await white.next("paired"))["match"]


async def test_the_lobby_is_paged(host):
    ada = await host.player()
    created = [await ada.create() for _ in range(30)]
    pages = [await ada.ok("lobby", page=page) for page in (1, 2)]
    assert [each["match"] for page in pages for each in page["matches"]] == created[::-1]
    assert [page["more"] for page in pages] == [True, False]
    assert await ada.refused("lobby", page=0) == await ada.refused("lobby", page=2**63) == "bad_message"


async def test_leaving_the_queue(host):
    ada, bo = await host.player(), await host.player("Bo")
    await ada.ok("unqueue")
    await ada.ok("queue")
    await bo.ok("lobby", follow=True)
    await ada.ok("unqueue")
    await bo.next("lobby_changed")
    await bo.ok("queue")
    assert [each["player"]["name"] for each in (await bo.ok("lobby"))["queue"]] == ["Bo"]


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


async def test_correspondence_matches_say_whose_move_it_is(host):
    match, white, black = await host.duel(private=True, clock=2 * 86400)
    invitation = await white.create()
    await black.guess(match, 1, MISS)
    await host.restart()
    await host.clock.advance(5)
    first, second = (await (await host.again(white)).ok("unfinished"))["matches"]
    assert (first["match"], first["prompt"]) == (invitation, None)
    assert (second["seat"], second["prompt"]["seats"], second["prompt"]["seconds_left"]) == (0, [0], 2 * 86400 - 5)
    assert len(host.hall.rooms) == 0
