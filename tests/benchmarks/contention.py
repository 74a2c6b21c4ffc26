"""How busy the two things are that all nodes share: the lock that pairing takes, and the server's statistics rows.

python -m tests.benchmarks.contention

Players queue, win or lose in one row, and queue again, so each match is paired, rated and counted. Meanwhile
PostgreSQL's table of locks is sampled. The ceiling is the rate of matches at which that lock would always be held.
Take it from one node: where many share a few cores, a node that holds the lock must also wait for a core.
"""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack

import asyncpg

from logik_server.runtime.process import prepare_for_many_sockets
from tests.benchmarks.harness import server
from tests.support.host import MISS, WHITE_CODE
from tests.support.services import Postgres, Redis, running

SECONDS = 15
CASES = [(8, 0), (1, 40), (8, 40), (1, 400), (8, 400)]
"""Nodes and players."""

# A transaction that has written to the table keeps the server's rows until it commits, unless it is waiting for them.
SAMPLE = """
SELECT count(*) FILTER (WHERE locktype = 'advisory' AND granted) > 0 AS lock_held,
       count(*) FILTER (WHERE locktype = 'advisory' AND NOT granted) AS lock_waiters,
       count(*) FILTER (WHERE writes_tallies) > 0 AS rows_held,
       count(*) FILTER (WHERE writes_tallies AND waits_for_a_row AND query LIKE '%INTO tallies%') AS row_waiters
FROM (
    SELECT locktype, granted, query, wait_event IN ('transactionid', 'tuple') AS waits_for_a_row,
           relation = 'tallies'::regclass AND mode = 'RowExclusiveLock' AS writes_tallies
    FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE datname = current_database()
) AS locks
"""


async def keep_playing(player, ended):
    while True:
        await player.ok("queue")
        match = (await player.next("paired"))["match"]
        seat = (await player.next("state", match=match))["seat"]
        await player.set_code(match, WHITE_CODE)
        await player.next("prompt", match=match, turn=1)
        await player.guess(match, 1, MISS if seat else WHITE_CODE)
        await player.result(match)
        ended.add(match)
        await player.ok("unwatch", match=match)
        player.forget()


async def measure(postgres, redis, node_count, player_count):
    async with AsyncExitStack() as stack:
        flags, db = ("--no-rate-limits", "--redis", redis.url), postgres.new_database()
        nodes = [await stack.enter_async_context(server(*flags, db=db)) for _ in range(node_count)]
        players = [await nodes[number % node_count].player() for number in range(player_count)]
        observer = await asyncpg.connect(db)
        stack.push_async_callback(observer.close)
        ended, totals, samples = set(), Counter(), 0
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(keep_playing(player, ended)) for player in players]
            await asyncio.sleep(3)
            ended.clear()
            began = time.monotonic()
            while time.monotonic() < began + SECONDS:
                totals.update({name: int(value) for name, value in (await observer.fetchrow(SAMPLE)).items()})
                samples += 1
                await asyncio.sleep(0.01)
            for task in playing:
                task.cancel()
    rate = len(ended) / SECONDS
    cells = [node_count, player_count, f"{rate:.0f}"]
    for held, waiters in ("lock_held", "lock_waiters"), ("rows_held", "row_waiters"):
        share = totals[held] / samples
        cells += [f"{share:.1%}", f"{totals[waiters] / samples:.2f}", f"{rate / share:.0f}" if rate * share else ""]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main():
    print("| Nodes | Players | Matches a second | Lock held | Waiting | Ceiling | Rows held | Waiting | Ceiling |")
    with running(Postgres) as postgres, running(Redis) as redis:
        for case in CASES:
            with asyncio.Runner(loop_factory=prepare_for_many_sockets()) as runner:
                runner.run(measure(postgres, redis, *case))


if __name__ == "__main__":
    main()
