"""Turns a second and CPU a turn on PostgreSQL and Redis, with one node and with two.

python -m tests.benchmarks.cluster
"""

import asyncio
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from logik_client.address import read_address
from logik_server.runtime.process import prepare_for_many_sockets
from logik_terminal.load_generator import Load
from tests.benchmarks.harness import cpu_seconds, mebibytes, server, summary
from tests.support.services import Postgres, Redis, running

SECONDS = 15


def family_seconds(pid):
    total = cpu_seconds(pid)
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with suppress(OSError):
            total += cpu_seconds(child)
    return total


class Spread(Load):
    """Seats the two players of each match on different nodes, which is the costly case."""

    def __init__(self, urls, players, pace):
        self._addresses = [read_address(urls[number % len(urls)]) for number in range(players)]
        super().__init__(None, players, pace)

    address = property(lambda self: self._addresses.pop(), lambda self, _: None)


async def measure(postgres, redis, count, players, pace):
    async with AsyncExitStack() as stack:
        flags, db = ("--no-rate-limits", "--redis", redis.url), postgres.new_database()
        nodes = [await stack.enter_async_context(server(*flags, db=db)) for _ in range(count)]
        pids = [node.program.process.pid for node in nodes]
        idle = sum(map(mebibytes, pids))
        load = await stack.enter_async_context(Spread([node.url for node in nodes], players, pace))

        def used():
            return sum(map(cpu_seconds, pids)), family_seconds(postgres.pid), cpu_seconds(redis.pid)

        await asyncio.sleep(2)
        load.delays.clear()
        before, began = used(), time.monotonic()
        await asyncio.sleep(SECONDS)
        turns, memory = len(load.delays), 1024 * (sum(map(mebibytes, pids)) - idle) / players
        costs = " | ".join(f"{1e6 * (now - then) / turns:.0f}" for now, then in zip(used(), before, strict=True))
        print(f"| {count} | {players:,} | {pace} | {turns / (time.monotonic() - began):,.0f} | {costs} |", end=" ")
        print(f"{summary(load.delays)} | {memory:.0f} KiB a player, {load.errors.total()} errors |", flush=True)


if __name__ == "__main__":
    print("| Nodes | Players | Pace | Turns a second | µs a turn: nodes | PostgreSQL | Redis | Delay | |")
    with running(Postgres) as postgres, running(Redis) as redis:
        for players, pace in (400, 0), (2000, 5):
            for count in 1, 2:
                with asyncio.Runner(loop_factory=prepare_for_many_sockets()) as runner:
                    runner.run(measure(postgres, redis, count, players, pace))
