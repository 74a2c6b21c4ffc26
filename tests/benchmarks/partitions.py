"""Cuts off or freezes a node at 200 seeded points, and gives the longest that this stopped another node.

python -m tests.benchmarks.partitions [SEED]

One of two nodes reaches the database through a relay, and eight players on it queue, play and are rated, over and over.
The fault strikes at a seeded byte of that traffic, in either direction. A cut passes nothing more, not even a
FIN, and a freeze is SIGSTOP. A stall lasts until the healthy node has taken in those players, ended their matches, and
paired and rated two more. Meanwhile a match with a 3 s clock goes on there, and must not time out. Four such pairs of
nodes run at once, two of them through PgBouncer.
"""

import asyncio
import sys
from collections import defaultdict
from random import Random

from tests.benchmarks.harness import server
from tests.support.partition import FAULTS, LONGEST_STALL, Cable, Partition
from tests.support.services import PgBouncer, Postgres, running, through

POINTS = 200
PAIRS_OF_NODES = 4


async def strike_repeatedly(url, route, random, stalls):
    async with (
        Cable(url) as cable,
        server("--no-rate-limits", db=cable.url) as victim,
        server("--no-rate-limits", db=url) as healthy,
    ):
        partition = Partition(cable, victim, healthy)
        for number in range(POINTS // PAIRS_OF_NODES):
            fault = FAULTS[number % len(FAULTS)]
            stalls[route, fault].append(await partition.stall(fault, random))
        for node in victim, healthy:
            assert "Traceback" not in node.program.err, node.program.err


async def main(postgres, pgbouncer, seed):
    stalls = defaultdict(list)
    async with asyncio.TaskGroup() as group:
        for pair in range(PAIRS_OF_NODES):
            route, port = ("PgBouncer", pgbouncer.port) if pair % 2 else ("Direct", postgres.port)
            url = through(port, postgres.new_database())
            group.create_task(strike_repeatedly(url, route, Random(f"{seed} {pair}"), stalls))
    print("| Route | Fault | Points | Stalls over 2 s | Worst stall |")
    for (route, fault), seconds in sorted(stalls.items()):
        print(f"| {route} | {fault} | {len(seconds)} | {sum(each > 2 for each in seconds)} | {max(seconds):.1f} s |")
    assert max(map(max, stalls.values())) <= LONGEST_STALL


if __name__ == "__main__":
    with running(Postgres) as postgres, running(PgBouncer, postgres) as pgbouncer:
        asyncio.run(main(postgres, pgbouncer, sys.argv[1] if sys.argv[1:] else "0"))
