import pytest

from logik_server.admin import Admin
from tests.support.club import Club, byes, column, games, names
from tests.support.host import WHITE_CODE, turn
from tests.support.services import both_databases


async def test_a_resignation_gives_the_point_to_a_player_who_has_yet_to_set_a_code(host):
    club = await Club(host).open(2)
    await club.players["P1"].ok("resign", match=games(await club.start())[0]["match"])
    assert column(await club.look(), "points") == {"P0": 1, "P1": 0}


async def test_a_bye_counts_in_the_tiebreak_as_a_win_against_a_dummy_who_drew_every_round_at_best(host):
    club = await Club(host).open(3, rounds=3)
    await club.start()
    for round in 1, 2, 3:
        await club.play_round()
        found = await club.after(round)
    assert column(found, "points") == {"P0": 3, "P1": 2, "P2": 1}
    assert column(found, "tiebreak") == {"P0": 2 + 1 + 1.5, "P1": 1 + 1.5, "P2": 1}


async def test_the_rounds_that_an_opponent_missed_by_leaving_count_as_draws(host):
    club = await Club(host).open(4, rounds=2)
    await club.start()
    await club.players["P2"].ok("leave_tournament", tournament=club.id)
    await club.play_round()
    await club.after(1)
    await club.play_round()
    found = await club.after(2)
    assert column(found, "points") == {"P0": 2, "P1": 1, "P3": 1, "P2": 0}
    assert column(found, "tiebreak")["P0"] == 0.5 + 1


async def test_in_a_round_robin_a_bye_for_want_of_an_opponent_is_a_win_against_them(host):
    club = await Club(host).open(4, "round_robin")
    await club.start()
    await club.players["P0"].ok("leave_tournament", tournament=club.id)
    for round in 1, 2, 3:
        await club.play_round()
        found = await club.after(round)
    assert column(found, "points") == {"P1": 2, "P2": 2, "P0": 1, "P3": 1}
    assert column(found, "tiebreak") == {"P1": 2 + 1, "P2": 1 + 1, "P0": 2, "P3": 1}


@both_databases
async def test_the_bye_of_a_round_that_is_ended_before_anyone_moves_does_not_count(host):
    club = await Club(host).open(3, "round_robin")
    await club.start()
    await club.play_round()
    assert byes(await club.after(1)) == ["P1"]
    await club.organise("end_tournament")
    found = await club.look()
    assert column(found, "points") == {"P0": 1, "P2": 1, "P1": 0}
    assert (found["about"]["cause"], found["about"]["cut_short"]) == ("ended", True)


async def test_a_round_that_was_cut_short_keeps_its_finished_matches(host):
    club = await Club(host).open(5)
    played, _running = games(await club.start())
    await club.enter()
    await club.play(played, 0)
    await club.organise("end_tournament")
    assert {name: points for name, points in column(await club.look(), "points").items() if points} == {"P0": 1}


async def test_no_later_correction_brings_back_the_bye_of_a_round_that_was_cut_short(host):
    club = await Club(host).open(3)
    (pairing,) = games(await club.start())
    await club.organise("end_tournament")
    await club.organise("correct_result", match=pairing["match"], award="nobody")
    assert set(column(await club.look(), "points").values()) == {0}


async def test_a_match_is_a_forfeit_if_it_was_not_played_whatever_the_organiser_does(host):
    club = await Club(host).open(4, pause=60)
    begun, resigned = games(await club.start())
    for player in club.seated(begun):
        await player.set_code(begun["match"], WHITE_CODE)
    await turn(begun["match"], *club.seated(begun), 1)
    await club.organise("remove_player", player=club.seated(begun)[0].tag)
    await club.seated(resigned)[0].ok("resign", match=resigned["match"])
    await club.organise("correct_result", match=resigned["match"], award="white")
    assert [each["forfeit"] for each in games(await club.look())] == [False, True]


@pytest.fixture
async def finished(host):
    club = await Club(host).open(2)
    await club.start()
    await club.play_round()
    assert column(await club.after(1), "rank") == {"P0": 1, "P1": 2}
    return club


@both_databases
async def test_a_winner_who_is_banned_afterwards_is_marked_and_ranked_last(finished, db):
    await Admin(db).ban(finished.players["P0"].tag)
    found = await finished.look()
    assert column(found, "rank") == {"P1": 1, "P0": 2} and column(found, "attendance")["P0"] == "removed"
    await Admin(db).unban(finished.players["P0"].tag)
    await finished.host.clock.advance(11)
    assert column(await finished.look(), "rank") == {"P0": 1, "P1": 2}


async def test_the_organiser_can_remove_a_winner_afterwards_and_undo_it(finished):
    await finished.organise("remove_player", player=finished.players["P0"].tag)
    assert column(await finished.look(), "rank") == {"P1": 1, "P0": 2}
    await finished.organise("remove_player", player=finished.players["P0"].tag, removed=False)
    assert column(await finished.look(), "attendance") == {"P0": "playing", "P1": "playing"}


async def test_somebody_who_was_let_back_before_any_game_is_no_entrant_until_they_join(host):
    club = await Club(host).open(3, "round_robin")
    for removed in True, False, False:
        await club.organise("remove_player", player=club.players["P2"].tag, removed=removed)
    await club.start()
    found = await club.players["P2"].ok("tournament", tournament=club.id)
    assert (found["about"]["entrants"], found["about"]["attendance"], len(found["standings"])) == (2, None, 2)


async def test_letting_somebody_back_never_overfills_the_field(host, monkeypatch):
    monkeypatch.setattr("logik_server.features.tournaments.checks.MAX_PLAYERS", 4)
    club = await Club(host).open(4)
    await club.start()
    await club.organise("remove_player", player=club.players["P3"].tag)
    await club.enter()
    back = {"tournament": club.id, "player": club.players["P3"].tag, "removed": False}
    assert await club.organiser.refused("remove_player", **back) == "tournament_full"


@pytest.mark.parametrize(
    ("how", "mode"),
    [("kept the other waiting", "duel"), ("is not connected", "duel"), ("is not connected", "alternating")],
)
async def test_a_no_show_whom_the_organiser_decides_against_is_left_out(host, how, mode):
    club = await Club(host).open(3, rounds=3, settings={"mode": mode})
    (pairing,) = games(await club.start())
    came, no_show = club.seated(pairing)
    if how == "is not connected":
        await came.state(pairing["match"])
        await no_show.state(pairing["match"])
        no_show.drop()
        await came.next("presence", online=[0, 1])
        await came.next("presence", online=[0])
    else:
        await came.set_code(pairing["match"], WHITE_CODE)
    await club.organise("correct_result", match=pairing["match"], award="white")
    found = await club.after(1)
    assert column(found, "attendance")[names(pairing)[1]] == "absent" and byes(found) == []


async def test_a_tournament_that_never_starts_says_why(host, db):
    cancelled, orphaned = [await Club(host).open(2) for _ in range(2)]
    await cancelled.organise("end_tournament")
    await Admin(db).ban(orphaned.organiser.tag)
    found = [await cancelled.organiser.ok("tournament", tournament=club.id) for club in (cancelled, orphaned)]
    assert [each["about"]["cause"] for each in found] == ["cancelled", "organiser_banned"]
