"""How long bots think, what the solver holds, and what that costs other players.

python -m tests.benchmarks.bots
"""

import asyncio
import itertools
import time

from logik_protocol import VARIANTS, Settings, random_code
from tests.benchmarks.harness import mebibytes, reveal_delays, server, summary


async def play(client, variant, waits):
    """The bot breaks first in an alternating match, so the time between reveals is its own."""
    match = await client.create(Settings(variant=variant, mode="alternating"), bot="hard")
    with match.updates() as updates:
        await match.play(match.due, random_code(match.state.rules))
        rows, since = 0, time.monotonic()
        async for update in updates:
            if update.state.boards and len(update.state.boards[0].rows) > rows:
                waits.append(time.monotonic() - since)
                rows, since = rows + 1, time.monotonic()
            if update.state.prompt.round == 2:
                break
    await match.resign()
    match.leave()
    return match


async def main():
    async with server("--no-rate-limits") as running:
        client = await running.client("Ada", bot=True)
        for variant in VARIANTS:
            waits = []
            for _ in range(5):
                match = await play(client, variant, waits)
            print(f"{variant}: slowest of {len(waits)} moves {1000 * max(waits):.0f} ms")
        began = time.monotonic()
        await match.analyse()
        print(f"analysis of {len(match.state.boards[0].rows)} rows of {variant}: {time.monotonic() - began:.1f} s")

        async def keep_playing(variant):
            while True:
                await play(client, variant, [])

        variants = itertools.cycle(["master-extreme", *VARIANTS])
        crowd = [asyncio.create_task(keep_playing(next(variants))) for _ in range(50)]
        print(f"two people beside 50 bot matches: {summary(await reveal_delays(running, 20))}")
        peak = sum(mebibytes(worker.name, "VmHWM") for worker in running.program.children())
        print(f"peak memory of the solver's workers: {peak:.0f} MiB")
        for task in crowd:
            assert task.cancel()


if __name__ == "__main__":
    asyncio.run(main())
