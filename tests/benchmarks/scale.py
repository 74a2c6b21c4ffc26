"""One server under load. With no argument, every part runs in turn.

python -m tests.benchmarks.scale [crowd] [comeback] [idle] [spectators] [churn] [start]

The server has its default settings, so every move is on disk before it is answered. Only the rate limits are lifted,
because all the load comes from one address. In `crowd`, each player moves about every 5 s, for 40 s. A busier server
spends less CPU on a turn but answers later, because more moves share each commit. Without Python's bytecode cache,
`start` takes longer.
"""

import asyncio
import gc
import random
import statistics
import sys
import tempfile
import time

from logik_client.address import read_address
from logik_server.runtime.process import prepare_for_many_sockets
from logik_terminal.load_generator import Load
from tests.benchmarks.bare_socket import BareSocket, frame
from tests.benchmarks.harness import cpu_seconds, mebibytes, reveal_delays, server, summary
from tests.support.host import MISS, until
from tests.support.programs import Program

PACE = 5


class BarePair:
    """A delay runs from when a turn's second guess was due until both players have the reveal."""

    def __init__(self, delays):
        self._delays = delays
        self._turn = self._revealed = 0

    async def sit_down(self, running):
        self._match, *peers = await running.duel(rows=30)
        self.sockets = [
            await BareSocket.watch(running.port, {"token": p.token}, self._match, self._hear) for p in peers
        ]
        for peer in peers:
            peer.drop()

    def play(self, due):
        """White guesses some time before Black."""
        self._turn += 1
        self._due = due
        guess = frame(type="guess", match=self._match, round=1, turn=self._turn, guess=MISS)
        for socket, at in zip(self.sockets, (due - random.uniform(0, PACE / 2), due), strict=True):
            asyncio.get_running_loop().call_later(at - time.monotonic(), socket.send, guess)

    def _hear(self):
        self._revealed += 1
        if self._revealed == 2 * self._turn:
            self._delays.append(time.monotonic() - self._due)
            self.play(self._due + PACE * random.uniform(0.8, 1.2))

    @property
    def is_stuck(self):
        return time.monotonic() - self._due > 1 or any(socket.refused for socket in self.sockets)


async def crowd():
    for players in 1000, 10_000:
        async with server("--no-rate-limits") as running:
            pid, delays = running.program.process.pid, []
            pairs = [BarePair(delays) for _ in range(players // 2)]
            for at in range(0, len(pairs), 100):
                await asyncio.gather(*(pair.sit_down(running) for pair in pairs[at : at + 100]))
            await running.clear()
            gc.collect()
            gc.freeze()
            for pair in pairs:
                pair.play(time.monotonic() + PACE * random.uniform(0.5, 1.5))
            cpu = cpu_seconds(pid)
            await asyncio.sleep(40)
            print(f"{players:,} players: {summary(delays)}, {sum(pair.is_stuck for pair in pairs)} stuck or refused")
            print(f"  {1e6 * (cpu_seconds(pid) - cpu) / len(delays):.0f} µs a turn")


async def comeback():
    async with server("--no-rate-limits") as running:
        pid = running.program.process.pid
        idle = mebibytes(pid)
        async with Load(read_address(running.url), 10_000, pace=PACE) as load:
            await asyncio.sleep(10)
            print(f"10,000 players of logik load: {1024 * (mebibytes(pid) - idle) / load.players:.1f} KiB a player")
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


async def spectators():
    async with server("--no-rate-limits") as running:
        match, white, black = await running.duel(rows=30)

        async def reveal_times(hello):
            times = []
            await BareSocket.watch(running.port, hello, match, lambda: times.append(time.monotonic()))
            return times

        watchers = [await reveal_times({"guest": True}) for _ in range(5000)]
        players = [await reveal_times({"token": player.token}) for player in (white, black)]
        await asyncio.sleep(1.5)
        sent = []
        for turn in range(1, 21):
            await white.guess(match, turn, MISS)
            await asyncio.sleep(0.3)
            sent.append(time.monotonic())
            await black.guess(match, turn, MISS)
            await asyncio.sleep(0.4)
        for name, group in ("players", players), ("spectators", watchers):
            slowest = [1000 * (max(each[at] for each in group) - began) for at, began in enumerate(sent)]
            print(f"last of the {name}: median {statistics.median(slowest):.0f} ms, worst {max(slowest):.0f} ms")
        first = sum(max(p[at] for p in players) <= min(w[at] for w in watchers) for at in range(20))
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
    for arguments, sign in (["--help"], "Usage"), (["solo", "--new"], "Your guess"):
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
    parts = {part.__name__: part for part in (crowd, comeback, idle, spectators, churn, start)}
    for name in sys.argv[1:] or parts:
        with asyncio.Runner(loop_factory=prepare_for_many_sockets()) as runner:
            runner.run(parts[name]())
