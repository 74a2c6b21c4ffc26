import json
import re
import signal
import socket
import sys

import pytest

from tests.support.host import BLACK_CODE, MISS, turn


@pytest.fixture(autouse=True)
def default_server(host, monkeypatch):
    monkeypatch.setenv("LOGIK_SERVER", f"127.0.0.1:{host.port}")


async def test_version(logik):
    program = await logik("--version")
    assert await program.exit_code() == 0 and re.fullmatch(r"logik \d+\.\d+\.\d+\n", program.out)


async def test_the_same_name_twice_is_told_why_nobody_is_paired(logik):
    first = await logik("play", "--name", "Ada")
    await first.says("Waiting for an opponent")
    second = await logik("play", "--name", "Ada")
    await second.says("Ada is one player, who cannot be paired with themselves")
    assert await first.exit_code() == 1 and "another --name" in first.err


async def test_an_invitation_is_private_and_untimed_and_says_who_can_reach_it(host, logik):
    program = await logik("play", "--invite")
    match = (await program.says(r"Private invitation(?s:.*)join http://127.0.0.1:\d+/m/(\w+)\nOnly this machine"))[1]
    state = await (await host.guest()).state(match)
    assert (state["private"], state["settings"]["clock"]) == (True, None)

    program = await logik("play", "--invite", "--open", "--clock", "2d")
    state = await (await host.guest()).state((await program.says(r"/m/(\w+)"))[1])
    assert (state["private"], state["settings"]["clock"]) == (False, 172800)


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


async def test_join_without_a_name_returns_to_the_seat_that_is_saved_here(host, logik):
    match = await (await host.player("Bo")).create()
    for flags in ["--name", "Ada"], []:
        program = await logik("join", match, *flags)
        await program.says(r"Ada#\w+ \(Black\)(?s:.*)You are Black")
        await program.kill()


async def test_a_second_terminal_takes_a_free_seat_or_else_returns_to_the_first_ones(host, logik):
    first = await logik("play", "--invite")
    match = (await first.says(r"/m/(\w+)"))[1]
    assert await (await logik("join", match)).says("here you are sam-2(?s:.*)You are Black")
    third = await logik("join", match)
    await third.says("You are White")
    assert "another terminal" not in third.out


async def test_help_is_also_a_command(logik):
    assert await (await logik("help", "join")).says(r"Usage: logik join \[OPTIONS\] \[LINK\]\n")


async def test_the_channel_waits_and_moves_from_match_to_match(host, logik, home):
    program = await logik("watch")
    await program.says("Waiting for one to start")
    first = await host.duel()
    await host.clock.advance(1)
    await program.says(r"Ada#\w+ \(White\) v Bo#\w+ \(Black\)")
    second = await host.duel(rows=7)
    for match, white, black in first, second:
        await turn(match, white, black, 1, (BLACK_CODE, MISS))
        await program.says("Ada wins: the code was cracked in 1 row")
        await program.says("7 rows" if match == first[0] else "Waiting for one to start")
    program.process.send_signal(signal.SIGINT)
    assert await program.exit_code() == 130 and not home.exists()


async def test_failures_are_one_sentence_and_an_exit_code(host, logik, cleanup):
    full, *_ = await host.duel()
    unused = cleanup.enter_context(socket.socket())
    unused.bind(("127.0.0.1", 0))
    cases = [
        (["play", "--server", f"127.0.0.1:{unused.getsockname()[1]}"], 1, "nothing is listening there"),
        (["watch", "nothing"], 1, "There is no match 'nothing'"),
        (["join", full], 1, "That match is full. Watch it: "),
        (["join", host.url], 2, "names no match"),
        (["play", "--server", "ftp://x"], 2, "is not an address"),
        (["play", "--clock", "15d"], 2, "14 days"),
        (["play", full], 2, "logik join LINK"),
        (["resign", full, "--name", "Typo"], 1, "no identity of that name"),
        (["serve", "--limit", "conections=5"], 2, "Did you mean connections?"),
        (["serve", "--db", ":memory:"], 2, "needs a file"),
        (["history", "--all", "--player", "k3v7"], 2, "cannot go with --player"),
        (["verify", "missing.txt"], 1, "No such file"),
        (["play", "--open"], 2, "needs --invite"),
        (["play", "--name", "a\x1b"], 2, "control"),
    ]
    programs = [await logik(*arguments) for arguments, *_ in cases]
    for program, (_, code, cause) in zip(programs, cases, strict=True):
        assert await program.exit_code() == code
        assert cause in program.err and program.err.count("\n") == 1


async def test_the_channel_leaves_a_deserted_match_for_a_live_one(host, logik):
    gone = await host.player("Gone")
    await gone.create(settings={"mode": "solo"})
    gone.drop()
    program = await logik("watch")
    await program.says("Waiting for Gone")
    await host.duel()
    assert await program.says("here is another(?s:.*)Ada")


async def test_odd_arguments_get_a_sentence(logik):
    cases = {"No such file": ["verify", "~nobody.json"], "not valid Unicode": ["history", "--player", "\udce9"]}
    for cause, arguments in cases.items():
        program = await logik(*arguments)
        assert await program.exit_code() and cause in program.err


@pytest.mark.parametrize(
    ("words", "cause"), [("variants >/dev/full", "No space left"), ("verify - <&-", "Cannot read")]
)
async def test_odd_streams_get_a_sentence(logik, words, cause):
    program = await logik("-c", f"{sys.executable} -m logik_client {words}", program="sh")
    assert await program.exit_code() == 1 and cause in program.err and program.err.count("\n") == 1


async def test_load_checks_hints_and_reports(host, proxy, logik):
    flags = "load", "--players", 6, "--pace", 0, "--duration", 0.5
    honest = await logik(*flags, "--server", host.url, "--json")
    proxy.down = lambda m: [m | {"rows": [row | {"white": 9} for row in m["rows"]]} if m["type"] == "revealed" else m]
    false = await logik(*flags, "--server", proxy.url)
    assert await honest.exit_code() == 0 and await false.exit_code() == 1 and "hint was wrong" in false.out
    report = json.loads(honest.out)
    assert report["turns"] > 0 and report["p50_ms"] <= report["p99_ms"] and report["errors"] == {}
