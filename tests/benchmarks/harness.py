"""What the benchmarks share. They need Linux, and use only loopback."""

import asyncio
import os
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from logik_terminal.load_generator import percentile
from tests.support.host import MISS
from tests.support.programs import ServerProcess


@asynccontextmanager
async def server(*flags, db=None):
    with tempfile.TemporaryDirectory() as folder:
        running = await ServerProcess("--db", db or Path(folder) / "logik.db", *flags).start()
        try:
            yield running
        finally:
            await running.close()


def mebibytes(pid, field="VmRSS"):
    """`VmHWM` gives the peak."""
    line = next(line for line in Path(f"/proc/{pid}/status").read_text().splitlines() if line.startswith(field))
    return int(line.split()[1]) / 1024


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def family_seconds(pid):
    total = cpu_seconds(pid)
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with suppress(OSError):
            total += cpu_seconds(child)
    return total


def summary(delays):
    p50, p99 = (1000 * percentile(delays, share) for share in (0.5, 0.99))
    return f"p50 {p50:.1f} ms, p99 {p99:.1f} ms over {len(delays):,} turns"


async def reveal_delays(running, seconds, pause=0.025):
    """Two people play. A delay runs from sending a turn's second guess until both have the reveal."""
    delays, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        match, white, black = await running.duel(rows=30)
        for turn in range(1, 31):
            await white.guess(match, turn, MISS)
            await asyncio.sleep(pause)
            sent = time.monotonic()
            await black.send("guess", match=match, round=1, turn=turn, guess=MISS)
            for player in black, white:
                await player.next("revealed", turn=turn)
            delays.append(time.monotonic() - sent)
        white.drop(), black.drop()
    return delays
