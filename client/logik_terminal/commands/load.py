"""`logik load`."""

import asyncio
import sys
import time
from typing import Annotated

from typer import Exit, Option

from logik_client.address import read_address
from logik_console.output import Json, print_json
from logik_console.running import FAILED, MISUSED, fail
from logik_protocol.errors import Refusal
from logik_terminal.commands.support import groups, options
from logik_terminal.commands.support.connecting import run
from logik_terminal.concurrency import first_finished
from logik_terminal.identity.passwords import connect_with_password, known_password
from logik_terminal.load_generator import Load, percentile


@groups.logik.add(
    "Play many matches against a server, and time it.\n\nThe players and their private matches stay in its database.",
    "logik load --server localhost --players 1000 --pace 5 --duration 60",
)
def load(
    server: Annotated[str, options.server_option("A server of your own, run with --no-rate-limits.")],
    players: Annotated[int, Option(ge=2, metavar="N", description="Two to a match.")] = 100,
    pace: Annotated[float, Option(ge=0, le=100, metavar="SECONDS", description="Between turns; 0 is flat out.")] = 1,
    duration: Annotated[float, Option(ge=0.1, metavar="SECONDS", description="How long to play once seated.")] = 20,
    json: Json = False,
) -> None:
    from logik_server.embedding import prepare_for_many_sockets

    async def work() -> None:
        address = read_address(server)
        if address.local:
            fail("Name a server that runs 'logik serve'.", MISUSED)
        async with connect_with_password(address):
            crowd = Load(address, players, pace, password=known_password(address))
        await first_finished(_play(crowd, duration, json), _show_progress(crowd))

    run(work(), prepare_for_many_sockets())


async def _play(crowd: Load, duration: float, as_json: bool) -> None:
    try:
        async with crowd:
            began = time.monotonic()
            await asyncio.sleep(duration)
            delays = crowd.delays.copy()
            errors = dict(crowd.errors)
            seconds = time.monotonic() - began
    except Refusal as refusal:
        advice = "For a load test, start the server with --no-rate-limits."
        fail(f"{refusal} {advice}")
    if not delays:
        fail(next(iter(errors), "No turn was played in that time. Raise --duration, or lower --pace."))
    p50, p99 = (round(1000 * percentile(delays, share), 1) for share in (0.5, 0.99))
    rate = round(len(delays) / seconds, 1)
    seated = crowd.players // 2 * 2
    figures = {"players": seated, "turns": len(delays), "turns_per_second": rate, "p50_ms": p50, "p99_ms": p99}
    if as_json:
        print_json(figures | {"errors": errors})
    else:
        print(f"Players: {seated:,}. Turns: {len(delays):,}, or {rate:,} a second.")
        print(f"Delay from a turn's second guess to its reveal: p50 {p50} ms, p99 {p99} ms.")
        for error, count in errors.items():
            print(f"{count:,} x {error}")
        if not errors:
            print("No errors, and every hint was right.")
    if errors:
        raise Exit(FAILED)


async def _show_progress(crowd: Load) -> None:
    while True:
        await asyncio.sleep(2)
        progress = f"In matches: {crowd.in_matches:,}. Turns: {len(crowd.delays):,}. Errors: {crowd.errors.total():,}."
        print(progress, file=sys.stderr)
