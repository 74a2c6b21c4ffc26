"""Plays entrants on the same codes.

They take turns at the whole machine, so that none can slow another down. Each worker plays one stretch of the codes,
with its own copy of the program.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import pairwise, repeat
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from logik_protocol.hints import score
from logik_protocol.judge import round_over, round_score
from logik_protocol.messages.state import Row
from logik_protocol.notation import write_keys
from logik_protocol.settings import Terms, rules_for
from logik_terminal.concurrency import task_group
from logik_terminal.programs.codes import Codes
from logik_terminal.programs.entrants import Entrant
from logik_terminal.programs.program import Fault, Program
from logik_terminal.programs.standings import FAULT, FirstFault, Standing, Tally

_FAULTS_TO_FORFEIT = 3


class Arena(NamedTuple):
    terms: Terms
    codes: Codes
    workers: int
    seconds_a_move: float


async def play(arena: Arena, entrants: Sequence[Entrant], count_games: Callable[[int], None]) -> list[Standing]:
    """`count_games` is told of each game that is over, and of those that are forfeited."""
    with ExitStack() as files:
        runs = [_Run(arena, entrant, files.enter_context(TemporaryFile()), count_games) for entrant in entrants]
        for run in runs:
            await run.play()
        tallies = [Tally(arena.terms.rows, place) for place in range(len(runs))]
        for outcomes in zip(*(run.outcomes() for run in runs), strict=True):
            for tally in tallies:
                tally.add(outcomes)
    return [
        tally.standing(run.entrant.name, run.first_fault, arena.codes.count - run.end)
        for run, tally in zip(runs, tallies, strict=True)
    ]


class _Board(NamedTuple):
    rows: list[Row]
    round: int = 1
    breaker: int = 0


class _Run:
    """One entrant's games, of which those from `end` on are forfeit. Their outcomes are in `file`, to spare memory."""

    def __init__(self, arena: Arena, entrant: Entrant, file: IO[bytes], count_games: Callable[[int], None]) -> None:
        self.entrant = entrant
        self.end = arena.codes.count
        self.first_fault: FirstFault | None = None
        self._arena = arena
        self._rules = rules_for(arena.terms)
        self._file = file
        self._count_games = count_games
        self._unplayed = arena.codes.count

    async def play(self) -> None:
        workers = self._arena.workers
        async with task_group() as tasks:
            for first, last in pairwise(self.end * worker // workers for worker in range(workers + 1)):
                tasks.create_task(self._work(range(first, last)))
        self._count_games(self._unplayed)

    def outcomes(self) -> Iterator[int]:
        self._file.truncate(self.end)
        while block := self._file.read(4096):
            yield from block
        yield from repeat(FAULT, self._arena.codes.count - self.end)

    async def _work(self, games: range) -> None:
        async with Program(self.entrant, self._arena.seconds_a_move) as program:
            for game in games:
                if game >= self.end:
                    return
                try:
                    self._record(game, await self._rows_needed(program, game))
                except Fault as fault:
                    self._record(game, FAULT)
                    self._note_fault(game, fault)

    async def _rows_needed(self, program: Program, game: int) -> int:
        terms, codes = self._arena.terms, self._arena.codes
        code = codes.code(game)
        board = _Board([])
        program.begin(self._rules, codes.seed_for_bots(game))
        while not round_over(terms, [board]):
            guess = await program.move(self._rules, len(board.rows) + 1)
            board.rows.append(Row(guess, *score(code, guess)))
            program.hint(board.rows[-1])
        program.end()
        return round_score(terms, board)

    def _record(self, game: int, outcome: int) -> None:
        os.pwrite(self._file.fileno(), bytes([outcome]), game)
        self._unplayed -= 1
        self._count_games(1)

    def _note_fault(self, game: int, fault: Fault) -> None:
        """Faults are in a row by the order of the codes, so the number of workers changes no result."""
        if self.first_fault is None or game < self.first_fault.game - 1:
            self.first_fault = FirstFault(game + 1, write_keys(self._arena.codes.code(game)), fault.reason, fault.lines)
        first = max(game - _FAULTS_TO_FORFEIT + 1, 0)
        around = os.pread(self._file.fileno(), 2 * _FAULTS_TO_FORFEIT - 1, first)
        if (found := around.find(bytes([FAULT]) * _FAULTS_TO_FORFEIT)) >= 0:
            self.end = min(self.end, first + found + _FAULTS_TO_FORFEIT)
