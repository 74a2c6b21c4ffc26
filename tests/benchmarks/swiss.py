"""Times each round of a Swiss of 256, from the request that starts it to the reply, when all its matches are stored.

python -m tests.benchmarks.swiss [POSTGRESQL_URL]

Another connection pings all the while, to show that the event loop is not held up.
"""

import asyncio
import sys
import time
from random import Random

from tests.benchmarks.harness import server
from tests.support.club import Club, games

PLAYERS = 256
ROUNDS = 15


async def slowest_ping(peer, during):
    slowest = 0
    while not during.done():
        began = time.perf_counter()
        await peer.ok("ping")
        slowest = max(slowest, time.perf_counter() - began)
        await asyncio.sleep(0.002)
    return slowest


async def main():
    random = Random(0)
    async with server("--no-rate-limits", db=sys.argv[1] if sys.argv[1:] else None) as running:
        club = await Club(running).open(PLAYERS, rounds=ROUNDS, pause=3600)
        bystander = await running.guest()
        for round in range(1, ROUNDS + 1):
            began = time.perf_counter()
            starting = asyncio.ensure_future(club.organise("start_tournament", round=round))
            ping = await slowest_ping(bystander, starting)
            print(f"Round {round}: {time.perf_counter() - began:.2f} s, slowest ping {1000 * ping:.0f} ms")
            await asyncio.gather(*(club.play(each, random.choice([0, 1, None])) for each in games(await club.look())))


if __name__ == "__main__":
    asyncio.run(main())
