"""Turns a second and CPU a turn on PostgreSQL and Redis, with a match's players on one node and on two.

python -m tests.benchmarks.cluster [RUNS]

The cases take turns, and each is reported by its run with the least CPU. PostgreSQL, Redis, the nodes and the load
share one machine, so more nodes add work and no cores. Players apart cost more because each node reads the other's move
back from the database. Those reads are batched, which saves less the fewer moves a node has at a time.
"""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from typing import NamedTuple

from logik_client.address import read_address
from logik_server.runtime.process import prepare_for_many_sockets
from logik_terminal.load_generator import Load
from tests.benchmarks.harness import cpu_seconds, family_seconds, mebibytes, server, summary
from tests.support.services import Postgres, Redis, running

SECONDS = 10


class Case(NamedTuple):
    """`apart` seats the two players of each match on different nodes, which is the costly way."""

    nodes: int
    apart: bool
    players: int = 400
    pace: float = 0


CASES = [
    Case(1, apart=False),
    Case(2, apart=False),
    Case(2, apart=True),
    Case(8, apart=True),
    Case(1, apart=False, players=2000, pace=5),
    Case(2, apart=True, players=2000, pace=5),
]


class Spread(Load):
    def __init__(self, urls, case):
        places = [number if case.apart else number // 2 for number in range(case.players)]
        self._addresses = [read_address(urls[place % len(urls)]) for place in places]
        super().__init__(None, case.players, case.pace)

    address = property(lambda self: self._addresses.pop(), lambda self, _: None)


async def measure(postgres, redis, case):
    """Gives the nodes' CPU a turn, and a row of the table."""
    async with AsyncExitStack() as stack:
        flags, db = ("--no-rate-limits", "--redis", redis.url), postgres.new_database()
        nodes = [await stack.enter_async_context(server(*flags, db=db)) for _ in range(case.nodes)]
        pids = [node.program.process.pid for node in nodes]
        idle = sum(map(mebibytes, pids))
        load = await stack.enter_async_context(Spread([node.url for node in nodes], case))

        def used():
            return sum(map(cpu_seconds, pids)), family_seconds(postgres.pid), cpu_seconds(redis.pid)

        await asyncio.sleep(2)
        load.delays.clear()
        before, began = used(), time.monotonic()
        await asyncio.sleep(SECONDS)
        turns = len(load.delays)
        costs = [1e6 * (now - then) / turns for now, then in zip(used(), before, strict=True)]
        memory = 1024 * (sum(map(mebibytes, pids)) - idle) / case.players
        figures = [turns / (time.monotonic() - began), *costs, memory, load.errors.total()]
        cells = [*map(str, case), *(f"{figure:,.0f}" for figure in figures), summary(load.delays)]
        return costs[0], f"| {' | '.join(cells)} |"


def main(runs):
    found = {case: [] for case in CASES}
    with running(Postgres) as postgres, running(Redis) as redis:
        for case in CASES * runs:
            with asyncio.Runner(loop_factory=prepare_for_many_sockets()) as runner:
                found[case].append(runner.run(measure(postgres, redis, case)))
            print(found[case][-1][1], file=sys.stderr)
    print("| Nodes | Apart | Players | Pace | Turns a second | µs: nodes | PostgreSQL | Redis | KiB | Errors | Delay |")
    least = [min(each) for each in found.values()]
    print(*(row for _cost, row in least), sep="\n")
    one, together, apart = (cost for cost, _row in least[:3])
    print(f"Apart costs {apart / one:.2f} times one node, and {apart / together:.2f} times together on two.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
