"""What one client that floods and one that never reads cost everyone else, under the default limits.

python -m tests.benchmarks.abuse
"""

import asyncio
import multiprocessing
import threading
import time
from contextlib import suppress

import msgpack
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from tests.benchmarks.harness import mebibytes, reveal_delays, server, summary

SECONDS = 30


def abuse(url, match, reading):
    """Sends requests as fast as the socket takes them, and comes back whenever it is cut off."""
    burst = Frame(Opcode.BINARY, msgpack.packb({"type": "watch", "match": match})).serialize(mask=True) * 2000
    end = time.monotonic() + SECONDS + 5
    while time.monotonic() < end:
        with suppress(OSError, ConnectionClosed), connect(url, proxy=None, ping_interval=None, max_queue=1) as socket:
            socket.send(msgpack.packb({"type": "hello", "protocol": 1, "guest": True}))
            if reading:
                threading.Thread(target=drain, args=[socket], daemon=True).start()
            while time.monotonic() < end:
                socket.socket.sendall(burst)


def drain(socket):
    with suppress(ConnectionClosed):
        for _ in socket:
            pass


async def main():
    async with server() as running:
        pid = running.program.process.pid
        print(f"alone: {summary(await reveal_delays(running, 5))}, {mebibytes(pid):.1f} MiB")
        match, *_ = await running.duel()
        spawn = multiprocessing.get_context("spawn")
        abusers = [spawn.Process(target=abuse, args=[running.url, match, reading]) for reading in (True, False)]
        for abuser in abusers:
            abuser.start()
        delays, memory = [], []
        for _ in range(6):
            delays += await reveal_delays(running, SECONDS / 6)
            memory.append(f"{mebibytes(pid):.1f}")
        for abuser in abusers:
            abuser.kill()
        print(f"abused: {summary(delays)}; MiB every 5 s: {', '.join(memory)}")
        print(*[line for line in (await running.get("/metrics"))[2].decode().splitlines() if "refusals_total{" in line])


if __name__ == "__main__":
    asyncio.run(main())
