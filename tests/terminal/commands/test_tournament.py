"""`logik tournament`, and `join` and `watch` with a tournament's link in line mode, through the real command."""

import csv
import json
import re

import pytest
from rich.cells import cell_len

from tests.support.club import Club, games, names
from tests.support.host import MISS, WHITE_CODE

pytestmark = pytest.mark.slow

WIDE = "漢" * 20


async def test_an_evening_is_run_by_commands_and_its_results_are_read(host, output, default_server):
    created = await output("tournament", "create", "=Club", "night", "--round-robin", "--pause", "1h", "--name", "Org")
    link = re.search(r"http://\S+/t/\w+", created)[0]
    assert f"{link}/tv" in created and "=Club night (round robin, 3m a move" in created
    club = Club(host)
    club.id = link.rpartition("/")[2]
    club.organiser = await host.guest()
    for name in "=Ada", WIDE:
        club.players[name] = await host.player(name)
        await club.players[name].ok("join_tournament", tournament=club.id)
    await output("tournament", "bot", link, " Easy ")
    assert re.search(rf"{club.id} +=Club night +3 +not started", await output("tournament", "list"))
    assert "Only the tournament's organiser" in await output("tournament", "start", link, "--name", "Bo", code=1)

    await output("tournament", "remove", link, "easy")
    assert "Round 1 of 1: 1 match is being played." in await output("tournament", "start", f"{link}/tv")
    (pairing,) = games(await club.look())
    assert "To go ahead, add --yes." in await output("tournament", "cancel", link, code=1)
    await club.play(pairing, names(pairing).index(WIDE))
    assert re.search(r"=Ada#\w+ gets the point", await output("tournament", "correct", link, "=ada", "WIN"))
    assert "First, with a score of 1: =Ada#" in await output("tournament", "end", link, "--yes")

    table = await output("tournament", "results", link)
    assert max(map(cell_len, table.splitlines())) <= 80
    assert re.search(rf"Cross table +1\n1  =Ada#\w+ +\+2\n2  {WIDE}#\w+ +-1\n", table)
    assert re.search(rf"[01]-[01] corrected\s+http://\S+/m/{pairing['match']}\n", table)
    first, *_ = json.loads(await output("tournament", "results", link, "--json"))["standings"]
    assert first["player"]["name"] == "=Ada" and first["games"][0]["link"].endswith(pairing["match"])
    first, *_ = csv.DictReader((await output("tournament", "results", link, "--csv")).splitlines())
    assert (first["name"], first["round_1_note"]) == ("'=Ada", "corrected")
    assert first["round_1_link"].endswith(pairing["match"])


async def test_line_mode_stays_through_a_no_show_a_restart_and_a_correction(host, logik, default_server):
    club = await Club(host).open(1, rounds=3, pause=3600, settings={"clock": 60})
    ada = await logik("join", club.id, "--name", "Ada", "--plain", terminal=True)
    spectator = await logik("watch", club.id)
    await ada.says("You are in, and each round will take you to your match.")
    await spectator.says("2 players have joined")
    await club.enter()
    await club.enter()
    first, other = sorted(games(await club.start()), key=lambda pairing: "Ada" not in names(pairing))
    await club.play(other, 0)
    await ada.says("Round 1 of(?s:.*)Set your code")
    await opponent(club, first).set_code(first["match"], WHITE_CODE)
    await host.clock.advance(61)
    await ada.says("You forfeit this round(?s:.*)left out of the next rounds(?s:.*)Press Enter to come back")

    await host.restart()
    await club.come_back()
    await ada.says("Connected again")
    ada.type("\n")
    await ada.says("Your place: ")
    await club.organise("correct_result", match=first["match"], award="draw")
    await ada.says("The organiser has set your result of round 1. You get half a point.")
    await spectator.says("½-½ corrected")

    await club.organise("start_tournament", round=2)
    (second,) = [pairing for pairing in games(await club.after(1)) if "Ada" in names(pairing)]
    await ada.says("Round 2 of 3(?s:.*)Set your code")
    ada.type("76553\n")
    await opponent(club, second).set_code(second["match"], WHITE_CODE)
    await ada.says("Your guess")
    await opponent(club, second).guess(second["match"], 1, MISS)
    ada.type("14482\n")
    await ada.says("You win(?s:.*)You get the point.")
    await club.organise("end_tournament")
    for program in ada, spectator:
        await program.says("The tournament is over.(?s:.*)First, with a score of 1½: Ada#")
        assert await program.exit_code() == 0


async def test_line_mode_tells_a_round_before_its_match_whichever_it_hears_of_first(host, logik, proxy):
    club = await Club(host).open(1)
    ada = await logik("join", club.id, "--server", proxy.url, "--name", "Ada", "--plain", terminal=True)
    await ada.says("2 players have joined")

    def tell_of_the_round_after_the_match(message):
        if message["type"] == "state":
            proxy.down = lambda message: [message]
            return [message, {"type": "tournament_changed", "tournament": club.id}]
        return [] if message["type"] == "tournament_changed" else [message]

    proxy.down = tell_of_the_round_after_the_match
    await club.start()
    await ada.says("Round 1 of(?s:.*)Your match against(?s:.*)Set your code")
    assert "Another match" not in ada.out


async def test_line_mode_says_what_it_waits_for_after_a_result(host, logik, default_server):
    club = await Club(host).open(3, rounds=2)
    ada = await logik("join", club.id, "--name", "Ada", "--plain", terminal=True)
    await ada.says("4 players have joined")
    await club.start()
    await ada.says("Set your code")
    ada.type("resign\n")
    assert await ada.says(r"get no point(?s:.*)1 match is being played\.\s+Between matches: standings")


def opponent(club, pairing):
    (name,) = set(names(pairing)) - {"Ada"}
    return club.players[name]


async def test_the_results_of_a_tournament_that_was_ended_call_no_match_playing(host, output, default_server):
    club = await Club(host).open(3, rounds=3)
    await club.start()
    await club.organise("end_tournament")
    table = await output("tournament", "results", club.id)
    assert "ended in round 1 of 3" in table and "The organiser ended it early." in table
    assert "not counted" in table and "play" not in table.replace("players", "") and "First" not in table


async def test_starting_warns_of_more_rounds_than_the_field_is_sure_of(host, output, ada):
    id = (await ada.ok("create_tournament", name="Cup", format="swiss", rounds=5))["tournament"]
    for _ in range(2):
        await (await host.player()).ok("join_tournament", tournament=id)
    assert "may run out of pairings after round 1 of 5" in await output("tournament", "start", id, "--name", "Ada")


async def test_a_removal_before_the_first_game_is_undone_by_the_command_that_it_prints(host, output, ada):
    id = (await ada.ok("create_tournament", name="Cup", format="swiss"))["tournament"]
    bo = await host.player("Bo")
    await bo.ok("join_tournament", tournament=id)
    assert f"{bo.tag} --undo" in await output("tournament", "remove", id, "Bo", "--name", "Ada")
    assert "can join again" in await output("tournament", "remove", id, bo.tag, "--undo", "--name", "Ada")
    await bo.ok("join_tournament", tournament=id)


async def test_a_double_round_robin_is_made_and_named(output, default_server):
    assert "League (double round robin, " in await output("tournament", "create", "League", "--double")


async def test_a_pairs_two_games_are_corrected_and_exported_apart(host, output, ada):
    club = Club(host)
    club.organiser = ada
    created = await ada.ok("create_tournament", name="League", format="round_robin", cycles=2, pause=0)
    club.id = created["tournament"]
    for _ in range(2):
        await club.enter()
    await club.start()
    for round in 1, 2:
        await club.play_round()
        await club.after(round)
    await output("tournament", "correct", club.id, "P0", "draw", "--round", 1)
    assert re.search(r"P0#\w+ +=2 +\+2\n", await output("tournament", "results", club.id))
    first, _second = csv.DictReader((await output("tournament", "results", club.id, "--csv")).splitlines())
    assert [first[f"round_{round}_note"] for round in (1, 2)] == ["corrected", ""]
