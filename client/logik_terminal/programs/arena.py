"""Plays entrants on the same codes. They take turns at the whole machine, so that none can slow another down."""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from multiprocessing.connection import Connection
from tempfile import TemporaryFile

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_terminal.programs.entrants import Entrant
from logik_terminal.programs.games import Arena, Games
from logik_terminal.programs.process import kill_marked, new_mark
from logik_terminal.programs.standings import FirstFault, Standing, Tally

_SECONDS_A_REPORT = 0.1


async def play(arena: Arena, entrants: Sequence[Entrant], report: Callable[[int], None]) -> list[Standing]:
    """`report` is told from time to time how many games are over."""
    with ExitStack() as files:
        field = [Games(arena, entrant, files.enter_context(TemporaryFile())) for entrant in entrants]
        first_faults = [
            await _play_in_workers(games, arena.workers, lambda: report(sum(each.over for each in field)))
            for games in field
        ]
        tallies = [Tally(arena.terms.rows, place) for place in range(len(field))]
        for outcomes in zip(*(games.outcomes() for games in field), strict=True):
            for tally in tallies:
                tally.add(outcomes)
    return [
        tally.standing(entrant.name, first_fault, games.forfeits)
        for entrant, games, tally, first_fault in zip(entrants, field, tallies, first_faults, strict=True)
    ]


async def _play_in_workers(games: Games, workers: int, report: Callable[[], None]) -> FirstFault | None:
    mark = new_mark()
    with ExitStack() as running:
        running.callback(kill_marked, mark)  # in case a worker is killed, and cannot end its own program
        pipes = []
        for worker in range(workers):
            receiver, sender = multiprocessing.Pipe(duplex=False)
            process = multiprocessing.get_context("fork").Process(target=_work, args=(games, worker, mark, sender))
            with sender:
                process.start()
            running.callback(process.join)
            running.callback(process.terminate)
            pipes.append(running.enter_context(receiver))
        faults = [await _result(pipe, report) for pipe in pipes]
    return next(filter(None, faults), None)


def _work(games: Games, worker: int, mark: str, results: Connection) -> None:
    signal.set_wakeup_fd(-1)  # It is the parent's.
    signal.signal(signal.SIGINT, lambda *_details: None)  # The parent hears Ctrl+C too, and ends us.
    signal.signal(signal.SIGTERM, lambda *_details: sys.exit())
    os.environ[mark] = "1"
    results.send(games.play_stretch(worker))


async def _result(pipe: Connection, report: Callable[[], None]) -> FirstFault | None:
    while not pipe.poll(_SECONDS_A_REPORT):
        report()
        await asyncio.sleep(0)  # Here a signal can stop the run.
    try:
        first_fault: FirstFault | None = pipe.recv()
    except EOFError:
        raise Refusal("unavailable", _("One of the arena's processes was killed, so there is no result.")) from None
    return first_fault
