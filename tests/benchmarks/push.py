"""Times web push, from a request to the moment when a push service on loopback has decrypted what it caused.

python -m tests.benchmarks.push [POSTGRESQL_URL]

The first push loads the sender's libraries. Another connection pings all the while, to show how long the event loop is
held up.
"""

import asyncio
import statistics
import sys
import time

from tests.benchmarks.harness import server
from tests.benchmarks.swiss import PLAYERS, slowest_ping
from tests.support.club import Club
from tests.support.host import MISS
from tests.support.push_service import PushService

TURNS = 29


async def timed(bystander, request, endpoints):
    """The milliseconds until the last push, and those of the slowest ping."""
    began = time.perf_counter()
    done = asyncio.gather(request, *(each.next() for each in endpoints))
    pinging = asyncio.create_task(slowest_ping(bystander, done))
    await done
    return 1000 * (time.perf_counter() - began), 1000 * await pinging


async def main():
    service = await PushService().start()
    flags = "--no-rate-limits", "--push-service", service.url
    async with server(*flags, db=sys.argv[1] if sys.argv[1:] else None) as running:
        bystander = await running.guest()
        match, white, black = await running.duel(clock=86400, rows=TURNS + 1)
        endpoint = service.new_endpoint()
        await white.ok("subscribe", **endpoint.fields)
        moves = []
        for turn in range(1, TURNS + 1):
            await white.guess(match, turn, MISS)
            moves.append(await timed(bystander, black.guess(match, turn, MISS), [endpoint]))
        print("The first push: {:.0f} ms, slowest ping {:.0f} ms".format(*moves[0]))
        print(f"A due move: median {statistics.median(took for took, _ in moves[1:]):.1f} ms")

        club = await Club(running).open(PLAYERS)
        endpoints = [service.new_endpoint() for _ in club.players]
        for player, each in zip(club.players.values(), endpoints, strict=True):
            await player.ok("subscribe", **each.fields)
        took, ping = await timed(bystander, club.organise("start_tournament"), endpoints)
        print(f"A round of {PLAYERS}: {took:.0f} ms, slowest ping {ping:.0f} ms")
    await service.close()


if __name__ == "__main__":
    asyncio.run(main())
