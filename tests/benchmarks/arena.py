"""Games a second in the arena and through the library, and the arena's memory.

python -m tests.benchmarks.arena
"""

import asyncio
import json
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from logik_protocol import Settings
from tests.benchmarks.harness import mebibytes, server
from tests.support.programs import Program

# Its rows differ, so that no cache can help, and hardly ever crack the code, so that a game has all ten.
TRIVIAL = r"""
import itertools, os, sys
rows = itertools.cycle(map(bytes, itertools.product(*[b"12345678"] * 5, b"\n")))
for line in sys.stdin.buffer:
    if line == b"guess\n":
        os.write(1, next(rows))
"""


async def library_rate(games, *flags):
    async with server(*flags) as running:
        client = await running.client("Trivial", bot=True)
        began = time.monotonic()
        for _ in range(games):
            match = await client.create(Settings(mode="solo"))
            async for prompt in match.prompts():
                await match.try_play(prompt, (0, 0, 1, 2, prompt.turn % 8))
        return games / (time.monotonic() - began)


async def arena(entrant, games):
    """Games a second, counting the command's start, and the peak memory of the command and its workers."""
    began, peak = time.monotonic(), 0
    program = await Program.start("arena", entrant, "--games", games, "--json")
    exited = asyncio.create_task(program.process.wait())
    while not exited.done():
        with suppress(OSError, StopIteration):
            pids = program.process.pid, *(worker.name for worker in program.children())
            peaks = [mebibytes(pid, "VmHWM") for pid in pids]
            peak = max(peak, sum(peaks))
        await asyncio.wait([exited], timeout=0.5 if time.monotonic() - began > 1 else 0.05)  # A look takes from a core.
    rate = games / (time.monotonic() - began)
    assert await program.exit_code() == 0 and not json.loads(program.out)["entrants"][0]["faults"]
    return rate, peak


async def main():
    print(f"the library, with the default limits: {await library_rate(100):.1f} games a second")
    library = await library_rate(500, "--no-rate-limits")
    print(f"the library, with no limits: {library:.1f} games a second")
    with tempfile.TemporaryDirectory() as folder:
        (trivial := Path(folder) / "trivial.py").write_text(TRIVIAL)
        for games in 1000, 20_000, 200_000:
            rate, peak = await arena(trivial, games)
            print(
                f"the arena, {games:,} games: {rate:,.0f} a second, {rate / library:.0f} times that, in {peak:.1f} MiB"
            )


if __name__ == "__main__":
    asyncio.run(main())
