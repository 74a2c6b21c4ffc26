import json

import pytest

from logik_console.folders import data_folder
from logik_protocol import VARIANTS
from tests.support.host import BLACK_CODE, MISS, turn


async def test_games_with_no_server_run_side_by_side_and_can_be_analysed_later(logik):
    solo = await logik("solo", "--variant", "Codebreaker_Easy", "--rows", 2)
    duel = await logik(
        "play", "--bot", "HARD", "--variant", "mastermind-advanced", "--mode", "alternating", "--rows", 5
    )
    solo.type("1 – _\n1.1\n111\n")
    duel.type("12-.\n" + "1122\n" * 5)
    assert [await solo.exit_code(), await duel.exit_code()] == [0, 0]
    assert "1--  Re -  -" in solo.out and "last row" in solo.out and "You lose: the rows ran out" in solo.out
    assert "Round 2 of 2" in duel.out and "Rows by round: sam" in duel.out and "sam-2" not in solo.out + duel.out
    assert not (data_folder() / "server.db").exists()

    link = await solo.says(r"analyse (local/m/(\w+))")
    table, data = await logik("analyse", link[1]), await logik("analyse", link[2], "--json")
    assert [await table.exit_code(), await data.exit_code()] == [0, 0]
    assert "not a legal code" in table.out and "sam: skill" in table.out
    assert json.loads(data.out)["boards"][0]["rows"][0]["before"] == 60


async def test_a_solo_game_is_resumed_and_can_be_watched_from_another_terminal(logik):
    first = await logik("solo", "--variant", "master-easy")
    first.type("1111\nquit\n")
    link = (await first.says(r"To return: \S+ join (\S+)"))[1]
    spectator, second = await logik("watch", link), await logik("solo")
    await second.says("Resuming(?s:.*)Turn 2")
    await spectator.says(r"Codes still possible: sam (240|120)\.")
    second.type("resign\n")
    await spectator.says("sam loses: sam resigned")


async def test_a_bot_plays_on_a_server_that_is_named(host, logik):
    program = await logik("play", "--bot", "easy", "--server", host.url)
    assert await (await host.guest()).state((await program.says(r"/m/(\w+)"))[1])


async def test_a_lone_player_in_the_queue_is_told_what_else_to_do(host, logik):
    assert await (await logik("play", "--server", host.url)).says("--bot medium\n.*--invite")


async def test_analyse_refuses_a_running_match(host, logik):
    match, white, black = await host.duel()
    program = await logik("analyse", match, "--server", host.url)
    assert await program.exit_code() == 1 and "only when it is over" in program.err
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    program = await logik("analyse", match, "--server", host.url)
    assert await program.exit_code() == 0 and "Ada wins" in program.out


async def test_variants(logik):
    table, data = await logik("variants"), await logik("variants", "--json")
    assert [await table.exit_code(), await data.exit_code()] == [0, 0]
    assert "9,727,200" in table.out and list(json.loads(data.out)) == list(VARIANTS)


@pytest.mark.parametrize(
    ("flags", "reason"),
    [("--bot hard --invite", "no seat to invite"), ("--rounds 4", "alternating"), ("--server local", "Nobody else")],
)
async def test_flags_that_make_no_sense_together(logik, flags, reason):
    program = await logik("play", *flags.split())
    assert await program.exit_code() == 2 and reason in program.err
