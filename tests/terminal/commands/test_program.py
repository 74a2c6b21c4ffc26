import re
import shlex
import socket
import sys

import pytest


async def test_version(logik):
    program = await logik("--version")
    assert await program.exit_code() == 0 and re.fullmatch(r"logik \d+\.\d+\.\d+(\.dev\d+)?\n", program.out)


async def test_help_is_also_a_command(logik):
    assert await (await logik("help", "join")).says(r"Usage: logik join \[OPTIONS\] \[LINK\]\n")


@pytest.mark.usefixtures("default_server")
async def test_failures_are_one_sentence_and_an_exit_code(host, logik, cleanup):
    full, *_ = await host.duel()
    unused = cleanup.enter_context(socket.socket())
    unused.bind(("127.0.0.1", 0))
    cases = [
        (["play", "--server", f"127.0.0.1:{unused.getsockname()[1]}"], 1, "nothing is listening there"),
        (["watch", "nothing"], 1, "There is no match 'nothing'"),
        (["join", full], 1, "has no seat for a new player"),
        (["join", host.url], 2, "names no match"),
        (["play", "--server", "ftp://x"], 2, "is not an address"),
        (["play", "--clock", "15d"], 2, "14 days"),
        (["--name", "Ada", "play"], 2, "after the command"),
        (["play", full], 2, "logik join LINK"),
        (["resign", full, "--name", "Typo"], 1, "no identity called 'Typo'"),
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


@pytest.mark.usefixtures("default_server")
async def test_odd_arguments_get_a_sentence(logik):
    cases = {"No such file": ["verify", "~nobody.json"], "not valid Unicode": ["history", "--player", "\udce9"]}
    for cause, arguments in cases.items():
        program = await logik(*arguments)
        assert await program.exit_code() and cause in program.err


@pytest.mark.usefixtures("default_server")
@pytest.mark.parametrize(
    ("words", "cause"), [("variants >/dev/full", "No space left"), ("verify - <&-", "Cannot read")]
)
async def test_odd_streams_get_a_sentence(logik, words, cause):
    program = await logik("-c", f"{shlex.quote(sys.executable)} -m logik_terminal {words}", program="sh")
    assert await program.exit_code() == 1 and cause in program.err and program.err.count("\n") == 1
