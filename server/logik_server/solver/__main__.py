"""A worker: one job a line in, one answer a line out. It ends with its input, and so with its server."""

import os
import sys
from contextlib import suppress

import msgspec

from logik_server.solver.analysis import analyse_row, codes_left
from logik_server.solver.guessing import choose_guess
from logik_server.solver.jobs import AnalyseRow, ChooseGuess, CountCodes, Job


def answer(job: Job) -> object:
    match job:
        case ChooseGuess():
            return choose_guess(job.level, job.rules, job.rows, job.seed)
        case CountCodes():
            return codes_left(job.rules, job.rows)
        case AnalyseRow():
            return analyse_row(job.rules, job.rows)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    decoder = msgspec.json.Decoder(Job)
    with suppress(BrokenPipeError, KeyboardInterrupt):
        for line in sys.stdin.buffer:
            os.write(sys.stdout.fileno(), msgspec.json.encode(answer(decoder.decode(line))) + b"\n")
