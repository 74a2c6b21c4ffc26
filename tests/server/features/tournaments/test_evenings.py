import asyncio

import pytest

from logik_server.admin import Admin
from logik_server.embedding import Limits
from tests.support.club import Club, column, games, names
from tests.support.host import MISS, WHITE_CODE
from tests.support.services import both_databases


@both_databases
async def test_a_round_robin_runs_itself_and_stays_listed_with_its_results(host):
    club = await Club(host).open(3, "round_robin", rated=True)
    guest = await host.guest()
    assert (await guest.ok("tournament", tournament=club.id, follow=True))["status"] == "open"
    first = await club.start()
    await guest.next("tournament_changed", tournament=club.id)
    for player in club.seated(games(first)[0]):
        state = await player.state((await player.next("started"))["match"])
        assert state["tournament"] == club.id and state["rated"]
    for round in 1, 2, 3:
        await club.play_round()
        found = await club.after(round)

    assert found["status"] == "over" and column(found, "points") == {"P0": 3, "P1": 2, "P2": 1}
    assert column(found, "tiebreak") == {"P0": 3, "P1": 1, "P2": 0}
    best = (await club.look(games=True))["standings"][0]
    assert sorted(str(game["opponent"] and game["opponent"]["name"]) for game in best["games"]) == ["None", "P1", "P2"]
    assert (await guest.ok("tournaments"))["tournaments"] == []
    (listed,) = (await guest.ok("tournaments", finished=True))["tournaments"]
    assert (listed["name"], listed["entrants"], listed["rounds"]) == ("Club night", 3, 3)
    assert await guest.refused("join_tournament", tournament=club.id) == "not_a_player"
    assert await (await host.player()).refused("join_tournament", tournament=club.id) == "tournament_over"


async def test_the_pause_is_waited_out_through_a_restart_or_skipped_by_the_organiser(host):
    club = await Club(host).open(4, pause=30, rounds=3)
    await club.start()
    assert await club.organiser.refused("start_tournament", tournament=club.id, round=2) == "match_running"
    await club.play_round()
    await host.clock.advance(20)
    await host.restart()
    await club.come_back()
    await club.organise("start_tournament")
    assert [(await club.look())[field] for field in ("round", "next_round_in")] == [1, 10]
    await host.clock.advance(11)
    assert (await club.after(1))["next_round_in"] is None

    await club.play_round()
    assert await club.players["P0"].refused("start_tournament", tournament=club.id, round=3) == "not_the_organiser"
    for _ in range(2):
        await club.organise("start_tournament", round=3)
    assert (await club.look())["round"] == 3


async def test_a_no_show_forfeits_and_is_left_out_until_they_return(host):
    club = await Club(host).open(6, pause=5, rounds=3, settings={"clock": 10})
    one_came, none_came, resigned = games(await club.start())
    await club.seated(one_came)[1].set_code(one_came["match"], WHITE_CODE)
    await club.seated(resigned)[0].set_code(resigned["match"], WHITE_CODE)
    await club.seated(resigned)[1].ok("resign", match=resigned["match"])
    await host.clock.advance(11)

    found = await club.look()
    assert [(each["award"], each["forfeit"]) for each in found["pairings"]] == [
        ("black", True),
        ("nobody", True),
        ("white", True),
    ]
    absent = {name for name, attendance in column(found, "attendance").items() if attendance == "absent"}
    assert absent == {names(one_came)[0], *names(none_came)}
    await club.seated(one_came)[0].ok("join_tournament", tournament=club.id)
    await host.clock.advance(5)
    paired = {name for pairing in (await club.after(1))["pairings"] for name in names(pairing)}
    assert paired == {*names(one_came), *names(resigned)}


async def test_in_alternating_a_breaker_who_was_never_given_a_code_gets_the_point(host):
    club = await Club(host).open(2, settings={"mode": "alternating", "clock": 10})
    await club.start()
    await host.clock.advance(11)
    assert (await club.after(1))["pairings"][0]["award"] == "black"


async def test_a_latecomer_gets_half_a_point_in_a_swiss_and_no_place_in_a_round_robin(host):
    club = await Club(host).open(3, rounds=2)
    await club.players["P2"].ok("leave_tournament", tournament=club.id)
    assert list(column(await club.start(), "points")) == ["P0", "P1"]
    await club.players["P2"].ok("join_tournament", tournament=club.id)
    for kind in "leave_tournament", "join_tournament", "join_tournament":
        await club.players["P2"].ok(kind, tournament=club.id)
    assert column(await club.look(), "points") == {"P2": 0.5, "P0": 0, "P1": 0}
    await club.play_round()
    await club.after(1)
    late = await host.player()
    assert "last round" in (await late.ask("join_tournament", tournament=club.id))["message"]

    closed = await Club(host).open(3, "round_robin")
    await closed.start()
    assert await late.refused("join_tournament", tournament=closed.id) == "too_late"


async def test_a_swiss_ends_early_when_all_have_met(host):
    club = await Club(host).open(2, rounds=5)
    await club.start()
    await club.play_round()
    found = await club.after(1)
    assert (found["status"], found["round"], found["about"]["cancelled"]) == ("over", 1, False)


@both_databases
async def test_the_organiser_corrects_a_result_and_decides_a_match_that_nobody_plays(host):
    club = await Club(host).open(4, rounds=1, settings={"clock": None})
    played, stuck = games(await club.start())
    await club.play(played, 0)
    correction = {"tournament": club.id, "match": played["match"], "award": "draw"}
    assert await club.players["P0"].refused("correct_result", **correction) == "not_the_organiser"
    assert await club.organiser.refused("correct_result", **correction | {"award": "1-0"}) == "bad_settings"
    assert await club.organiser.refused("correct_result", **correction | {"match": "\x00"}) == "no_such_match"
    await club.organise("correct_result", match=stuck["match"], award="black")
    assert (await club.organiser.state(stuck["match"]))["result"]["outcome"] == "aborted"

    await club.organiser.ok("correct_result", **correction)
    found = await club.look()
    assert found["status"] == "over" and all(pairing["corrected"] for pairing in found["pairings"])
    assert [column(found, "points")[name] for name in (*names(played), *names(stuck))] == [0.5, 0.5, 0, 1]


@both_databases
@pytest.mark.parametrize("how", ["removed", "banned", "erased"])
async def test_a_player_who_is_taken_out_in_mid_round_leaves_the_standings_whole(host, db, how):
    club = await Club(host).open(4, "round_robin")
    await club.start()
    await club.play_round()
    second = await club.after(1)
    leader = club.players["P0"]
    (opponent,) = {name for pairing in games(second) if "P0" in names(pairing) for name in names(pairing)} - {"P0"}
    if how == "removed":
        await club.organise("remove_player", player=leader.tag)
        assert await leader.refused("join_tournament", tournament=club.id) == "removed"
    else:
        await (Admin(db).ban if how == "banned" else Admin(db).erase)(leader.tag)
    assert column(await club.look(), "points")[opponent] == column(second, "points")[opponent] + 1

    for round in 2, 3:
        await club.play_round()
        found = await club.after(round)
    last = found["standings"][-1]
    assert (last["player"]["tag"], last["attendance"], last["points"]) == (leader.tag, "removed", 1)
    assert found["status"] == "over" and sum(each["points"] for each in found["standings"]) == 6


async def test_ending_freezes_the_standings_and_lets_a_match_with_rows_be_finished(host):
    club = await Club(host).open(4)
    begun, waiting = games(await club.start())
    for player in club.seated(begun):
        await player.set_code(begun["match"], WHITE_CODE)
    for player in club.seated(begun):
        await player.guess(begun["match"], 1, MISS)
    for _ in range(2):
        await club.organise("end_tournament")
    assert (await club.organiser.state(waiting["match"]))["result"]["outcome"] == "aborted"
    await club.seated(begun)[0].ok("resign", match=begun["match"])
    found = await club.look()
    assert found["status"] == "over" and set(column(found, "points").values()) == {0}


async def test_private_cancelled_and_lapsed_tournaments_are_in_no_public_list(new_host):
    host = await new_host(limits=Limits(abandon_seconds=100))
    private, cancelled, lapsed = [await Club(host).open(2, private=each) for each in (True, False, False)]
    match = games(await private.start())[0]["match"]
    await cancelled.organise("end_tournament", cancel=True)
    await host.clock.advance(101)
    assert (await lapsed.after(0))["about"]["cancelled"]
    guest = await host.guest()
    assert [(await guest.ok("tournaments", finished=each))["tournaments"] for each in (False, True)] == [[], []]
    assert (await guest.ok("lobby"))["matches"] == [] and (await guest.state(match))["private"]
    (mine,) = (await private.players["P0"].ok("tournaments", mine=True))["tournaments"]
    assert (mine["tournament"], mine["attendance"]) == (private.id, "playing")


async def test_the_servers_bots_play_each_other_and_unrated_against_people(host):
    club = await Club(host).open(1, "round_robin", rated=True, settings={"variant": "codebreaker-easy"})
    person = club.players["P0"]
    assert await person.refused("join_tournament", tournament=club.id, bot="easy") == "not_the_organiser"
    for level in "easy", "medium", "hard":
        await club.organise("join_tournament", bot=level)
    await club.organise("remove_player", player="MEDIUM")
    await club.start()
    for _ in range(2):
        match = (await person.next("started"))["match"]
        assert not (await person.state(match))["rated"]
        await person.ok("resign", match=match)
    found = await club.after(3)
    assert column(found, "points")["P0"] == 1 and sum(column(found, "points").values()) == 6


async def test_a_correspondence_leagues_moves_reach_the_inbox(host):
    club = await Club(host).open(2, "round_robin", settings={"clock": 3 * 86400})
    await club.start()
    await club.players["P1"].next("inbox_changed")
    assert [each["tournament"] for each in (await club.players["P1"].ok("inbox"))["due"]] == [club.id]


async def test_creating_is_checked_limited_and_safe_to_resend(new_host):
    host = await new_host(limits=Limits(tournaments_per_player=2, tournaments_per_address=12))
    ada = await host.player()
    fields = {"name": " <b>Club\u0301  night</b> ", "format": "swiss"}
    for cause, fault in {
        "no format": {"format": "knockout"},
        "two players": {"settings": {"mode": "solo"}},
        "Only a Swiss": {"format": "round_robin", "rounds": 3},
        "1 to 30 rounds": {"rounds": 0},
        "pause": {"pause": -1},
        "control": {"name": "a\x1b[2J"},
        "at most 64": {"name": "x" * 65},
    }.items():
        assert cause in (await ada.ask("create_tournament", **fields | fault))["message"]
    first, again, _ = [(await ada.ok("create_tournament", **fields, key=key))["tournament"] for key in "aab"]
    assert first == again and (await ada.ok("tournament", tournament=first))["name"] == "<b>Club\u0301 night</b>"
    assert await ada.refused("start_tournament", tournament=first) == "too_few"
    assert await ada.refused("tournament", tournament="\x00") == "no_such_tournament"
    assert [await ada.refused("create_tournament", **fields) for _ in range(3)] == ["too_many"] * 2 + ["rate_limited"]


async def test_a_full_field_is_paired_and_paged(host):
    club = await Club(host).open(256)
    assert await (await host.player()).refused("join_tournament", tournament=club.id) == "tournament_full"
    found = await club.start()
    assert len({name for pairing in games(found) for name in names(pairing)}) == 256 and found["about"]["rounds"] == 8
    last = await club.players["P255"].ok("tournament", tournament=club.id, page=11)
    assert (len(last["standings"]), last["more"], last["own"]["player"]["name"]) == (6, False, "P255")


@pytest.mark.parametrize("they_return", [True, False])
async def test_a_room_that_loses_its_network_is_waited_for_once(host, they_return):
    club = await Club(host).open(4, "round_robin", pause=3, settings={"clock": 5})
    await club.start()
    await host.clock.advance(10)
    async with asyncio.timeout(20):
        while (await club.look())["next_round_in"] < 20:
            await asyncio.sleep(0.005)
    for player in club.players.values() if they_return else ():
        await player.ok("join_tournament", tournament=club.id)
    await host.clock.advance(30)
    found = await club.after(1)
    assert (found["status"], found["round"]) == (("live", 2) if they_return else ("over", 1))


async def test_an_entrant_who_keeps_coming_and_going_does_not_hold_a_round_up(host):
    club = await Club(host).open(8)
    starting = asyncio.ensure_future(club.start())
    async with asyncio.timeout(20):
        while not starting.done():
            for kind in "leave_tournament", "join_tournament":
                await club.players["P0"].ok(kind, tournament=club.id)
    assert starting.result()["round"] == 1


async def test_somebody_who_missed_the_field_of_a_round_robin_cannot_come_back_to_it(host):
    club = await Club(host).open(3, "round_robin")
    for removed in True, False:
        await club.organise("remove_player", player=club.players["P2"].tag, removed=removed)
    await club.start()
    assert await club.players["P2"].refused("join_tournament", tournament=club.id) == "too_late"


async def test_a_claim_against_a_no_show_gives_the_point(host):
    club = await Club(host).open(2)
    (pairing,) = games(await club.start())
    white, black = club.seated(pairing)
    await white.state(pairing["match"])
    await black.socket.close()
    await host.clock.advance(65)
    await white.ok("claim", match=pairing["match"])
    assert (await club.look())["pairings"][0]["award"] == "white"


async def test_a_crowd_that_follows_a_busy_tournament_is_told_seldom_but_of_the_last_change(host):
    club = await Club(host).open(0)
    crowd = [await host.guest() for _ in range(40)]
    for guest in crowd:
        await guest.ok("tournament", tournament=club.id, follow=True)
    for _ in range(30):
        await club.enter()
    await club.look()
    await host.clock.advance(5)
    assert {len(await guest.heard("tournament_changed")) for guest in crowd} <= {1, 2}
