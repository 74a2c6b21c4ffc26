from logik_server.admin import Admin
from tests.support.host import until
from tests.support.services import both_databases

pytestmark = both_databases


async def waiting(peer, kind="challenges"):
    return [each["match"] for each in (await peer.ok("inbox"))[kind]]


async def test_a_challenge_waits_through_a_restart_for_its_player_alone(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    bo.drop()
    match = await ada.create(opponent=f"Bo#{bo.tag.upper()}", rated=True, key="k")
    assert await ada.create(opponent=bo.tag, rated=True, key="k") == match
    await host.restart()
    ada, bo, cy = await host.again(ada), await host.again(bo), await host.player("Cy")

    assert (await cy.ok("lobby"))["matches"] == [] and await cy.refused("join", match=match) == "seat_reserved"
    assert await cy.refused("decline", match=match) == "not_a_player"
    assert (await cy.state(match))["invited"]["name"] == "Bo" and await waiting(ada) == []
    (challenge,) = (await bo.ok("inbox"))["challenges"]
    assert (challenge["match"], challenge["rated"], challenge["players"][0]["name"]) == (match, True, "Ada")

    await bo.ok("join", match=match)
    await bo.ok("join", match=match)
    assert (await ada.next("started"))["match"] == match and await bo.heard("inbox_changed")
    assert await waiting(bo) == [] and await waiting(bo, "due") == [match]
    assert await bo.refused("decline", match=match) == "too_late"
    assert [(each["match"], each["invited"]) for each in (await cy.ok("lobby"))["matches"]] == [(match, None)]


async def test_a_challenge_can_be_declined_or_withdrawn(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    declined, withdrawn = [await ada.create(opponent=bo.tag) for _ in range(2)]
    assert await waiting(bo) == [withdrawn, declined]
    for _ in range(2):
        await bo.ok("decline", match=declined)
    ended = await ada.next("ended", match=declined)
    assert (ended["outcome"], ended["forfeited"]) == ("aborted", [1])
    await ada.ok("resign", match=withdrawn, before="start")
    assert await waiting(bo) == [] and len(await bo.heard("inbox_changed")) == 4
    assert await bo.refused("join", match=withdrawn) == "match_over"
    assert (await ada.ok("history"))["matches"] == []


async def test_a_short_clock_never_starts_on_a_challenger_who_has_gone(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    banked = await ada.create(opponent=bo.tag, settings={"bank": 180})
    timed = await ada.create(opponent=bo.tag)
    by_post = await ada.create(opponent=bo.tag, settings={"clock": 86400})
    ada.drop()
    await until(lambda: len(host.node.rooms) == 0)
    assert await bo.refused("join", match=timed) == await bo.refused("join", match=banked) == "challenger_away"
    await bo.ok("join", match=by_post)
    await host.again(ada)
    await bo.ok("join", match=timed)
    assert await waiting(bo) == [banked]


async def test_a_challenge_that_cannot_be_is_refused_with_its_cause(host):
    ada, bo, program = await host.player("Ada"), await host.player("Bo"), await host.player("Prog", bot=True)
    for cause, fields in {
        "yourself": {"opponent": ada.tag},
        "Nobody has the tag": {"opponent": "Bo"},
        "Only a challenge can be rated": {"rated": True},
        "Programs have no ratings": {"opponent": program.tag, "rated": True},
        "solo and bot games": {"opponent": bo.tag, "bot": "easy"},
        "needs a free seat": {"opponent": bo.tag, "settings": {"mode": "solo"}},
    }.items():
        assert cause in (await ada.ask("create", **fields))["message"]
    assert (await ada.ok("unfinished"))["matches"] == []


async def test_a_ban_declines_the_challenges_to_that_player(host, db):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    match = await ada.create(opponent=bo.tag)
    await Admin(db).ban(bo.tag)
    await host.clock.advance(1)
    assert await ada.result(match) == ("aborted", None, "resigned")
    assert await ada.refused("create", opponent=bo.tag) == "no_such_player"


async def test_the_rematch_of_a_rated_challenge_is_rated(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    match = await host.rated(ada, bo, winner=ada)
    await ada.ok("rematch", match=match)
    assert (await bo.state(match))["rematch_rated"] and (await bo.ok("inbox"))["rematches"][0]["rematch_rated"]
    state = await bo.state((await bo.ok("rematch", match=match))["match"])
    assert state["rated"] and state["invited"] is None and state["seat"] == 0


async def test_the_rematch_of_a_match_from_the_queue_is_offered_as_unrated(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    state = await ada.state(await host.queued(ada, bo))
    assert state["rated"] and not state["rematch_rated"]
