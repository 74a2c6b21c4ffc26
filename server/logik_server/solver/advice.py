"""What a guess is worth to the match, and which guess is best. The analysis and the coach both go by this."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from logik_protocol.pegs import Pegs
from logik_server.solver.jobs import Position
from logik_server.solver.outlook import Outlook, outlook_of, outlook_with, shortlist_after
from logik_server.solver.possible import possible_after
from logik_server.solver.race import chance_to_win, expected
from logik_server.solver.space import Rows, space_of


class Prospect(NamedTuple):
    """What a player can expect: `points` of the match, and how many more `rows` their board will take."""

    points: float
    rows: float


class Candidate(NamedTuple):
    """`worth` is the information that the guess is expected to give."""

    guess: Rows
    possible: bool
    worth: float
    outlook: Outlook
    prospect: Prospect


class Adviser:
    """Judges the guesses that could be made next in one position."""

    def __init__(self, position: Position) -> None:
        self.space = space_of(position.rules)
        self.possible = possible_after(self.space, position.rows)
        self._rows = position.rows
        self._rows_left = position.rules.rows - len(position.rows)
        self._rival = None if position.rival is None else outlook_of(position.rules, position.rival)
        self._points = position.points[len(position.rows) :]

    @property
    def must_crack(self) -> bool:
        """Whether this is the last row that counts, so that nothing a probe teaches can be used."""
        rival_is_sure = self._rival is not None and self._rival[0, 0] == 1
        return bool(rival_is_sure) or self._rows_left == 1 or self._rows_that_count() == 1

    def prospect(self, outlook: Outlook, rival: Outlook | None = None) -> Prospect:
        """`rival` takes the place of the other board's outlook, for when more is known of it."""
        rival = self._rival if rival is None else rival
        rows = expected(outlook, range(1, self._rows_left + 1), self._rows_left + 1)
        if rival is not None:
            win = chance_to_win(outlook, rival, self._rows_left)
            loss = chance_to_win(rival, outlook, self._rows_left)
            return Prospect(50 + 50 * (win - loss), rows)
        if counting := self._rows_that_count():
            return Prospect(expected(outlook, self._points[:counting], self._points[-1]), rows)
        return Prospect(0, rows)

    def weigh(self, guesses: Rows) -> Iterator[Candidate]:
        for guess, parts in zip(guesses, self.space.parts(guesses, self.possible.codes), strict=True):
            shares = parts[parts > 0] / parts.sum()
            worth = float(shares @ np.log2(1 / shares))
            outlook = outlook_with(self.possible, guess, parts)
            yield Candidate(guess, self.possible.holds(guess), worth, outlook, self.prospect(outlook))

    def candidates(self) -> list[Candidate]:
        """The best guesses found, best first. Points that would show as equal leave it to the rows."""
        guesses = shortlist_after(self.space, self._rows)
        if self.must_crack:
            guesses = guesses[list(map(self.possible.holds, guesses))]
        return sorted(
            self.weigh(guesses), key=lambda each: (-round(each.prospect.points), each.prospect.rows, not each.possible)
        )

    def _rows_that_count(self) -> int:
        """The rows to come in which a crack still earns more than none. It is 0 where no points are at stake."""
        return sum(points > self._points[-1] for points in self._points)


def suggest(position: Position) -> Pegs:
    adviser = Adviser(position)
    return adviser.space.decode(adviser.candidates()[0].guess)
