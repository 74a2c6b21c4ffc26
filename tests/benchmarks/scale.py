"""One server under load. With no argument, every part runs in turn.

python -m tests.benchmarks.scale [crowd] [idle] [spectators] [churn] [start]
"""

import asyncio
import statistics
import sys
import tempfile
import time

import msgpack
from websockets.frames import Frame, Opcode

from logik_client.address import read_address
from logik_server.runtime.process import prepare_for_many_sockets
from logik_terminal.load_generator import Load
from tests.benchmarks.harness import cpu_seconds, mebibytes, reveal_delays, server, summary
from tests.support.host import MISS, until
from tests.support.programs import Program


async def crowd():
    for players in 1000, 10_000:
        async with server("--no-rate-limits") as running:
            pid = running.program.process.pid
            idle = mebibytes(pid)
            async with Load(read_address(running.url), players, pace=5) as load:
                cpu = cpu_seconds(pid)
                await asyncio.sleep(40)
                cost, memory = (cpu_seconds(pid) - cpu) / len(load.delays), (mebibytes(pid) - idle) / players
                print(f"{players:,} players: {summary(load.delays)}, {load.errors.total()} errors")
                print(f"  {1e6 * cost:.0f} µs a turn, {1024 * memory:.1f} KiB a player")
                if players == 10_000:
                    await restart(running, load)


async def restart(running, load):
    await running.kill()
    killed = time.monotonic()
    await until(lambda: load.in_matches < load.players)
    await running.start()
    while load.in_matches < load.players or load.errors.total() < load.players:
        await asyncio.sleep(0.1)
    print(f"  all back in their matches {time.monotonic() - killed:.1f} s after a kill; {dict(load.errors)}")


async def idle():
    async with server() as running:
        print(f"idle: {summary(await reveal_delays(running, 15))}")


class Watcher(asyncio.Protocol):
    """So light that thousands of them time the server rather than themselves. It notes when each reveal comes."""

    def __init__(self, hello, match):
        self._requests = {"type": "hello", "protocol": 1, **hello}, {"type": "watch", "match": match}
        self.watching, self.reveals = False, []

    def connection_made(self, transport):
        self.transport = transport
        transport.write(
            b"GET /ws HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )

    def data_received(self, data):
        if b"revealed" in data:
            self.reveals.append(time.monotonic())
        elif data.startswith(b"HTTP/1.1 101"):
            self.transport.write(
                b"".join(Frame(Opcode.BINARY, msgpack.packb(r)).serialize(mask=True) for r in self._requests)
            )
        self.watching = self.watching or b"boards" in data


async def spectators():
    async with server("--no-rate-limits") as running:
        match, white, black = await running.duel(rows=30)
        watchers = [Watcher({"guest": True}, match) for _ in range(5000)]
        players = [Watcher({"token": player.token}, match) for player in (white, black)]
        for watcher in *watchers, *players:
            await asyncio.get_running_loop().create_connection(lambda w=watcher: w, "127.0.0.1", running.port)
        await until(lambda: all(watcher.watching for watcher in (*watchers, *players)))
        await asyncio.sleep(1.5)
        sent = []
        for turn in range(1, 21):
            await white.guess(match, turn, MISS)
            await asyncio.sleep(0.3)
            sent.append(time.monotonic())
            await black.guess(match, turn, MISS)
            await asyncio.sleep(0.4)
        for name, group in ("players", players), ("spectators", watchers):
            slowest = [1000 * (max(each.reveals[at] for each in group) - began) for at, began in enumerate(sent)]
            print(f"last of the {name}: median {statistics.median(slowest):.0f} ms, worst {max(slowest):.0f} ms")
        first = sum(max(p.reveals[at] for p in players) <= min(w.reveals[at] for w in watchers) for at in range(20))
        print(f"  both players came before every spectator in {first} of 20 turns")


async def churn():
    async with server("--no-rate-limits") as running, Load(read_address(running.url), 200, pace=0, rows=1) as load:
        memory = []
        for matches in range(10_000, 50_001, 10_000):
            while load.matches < matches:
                await asyncio.sleep(0.2)
            memory.append(f"{mebibytes(running.program.process.pid):.1f}")
        print(f"MiB after each 10,000 matches: {', '.join(memory)}; {load.errors.total()} errors")


async def start():
    for arguments, sign in (["--help"], "Commands"), (["solo", "--new"], "Your guess"):
        times = []
        for _ in range(11):
            with tempfile.TemporaryDirectory() as home:
                began = time.monotonic()
                program = await Program.start_at_terminal(*arguments, env={"XDG_DATA_HOME": home, "TERM": "xterm"})
                await program.says(sign)
                times.append(time.monotonic() - began)
                await program.kill()
        print(f"logik {arguments[0]}: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (crowd, idle, spectators, churn, start)}
    for name in sys.argv[1:] or parts:
        with asyncio.Runner(loop_factory=prepare_for_many_sockets()) as runner:
            runner.run(parts[name]())
