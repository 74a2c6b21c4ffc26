"""One entrant's games. Each worker is a process that plays one stretch of them, with its own copy of the program."""

import os
from collections.abc import Iterator
from contextlib import closing
from itertools import repeat
from mmap import mmap
from typing import IO, NamedTuple

from logik_protocol.hints import score
from logik_protocol.judge import cracked, round_score
from logik_protocol.messages.state import Row
from logik_protocol.notation import write_keys
from logik_protocol.settings import Terms, rules_for
from logik_terminal.programs.codes import Codes
from logik_terminal.programs.entrants import Entrant
from logik_terminal.programs.program import Fault, Program
from logik_terminal.programs.standings import FAULT, FirstFault

_FAULTS_TO_FORFEIT = 3


class Arena(NamedTuple):
    terms: Terms
    codes: Codes
    workers: int
    seconds_a_move: float


class _Board(NamedTuple):
    rows: list[Row]
    round: int = 1
    breaker: int = 0


class Games:
    """The outcomes go in `file`, a byte each, so that memory does not grow with them."""

    def __init__(self, arena: Arena, entrant: Entrant, file: IO[bytes]) -> None:
        self._arena = arena
        self._entrant = entrant
        self._file = file
        self._rules = rules_for(arena.terms)
        self._count = arena.codes.count
        self._parent = os.getpid()
        self._played_by = _shared_numbers(arena.workers)
        self._forfeits_seen_by = _shared_numbers(arena.workers)

    @property
    def forfeits(self) -> int:
        """They are the last games."""
        return max(self._forfeits_seen_by)

    @property
    def over(self) -> int:
        return min(sum(self._played_by) + self.forfeits, self._count)

    def outcomes(self) -> Iterator[int]:
        self._file.truncate(self._count - self.forfeits)
        while block := self._file.read(4096):
            yield from block
        yield from repeat(FAULT, self.forfeits)

    def play_stretch(self, worker: int) -> FirstFault | None:
        game, last = (self._count * each // self._arena.workers for each in (worker, worker + 1))
        first_fault = None

        def is_wanted() -> bool:
            return game < min(last, self._count - self.forfeits) and os.getppid() == self._parent

        while is_wanted():
            started_at = game
            with closing(Program(self._entrant, self._arena.seconds_a_move)) as program:
                try:
                    while is_wanted():
                        self._record(worker, game, self._rows_needed(program, game))
                        game += 1
                    program.finish()
                except Fault as fault:
                    first_fault = first_fault or self._explained(fault, game, is_first_game=game == started_at)
                    self._record(worker, game, FAULT)
                    self._look_for_forfeits(worker, game)
                    game += 1
        return first_fault

    def _rows_needed(self, program: Program, game: int) -> int:
        terms, codes, rules = self._arena.terms, self._arena.codes, self._rules
        code = codes.code(game)
        board = _Board([])
        program.begin(rules, codes.seed_for_bots(game))
        for turn in range(1, terms.rows + 1):
            guess = program.move(rules, turn)
            black, white = score(code, guess)
            board.rows.append(Row(guess, black, white))
            program.hint(black, white)
            if cracked(board):
                break
        program.end()
        return round_score(terms, board)

    def _explained(self, fault: Fault, game: int, *, is_first_game: bool) -> FirstFault:
        """A game's last hint needs no answer, so a fault over it shows only in the next game."""
        codes = self._arena.codes
        code_before = None if is_first_game or fault.turn > 1 else write_keys(codes.code(game - 1))
        return FirstFault(game + 1, write_keys(codes.code(game)), code_before, fault.reason, fault.lines)

    def _record(self, worker: int, game: int, outcome: int) -> None:
        os.pwrite(self._file.fileno(), bytes([outcome]), game)
        self._played_by[worker] += 1

    def _look_for_forfeits(self, worker: int, game: int) -> None:
        """Faults are in a row by the order of the codes, whichever workers met them."""
        first = max(game - _FAULTS_TO_FORFEIT + 1, 0)
        around = os.pread(self._file.fileno(), 2 * _FAULTS_TO_FORFEIT - 1, first)
        if (found := around.find(bytes([FAULT]) * _FAULTS_TO_FORFEIT)) >= 0:
            self._forfeits_seen_by[worker] = self._count - (first + found + _FAULTS_TO_FORFEIT)


def _shared_numbers(count: int) -> memoryview:
    return memoryview(mmap(-1, 8 * count)).cast("q")
