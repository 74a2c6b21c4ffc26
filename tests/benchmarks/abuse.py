"""What one address that does its worst costs everyone else, under the default limits and on the large database.

python -m tests.benchmarks.abuse [DATABASE [ABUSE ...]]

The abuser opens nearly all the connections that it may, and repeats a request as fast as it is answered, mostly in its
dearest form. Meanwhile three pairs of people play for 5 s and let a clock run out. Then they sign in, ask for an
analysis and play a bot. The server's share of a core is over those 5 s, and includes their play.
"""

import asyncio
import multiprocessing
import os
import shutil
import sys
import tempfile
import time

from logik_terminal.load_generator import percentile
from tests.benchmarks import abusers
from tests.benchmarks.costs import copy_of_database
from tests.benchmarks.harness import cpu_seconds, mebibytes, reveal_delays, server
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn

HEAD_START = 3
SECONDS = 5
DUELS = 3


async def timed(work):
    began = time.monotonic()
    await work
    return time.monotonic() - began


async def run_out_a_clock(running):
    match, white, _ = await running.duel(clock=5)
    return await timed(white.next("ended", match=match))


async def get_an_analysis(running):
    match, white, black = await running.duel()
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    return await timed(white.ok("analyse", match=match))


async def play_a_bot(running):
    player = await running.player()
    match = await player.create(bot="easy")
    await player.set_code(match, WHITE_CODE)
    await player.next("prompt", turn=1)
    await player.guess(match, 1, MISS)
    return await timed(player.next("revealed", turn=1))


async def beside(name, db):
    async with server(db=db) as running:
        abuser = multiprocessing.get_context("spawn").Process(target=abusers.abuse, args=[running.url, name, 60])
        if name != "nothing":
            abuser.start()
        await asyncio.sleep(HEAD_START)
        try:
            pid, began = running.program.process.pid, time.monotonic()
            used = cpu_seconds(pid)
            duels = [reveal_delays(running, SECONDS) for _ in range(DUELS)]
            clock, *delays_by_duel = await asyncio.gather(run_out_a_clock(running), *duels)
            share = (cpu_seconds(pid) - used) / (time.monotonic() - began)
            delays = [delay for each in delays_by_duel for delay in each]
            seconds = clock, await timed(running.player()), await get_an_analysis(running), await play_a_bot(running)
            assert name == "nothing" or abuser.is_alive()
        finally:
            if abuser.is_alive():
                abuser.kill()
        figures = " | ".join(f"{each:.2f}" for each in seconds)
        delay = 1000 * percentile(delays, 0.99)
        print(f"| {name} | {delay:.1f} | {figures} | {share:.0%} | {mebibytes(pid):.0f} |", flush=True)


async def main():
    print("| Abuse | p99 delay, ms | A 5 s clock, s | Sign-in, s | Analysis, s | Bot's move, s | Core | MiB |")
    with tempfile.TemporaryDirectory() as folder:
        built = await copy_of_database(folder)
        for name in sys.argv[2:] or ["nothing", *abusers.NAMES]:
            with tempfile.TemporaryDirectory() as scratch:
                db = shutil.copy(built, scratch)
                os.sync()  # or the server's commits would wait for the copy to reach the disk
                await beside(name, db)


if __name__ == "__main__":
    asyncio.run(main())
