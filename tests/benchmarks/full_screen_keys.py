"""The CPU that a key costs the full screen: `python -m tests.benchmarks.full_screen_keys [LOGIK]`.

It types at the real command on a pseudo-terminal, and takes off what that uses while idle. `LOGIK` is the path of
another release's command.
"""

import asyncio
import os
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from logik_protocol import VARIANTS
from tests.benchmarks.harness import server
from tests.support.programs import LOGIK
from tests.support.screen import Screen

BOARDS = {"codebreaker-intermediate": 2, "master-extreme": 28}
"""With the number of turns that have been played."""
KEYS = "123\x7f\x7f\x7f" * 10
PAUSE = 0.08
RUNS = 3


def cpu_seconds(pid):
    return sum(int(each.read_text().split()[0]) for each in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


async def cpu_rate(screen, keys):
    """The CPU seconds and the seconds that it takes to type them."""
    pid = screen.program.process.pid
    before, began = cpu_seconds(pid), time.monotonic()
    for key in keys:
        screen.type(key)
        await asyncio.sleep(PAUSE)
    return cpu_seconds(pid) - before, time.monotonic() - began


async def milliseconds_a_key(running, program, variant, turns):
    pegs = VARIANTS[variant].pegs
    rival = await running.player("Bo")
    match = await rival.create(settings={"variant": variant, "clock": 600})
    async with AsyncExitStack() as cleanup:
        screen = await Screen.start(cleanup, "join", match, "--server", running.url, program=program)
        await rival.next("joined")
        await rival.set_code(match, list(range(pegs)))
        await screen.shows("Set your code")
        for turn in range(turns + 1):
            screen.type("7654321"[-pegs:], "enter")
            await rival.next("guessed" if turn else "prompt", turn=turn or 1)
            if turn:
                await rival.guess(match, turn, list(range(1, pegs + 1)))
            await screen.shows(f"(?i)Your guess.? +Turn {turn + 1} ")
        costs = []
        for _ in range(RUNS):
            idle, idle_seconds = await cpu_rate(screen, [""] * 25)
            busy, seconds = await cpu_rate(screen, KEYS)
            costs.append(1000 * (busy - idle * seconds / idle_seconds) / len(KEYS))
        print(f"{variant}, turn {turns + 1}: {median(costs):.1f} ms a key, {idle / idle_seconds:.1%} of a core idle")
        return median(costs)


async def main(program=LOGIK):
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"XDG_DATA_HOME": home, "LANGUAGE": "en"}
        async with server() as running:
            small, large = [await milliseconds_a_key(running, program, *each) for each in BOARDS.items()]
    print(f"The largest board costs {large / small:.2f} times the small one.")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
