"""What idle lobby tabs cost while two matches start each second. A tab asks for its two lists at each change.

python -m tests.benchmarks.lobby
"""

import asyncio
import time
from collections import Counter

from logik_server.runtime.process import prepare_for_many_sockets
from tests.benchmarks.harness import cpu_seconds, server

SECONDS = 20
A_CLASS = 40


async def idle(tab, replies):
    await tab.ok("browse", follow=True)
    while True:
        await tab.next("lobby_changed")
        for kind in "browse", "unfinished":
            replies[(await tab.ask(kind)).get("code", "ok")] += 1
        tab.log.clear()


async def measure(count):
    async with server("--trusted-proxy", "127.0.0.1") as running:
        tabs = [await running.player(headers={"X-Forwarded-For": f"192.0.2.{n // A_CLASS}"}) for n in range(count)]
        replies = Counter()
        idling = [asyncio.create_task(idle(tab, replies)) for tab in tabs]
        pid = running.program.process.pid
        began, before = time.monotonic(), cpu_seconds(pid)
        for _ in range(2 * SECONDS):
            await asyncio.gather(running.duel(), asyncio.sleep(0.5))
        busy = (cpu_seconds(pid) - before) / (time.monotonic() - began)
        print(f"{count:,} tabs, {A_CLASS} to an address: {busy:.0%} of a core, replies {dict(replies)}")
        for task in idling:
            task.cancel()


async def main():
    for count in A_CLASS, 1000:
        await measure(count)


if __name__ == "__main__":
    with asyncio.Runner(loop_factory=prepare_for_many_sockets()) as runner:
        runner.run(main())
