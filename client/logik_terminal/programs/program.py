"""The lines that a program reads and writes."""

from collections import deque
from typing import Self

from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Row
from logik_protocol.notation import read_row
from logik_protocol.pegs import Pegs, check_move
from logik_protocol.variants import Rules
from logik_terminal.programs.entrants import Entrant
from logik_terminal.programs.process import Misbehaved, Process

_LINES_KEPT = 10


class Fault(Exception):
    """It loses the game. `lines` are the last that the program read (`>`), wrote (`<`) and wrote as errors (`!`)."""

    def __init__(self, reason: str, lines: list[str]) -> None:
        self.reason = reason
        self.lines = lines


class Program:
    """It is started when it is first asked for a row, and again after a fault.

    What needs no answer is sent with the next question, so that a move costs one write.
    """

    def __init__(self, entrant: Entrant, seconds_a_move: float) -> None:
        self._entrant = entrant
        self._seconds = None if entrant.is_ours else seconds_a_move
        self._process: Process | None = None
        self._unsent = ""
        self._exchanges: deque[tuple[str, str]] = deque(maxlen=_LINES_KEPT)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, error: type[BaseException] | None, *_details: object) -> None:
        try:
            if self._process and not error:
                await self._process.finish(self._unsent)
        finally:
            self._stop()

    def begin(self, rules: Rules, seed: str) -> None:
        """Only our own bots are told the seed, from which the codes may follow."""
        if self._entrant.is_ours:
            self._unsent += f"seed {seed}\n"
        self._unsent += f"game {rules.pegs} {rules.colours} {rules.rows} {rules.repeats} {rules.empty}\n"

    def hint(self, row: Row) -> None:
        self._unsent += f"hint {row.black} {row.white}\n"

    def end(self) -> None:
        self._unsent += "end\n"

    async def move(self, rules: Rules, turn: int) -> Pegs:
        """A legal code for turn 0, and a legal guess for any other. Raises `Fault`."""
        process = self._process = self._process or Process(self._entrant.command)
        question = self._unsent + ("guess\n" if turn else "code\n")
        self._unsent = answer = ""
        try:
            answer = await process.ask(question, self._seconds)
            row = read_row(answer, rules)
            check_move(rules, row, turn)
        except (Misbehaved, Refusal) as error:
            self._exchanges.append((question, answer or process.unread.decode(errors="replace")))
            raise Fault(str(error), self._stop()) from None
        self._exchanges.append((question, answer))
        return row

    def _stop(self) -> list[str]:
        """Gives its last lines."""
        process, self._process = self._process, None
        if process is None:
            return []
        process.kill()
        lines = []
        for question, answer in self._exchanges:
            lines += _marked(">", question) + _marked("<", answer)[:3]
        self._exchanges.clear()
        return lines[-_LINES_KEPT:] + _marked("!", process.errors.decode(errors="replace"))[-_LINES_KEPT:]


def _marked(mark: str, text: str) -> list[str]:
    return [f"{mark} {line[:200]}" for line in text.expandtabs().splitlines() if line.strip()]
