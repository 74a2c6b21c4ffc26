"""`logik load`."""

import asyncio
import sys
import time
from typing import Annotated

from typer import Exit, Option

from logik_client.address import read_address
from logik_console.output import Json, show
from logik_console.running import FAILED, MISUSED, fail
from logik_protocol.errors import Refusal
from logik_terminal.commands import embedded
from logik_terminal.commands.running import run
from logik_terminal.identity.passwords import enter, known_password
from logik_terminal.load import Load, percentile
from logik_terminal.racing import first


def load(
    server: Annotated[str, Option(metavar="URL", help="A server of your own, run with --no-rate-limits.")],
    players: Annotated[int, Option(min=2, metavar="N", help="Two to a match.")] = 100,
    pace: Annotated[float, Option(min=0, max=100, metavar="SECONDS", help="Between turns; 0 is flat out.")] = 1,
    duration: Annotated[float, Option(min=0.1, metavar="SECONDS", help="How long to play once seated.")] = 20,
    json: Json = False,
) -> None:
    """As the host: play many matches against a server, and time it.

    The players and their private matches stay in its database.

    \b
    Example:
      logik load --server localhost --players 1000 --pace 5 --duration 60
    """

    async def work() -> None:
        address = read_address(server)
        if address.local:
            fail("Name a server that runs 'logik serve'.", MISUSED)
        async with enter(address):
            crowd = Load(address, players, pace, password=known_password(address))
        await first(_play(crowd, duration, json), _show_progress(crowd))

    run(work(), embedded.prepare_for_many_sockets())


async def _play(crowd: Load, duration: float, as_json: bool) -> None:
    try:
        async with crowd:
            began = time.monotonic()
            await asyncio.sleep(duration)
            delays, errors, seconds = crowd.delays.copy(), dict(crowd.errors), time.monotonic() - began
    except Refusal as refusal:
        fail(f"{refusal} For a load test, start the server with --no-rate-limits.")
    if not delays:
        fail(next(iter(errors), "No turn was played in that time. Raise --duration, or lower --pace."))
    p50, p99 = (round(1000 * percentile(delays, share), 1) for share in (0.5, 0.99))
    rate, seated = round(len(delays) / seconds, 1), crowd.players // 2 * 2
    figures = {"players": seated, "turns": len(delays), "turns_per_second": rate, "p50_ms": p50, "p99_ms": p99}
    lines = [
        f"{seated:,} players, {len(delays):,} turns, {rate:,} turns a second.",
        f"Delay from a turn's second guess to its reveal: p50 {p50} ms, p99 {p99} ms.",
        *([f"{count:,} times: {error}" for error, count in errors.items()] or ["No errors, and every hint was right."]),
    ]
    show(figures | {"errors": errors} if as_json else None, lines)
    if errors:
        raise Exit(FAILED)


async def _show_progress(crowd: Load) -> None:
    while True:
        await asyncio.sleep(2)
        progress = f"{crowd.in_matches:,} in matches, {len(crowd.delays):,} turns, {crowd.errors.total():,} errors"
        print(progress, file=sys.stderr)
