"""The lines that a program reads and writes."""

from collections import deque
from collections.abc import Container

from logik_protocol.errors import Refusal
from logik_protocol.notation import read_row
from logik_protocol.pegs import Pegs, check_move
from logik_protocol.variants import Rules
from logik_terminal.programs.entrants import Entrant
from logik_terminal.programs.process import Misbehaved, Process

_SECONDS_FOR_OUR_BOTS = 86_400
_LINES_KEPT = 10


class Fault(Exception):
    """It loses the game. `lines` are the last that the program read (`>`), wrote (`<`) and wrote as errors (`!`)."""

    def __init__(self, turn: int, reason: str, lines: list[str]) -> None:
        self.turn = turn
        self.reason = reason
        self.lines = lines


class Program:
    """One running copy of an entrant. After a fault it can only be closed.

    What needs no answer is sent with the next question, so that a move costs one write.
    """

    def __init__(self, entrant: Entrant, seconds_a_move: float) -> None:
        self._entrant = entrant
        self._seconds = _SECONDS_FOR_OUR_BOTS if entrant.is_ours else seconds_a_move
        self._unsent = ""
        self._exchanges: deque[tuple[str, bytes]] = deque(maxlen=_LINES_KEPT)
        self._process = Process(entrant.command)
        self.kill = self._process.kill
        self.close = self._process.close

    def begin(self, rules: Rules, seed: str) -> None:
        """Only our own bots are told the seed, from which the codes may follow."""
        if self._entrant.is_ours:
            self._unsent += f"seed {seed}\n"
        self._unsent += f"game {rules.pegs} {rules.colours} {rules.rows} {rules.repeats} {rules.empty}\n"

    def hint(self, black: int, white: int) -> None:
        self._unsent += f"hint {black} {white}\n"

    def end(self) -> None:
        self._unsent += "end\n"

    def finish(self) -> None:
        self._process.finish(self._unsent)

    def move(self, rules: Rules, turn: int, played: Container[Pegs] = ()) -> Pegs:
        """A legal code for turn 0. For any other, a legal guess or one that was `played` before. Raises `Fault`."""
        question = self._unsent + ("guess\n" if turn else "code\n")
        self._unsent = ""
        try:
            row = read_row(self._process.ask(question, self._seconds), rules)
            if row not in played:
                check_move(rules, row, turn)
        except (Misbehaved, Refusal) as error:
            self._exchanges.append((question, self._process.output))
            raise Fault(turn, str(error), self._last_lines()) from None
        self._exchanges.append((question, self._process.output))
        return row

    def _last_lines(self) -> list[str]:
        lines = []
        for question, answer in self._exchanges:
            lines += _marked(">", question.encode()) + _marked("<", answer)[:3]
        return lines[-_LINES_KEPT:] + _marked("!", self._process.last_errors())[-_LINES_KEPT:]


def _marked(mark: str, text: bytes) -> list[str]:
    return [f"{mark} {line[:200]}" for line in text.decode(errors="replace").expandtabs().splitlines() if line.strip()]
