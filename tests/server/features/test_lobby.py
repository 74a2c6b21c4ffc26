import asyncio

from logik_server.embedding import Limits
from tests.support.host import MISS, turn
from tests.support.services import both_databases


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
    di = await host.player("Di")
    await di.ok("queue", settings=waiting["settings"])
    assert (await cy.next("paired"))["match"] == (await di.next("paired"))["match"]


async def test_the_lobby_is_paged(host):
    ada = await host.player()
    created = [await ada.create() for _ in range(30)]
    pages = [await ada.ok("lobby", page=page) for page in (1, 2)]
    assert [each["match"] for page in pages for each in page["matches"]] == created[::-1]
    assert [page["more"] for page in pages] == [True, False]
    assert await ada.refused("lobby", page=0) == await ada.refused("lobby", page=2**63) == "bad_message"


async def test_correspondence_matches_say_whose_move_it_is(host):
    match, white, black = await host.duel(private=True, clock=2 * 86400)
    invitation = await white.create()
    await black.guess(match, 1, MISS)
    await host.restart()
    await host.clock.advance(5)
    due, waiting = (await (await host.again(white)).ok("unfinished"))["matches"]
    assert (waiting["match"], waiting["prompt"]) == (invitation, None)
    assert (due["seat"], due["prompt"]["seats"], due["prompt"]["seconds_left"]) == (0, [0], 2 * 86400 - 5)
    assert len(host.node.rooms) == 0


def ids(listings):
    return [each["match"] for each in listings]


@both_databases
async def test_each_list_is_paged_on_its_own_and_has_only_what_the_asker_can_take_up(host):
    ada, cy, program = await host.player(), await host.player("Cy"), await host.player("Program", bot=True)
    live, *_ = await host.duel()
    invitations = [await cy.create() for _ in range(26)]
    await ada.create()
    for rows, player in enumerate((program, ada, cy), start=1):
        await player.ok("queue", settings={"rows": rows})

    first, second = await ada.ok("browse"), await ada.ok("browse", open=2)
    assert ids(first["open"]["entries"] + second["open"]["entries"]) == invitations[::-1]
    assert (first["open"]["more"], second["open"]["more"]) == (True, False)
    assert ids(first["live"]["entries"]) == ids(second["live"]["entries"]) == [live]
    for asker, names in (ada, ["Cy"]), (await host.guest(), ["Ada", "Cy"]), (program, []):
        assert [each["player"]["name"] for each in (await asker.ok("browse"))["queue"]["entries"]] == names


@both_databases
async def test_due_moves_come_first_however_many_matches_are_newer(host):
    match, white, black = await host.duel(clock=86400)
    urgent = await white.create(settings={"clock": 60})
    await black.ok("join", match=urgent)
    newer = [await white.create() for _ in range(25)]
    pages = [(await white.ok("unfinished", page=page))["matches"] for page in (1, 2)]
    assert ids(pages[0] + pages[1]) == [urgent, match, *newer[::-1]]


@both_databases
async def test_playing_has_attended_public_matches_and_the_last_to_move_first(host):
    older, white, black = await host.duel(clock=None)
    newer, *_ = await host.duel(clock=None)
    await host.duel(private=True)
    deserted, *gone = await host.duel(clock=None)
    for player in gone:
        await player.ok("unwatch", match=deserted)
    await host.clock.advance(2)
    await turn(older, white, black, 1)
    found = (await (await host.guest()).ok("playing"))["matches"]
    assert ids(found) == [older, newer] and found[0]["idle"] <= found[1]["idle"]


async def test_a_class_of_forty_follows_a_busy_lobby_and_is_never_refused(new_host):
    host = await new_host(limits=Limits(lists_per_address=30_000 // 2))
    pupils = [await host.guest() for _ in range(40)]
    for pupil in pupils:
        await pupil.ok("browse", follow=True)
    ada = await host.player()
    answered = dict.fromkeys(pupils, 0)

    async def look_again(pupil):
        told = len(await pupil.heard("lobby_changed"))
        for _ in range(answered[pupil], told):
            await pupil.ok("browse")
        answered[pupil] = told

    for _ in range(25):
        await ada.ok("resign", match=await ada.create())
        await host.clock.advance(0.25)
        await asyncio.gather(*map(look_again, pupils))
    assert set(answered.values()) <= {5, 6}


async def test_a_crowd_shares_a_page_that_is_still_each_ones_own_and_up_to_date(host):
    crowd = [await host.guest() for _ in range(10)]
    for each in crowd:
        await each.ok("browse", follow=True)
    ada = await host.player()
    match = await ada.create()
    await ada.ok("queue")
    seen = await crowd[0].ok("browse")
    assert [each["match"] for each in seen["open"]["entries"]] == [match] and len(seen["queue"]["entries"]) == 1
    own = await ada.ok("browse")
    assert own["open"]["entries"] == own["queue"]["entries"] == []

    await ada.ok("resign", match=match)
    assert (await crowd[1].ok("browse"))["open"]["entries"] == []
