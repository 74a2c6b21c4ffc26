import json

import pytest

from logik_console.folders import data_folder


async def test_a_rematch_is_one_command_and_a_spectator_follows(host, ada, logik):
    bo = await host.player("Bo")
    match = await host.rated(ada, bo, winner=bo)
    spectator, player = await logik("watch", match, "--follow"), await logik("rematch", match)
    await player.says("Waiting for Bo to agree")
    await bo.next("rematch")
    await spectator.says("(?s)Ratings: .*Waiting for a rematch")
    new = (await bo.ok("rematch", match=match))["match"]
    await player.says(f"{new}(?s:.*)Set your code")
    assert await spectator.says("to set a code")


async def test_a_waiting_player_accepts_other_settings_in_one_step(host, logik):
    player, bo = await logik("play", "--server", host.url, "--plain", terminal=True), await host.player("Bo")
    await player.says("--invite")
    await bo.ok("queue", settings={"variant": "master-easy"})
    await host.clock.advance(1)
    player.type((await player.says(r"is waiting to play Codebreaker Master, Easy.*type '(accept \w+)'"))[1] + "\n")
    assert (await bo.next("state"))["rated"]


@pytest.mark.usefixtures("default_server")
async def test_the_same_name_twice_is_told_why_nobody_is_paired(logik):
    first = await logik("play", "--name", "Ada")
    await first.says("Waiting for an opponent")
    second = await logik("play", "--name", "Ada")
    await second.says("Ada is one player, who cannot be paired with themselves")
    assert await first.exit_code() == 1 and "another --name" in first.err


@pytest.mark.usefixtures("default_server")
async def test_an_invitation_is_private_and_untimed_and_says_who_can_reach_it(host, logik):
    program = await logik("play", "--invite")
    match = (
        await program.says(r"Private invitation(?s:.*)join http://127.0.0.1:\d+/m/(\w+)\nIt works only on this machine")
    )[1]
    state = await (await host.guest()).state(match)
    assert (state["private"], state["settings"]["clock"]) == (True, None)

    program = await logik("play", "--invite", "--open", "--clock", "2d")
    state = await (await host.guest()).state((await program.says(r"/m/(\w+)"))[1])
    assert (state["private"], state["settings"]["clock"]) == (False, 172800)


@pytest.mark.usefixtures("default_server")
async def test_play_resumes_unless_told_otherwise(host, logik):
    bo = await host.player("Bo")
    await bo.ok("queue")
    first = await logik("play")
    first.end_input()
    assert await first.exit_code() == 1
    match = (await bo.next("state"))["match"]

    for flags in ["--new"], ["--clock", "3m"]:
        another = await logik("play", *flags)
        await another.says("Waiting for an opponent")
        await another.kill()
    for verb in "play", "join":
        resumed = await logik(verb)
        await resumed.says(f"Resuming your unfinished match(?s:.*){match}")
        await resumed.kill()


@pytest.mark.usefixtures("default_server")
async def test_join_without_a_name_returns_to_the_seat_that_is_saved_here(host, logik):
    match = await (await host.player("Bo")).create()
    for flags in ["--name", "Ada"], []:
        program = await logik("join", match, *flags)
        await program.says(r"Ada#\w+ \(Black\)(?s:.*)You are Black")
        await program.kill()


@pytest.mark.usefixtures("default_server")
async def test_a_second_terminal_takes_a_free_seat_or_else_returns_to_the_first_ones(host, logik):
    first = await logik("play", "--invite")
    match = (await first.says(r"/m/(\w+)"))[1]
    assert await (await logik("join", match)).says("here you are sam-2(?s:.*)You are Black")
    third = await logik("join", match)
    await third.says("You are White")
    assert "another terminal" not in third.out


async def test_games_with_no_server_run_side_by_side_and_can_be_analysed_later(logik):
    solo = await logik("solo", "--variant", "Codebreaker_Easy", "--rows", 2)
    duel = await logik(
        "play", "--bot", "HARD", "--variant", "mastermind-advanced", "--mode", "alternating", "--rows", 5
    )
    solo.type("1 – _\n1.1\n111\n")
    duel.type("12-.\n" + "1122\n" * 5)
    assert [await solo.exit_code(), await duel.exit_code()] == [0, 0]
    assert "1--  Re -  -" in solo.out and "last row" in solo.out and "You lose. The rows ran out" in solo.out
    assert "Round 2 of 2" in duel.out and "Rows by round: sam" in duel.out and "sam-2" not in solo.out + duel.out
    assert not (data_folder() / "server.db").exists()

    link = await solo.says(r"analyse (local/m/(\w+))")
    table, data = await logik("analyse", link[1], "--table"), await logik("analyse", link[2], "--json")
    assert [await table.exit_code(), await data.exit_code()] == [0, 0]
    assert "Row 1: With an empty slot, it could only probe." in table.out and "sam: skill" in table.out
    assert "Chances" not in table.out
    assert json.loads(data.out)["boards"][0]["rows"][0]["before"] == 60


async def test_a_solo_game_is_resumed_and_can_be_watched_from_another_terminal(logik):
    first = await logik("solo", "--variant", "master-easy")
    first.type("1111\nquit\n")
    link = (await first.says(r"To return: \S+ join (\S+)"))[1]
    spectator, second = await logik("watch", link), await logik("solo")
    await second.says("Resuming(?s:.*)Turn 2")
    await spectator.says(r"Codes still possible: sam (240|120)\.")
    second.type("resign\n")
    await spectator.says("sam loses. sam resigned")


async def test_a_bot_plays_on_a_server_that_is_named(host, logik):
    program = await logik("play", "--bot", "easy", "--server", host.url)
    assert await (await host.guest()).state((await program.says(r"/m/(\w+)"))[1])


async def test_a_lone_player_in_the_queue_is_told_what_else_to_do(host, logik):
    assert await (await logik("play", "--server", host.url)).says("play --bot .*\n.*--invite")


@pytest.mark.parametrize(
    ("flags", "reason"),
    [("--bot hard --invite", "no seat to invite"), ("--rounds 4", "alternating"), ("--server local", "Nobody else")],
)
async def test_flags_that_make_no_sense_together(logik, flags, reason):
    program = await logik("play", *flags.split())
    assert await program.exit_code() == 2 and reason in program.err
