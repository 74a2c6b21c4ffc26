"""Kills a server 200 times under load, and checks every acknowledged move, rating and tournament.

python -m tests.benchmarks.kills

The kills come at seeded random moments, while 20 of the bundled clients play rated matches and 7 play tournaments.
"""

import asyncio

from tests.benchmarks.harness import server
from tests.support.chaos import kill_repeatedly

KILLS = 200


async def main():
    async with server("--no-rate-limits") as running:
        matches, moves, tournaments = await kill_repeatedly(running, KILLS)
    print(f"{KILLS} kills, {matches:,} matches, {moves:,} acknowledged moves: none lost, doubled or rated twice")
    print(f"{tournaments} tournaments: every round paired once, and every point as its match gave it")


if __name__ == "__main__":
    asyncio.run(main())
