import json
import textwrap
from contextlib import suppress

import psutil
import pytest

# It plays the first code that fits. `{before_guess}` sees the `rows` of this game, and the `games` since its start.
_FIRST_FIT = """
import itertools, os, subprocess, sys, time

def hint(code, guess):
    black = sum(a == b for a, b in zip(code, guess))
    return black, sum(min(code.count(peg), guess.count(peg)) for peg in set(guess)) - black

games = 0
for line in sys.stdin:
    with open(__file__ + ".log", "a") as log:
        log.write(line)
    match line.split():
        case ["game", pegs, colours, *_]:
            left = list(map("".join, itertools.permutations("1234567890"[: int(colours)], int(pegs))))
            games, rows = games + 1, []
        case ["code"]:
            print(left[-1], flush=True)
        case ["guess"]:
            row = left[0]
{before_guess}
            print(row, flush=True)
        case ["hint", black, white]:
            rows.append((int(black), int(white)))
            left = [code for code in left if hint(code, left[0]) == rows[-1]]
"""


@pytest.fixture
def solver(tmp_path):
    """Writes a program for boards whose codes repeat no colour. What it reads is kept beside it, in a `.log`."""

    def write(before_guess="", name="solver.py"):
        path = tmp_path / name
        path.write_text(_FIRST_FIT.format(before_guess=textwrap.indent(before_guess, " " * 12)))
        return path

    return write


@pytest.fixture
def arena(logik):
    """The entrants of `--json`, by default on a board of 60 codes."""

    async def run(*arguments, variant="codebreaker-easy"):
        program = await logik("arena", *arguments, "--variant", variant, "--json")
        assert await program.exit_code() == 0, program.err
        return json.loads(program.out)["entrants"]

    return run


@pytest.fixture
def sleepers(tmp_path):
    """Gives the live processes whose command lines name this test's folder and `sleeper`."""

    def find():
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                found += [process] * (f"{tmp_path}/sleeper" in process.cmdline())
        return found

    yield find
    for process in find():
        process.kill()
