"""Matches a second on one node and on four, with PostgreSQL 4 ms away.

python -m tests.benchmarks.nodes

Every node has 50 players, who start a match, chat, set their codes and end it in one turn, over and over. They meet by
invitation on their own node, or through the queue, which also rates them and may seat them on two nodes. A relay makes
the distance, so that waiting sets the pace until the machine's cores do. Each case is the better of two runs.
"""

import asyncio
import time
from collections import Counter, deque
from contextlib import AsyncExitStack, closing, suppress
from functools import partial
from urllib.parse import urlsplit

from logik_server.runtime.process import prepare_for_many_sockets
from logik_terminal.load_generator import percentile
from tests.benchmarks.harness import cpu_seconds, family_seconds, server
from tests.support.host import WHITE_CODE
from tests.support.services import Postgres, Redis, running, through

ROUND_TRIP = 0.004
PAIRS = 25
SECONDS = 10


async def delay(reader, writer):
    pending = deque()

    def pass_on():
        data = pending.popleft()
        if not writer.is_closing():
            writer.write(data)

    with closing(writer), suppress(OSError):
        while data := await reader.read(65536):
            pending.append(data)
            asyncio.get_running_loop().call_later(ROUND_TRIP / 2, pass_on)


async def relay_to(port, near_reader, near_writer):
    far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(delay(near_reader, far_writer), delay(far_reader, near_writer))


class Run:
    def __init__(self):
        self.ended = set()
        self.delays = []
        self.refusals = Counter()

    async def ask(self, player, kind, **fields):
        while (reply := await player.ask(kind, **fields))["type"] == "error":
            self.refusals[reply["code"]] += 1
            await asyncio.sleep(0.2)
        return reply

    async def by_invitation(self, maker, taker):
        while True:
            match = (await self.ask(maker, "create"))["match"]
            await self.ask(taker, "join", match=match)
            await asyncio.gather(self.play(maker, match), self.play(taker, match))

    async def by_queue(self, *pair):
        async def keep_queueing(player):
            while True:
                await self.ask(player, "queue")
                await self.play(player, (await player.next("paired"))["match"])

        await asyncio.gather(*map(keep_queueing, pair))

    async def play(self, player, match):
        if (await player.next("state", match=match))["seat"]:
            await self.ask(player, "chat", match=match, text="good luck")
        await self.ask(player, "set_code", match=match, round=1, code=WHITE_CODE)
        await player.next("prompt", match=match, turn=1)
        sent = time.monotonic()
        await self.ask(player, "guess", match=match, round=1, turn=1, guess=WHITE_CODE)
        self.delays.append(time.monotonic() - sent)
        await player.result(match)
        await self.ask(player, "unwatch", match=match)
        player.forget()
        self.ended.add(match)


async def measure(postgres, nodes, way):
    """Gives the matches a second, and the rest of a row of the table."""

    def used():
        return sum(cpu_seconds(node.program.process.pid) for node in nodes), family_seconds(postgres.pid)

    run = Run()
    pairs = [(await node.player(), await node.player()) for node in nodes for _ in range(PAIRS)]
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(way(run, *pair)) for pair in pairs]
        await asyncio.sleep(2)
        run.ended.clear()
        run.delays.clear()
        before = used()
        await asyncio.sleep(SECONDS)
        costs = [f"{1000 * (now - then) / len(run.ended):.1f}" for now, then in zip(used(), before, strict=True)]
        for task in playing:
            task.cancel()
    for node in nodes:
        await node.clear()
    guess = percentile(run.delays, 0.95) / ROUND_TRIP
    return len(run.ended) / SECONDS, [*costs, f"{guess:.0f}", str(run.refusals.total())]


async def compare(postgres, redis):
    async with AsyncExitStack() as stack:
        url = postgres.new_database()
        relay = await asyncio.start_server(partial(relay_to, urlsplit(url).port), "127.0.0.1", 0)
        stack.callback(relay.close)
        flags, db = ("--no-rate-limits", "--redis", redis.url), through(relay.sockets[0].getsockname()[1], url)
        nodes = [await stack.enter_async_context(server(*flags, db=db)) for _ in range(4)]
        print("| Way | Nodes | Matches a second | ms a match: nodes | PostgreSQL | p95 guess, round trips | Refused |")
        for way in Run.by_invitation, Run.by_queue:
            for count in 1, 4:
                rate, cells = max([await measure(postgres, nodes[:count], way) for _ in range(2)])
                print(f"| {way.__name__} | {count} | {rate:.0f} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    loops = prepare_for_many_sockets()
    with running(Postgres) as postgres, running(Redis) as redis, asyncio.Runner(loop_factory=loops) as runner:
        runner.run(compare(postgres, redis))
