"""A worker: one job a line in, one answer a line out. It ends with its input, and so with its server."""

import os
import sys
from contextlib import suppress

import msgspec

from logik_server.solver import jobs
from logik_server.solver.advice import suggest
from logik_server.solver.analysis import analyse_row
from logik_server.solver.contradictions import contradicted
from logik_server.solver.guessing import choose_guess, par
from logik_server.solver.possible import possible_after
from logik_server.solver.priority import lower_priority
from logik_server.solver.race import chances_of
from logik_server.solver.space import space_of
from logik_server.solver.swiss import pair_swiss


def answer(job: jobs.Job) -> object:
    match job:
        case jobs.ChooseGuess():
            return choose_guess(job.level, job.rules, job.rows, job.seed, job.rival)
        case jobs.Par():
            return par(job.rules, job.code, job.seed)
        case jobs.CountCodes():
            return len(possible_after(space_of(job.rules), job.rows))
        case jobs.Forecast():
            return chances_of(job.rules, job.white, job.black)
        case jobs.AnalyseRow():
            return analyse_row(job.position, job.row, job.rivals_row)
        case jobs.SuggestGuess():
            return suggest(job.position)
        case jobs.FindContradictions():
            return contradicted(job.rules, job.rows, job.guess)
        case jobs.PairSwiss():
            return pair_swiss(job.contenders)


if __name__ == "__main__":
    decoder = msgspec.json.Decoder(jobs.Job)
    with suppress(BrokenPipeError, KeyboardInterrupt):
        for line in sys.stdin.buffer:
            found = answer(decoder.decode(line))
            lower_priority()  # Only now, because the first job may be one that starved in the process before.
            os.write(sys.stdout.fileno(), msgspec.json.encode(found) + b"\n")
