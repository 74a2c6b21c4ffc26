"""What a guess is worth to the match, and which guess is best. The analysis and the coach both go by this."""

from typing import NamedTuple

import numpy as np

from logik_protocol.pegs import Pegs
from logik_server.solver.jobs import Position
from logik_server.solver.outlook import Outlook, outlook_of, outlooks_with
from logik_server.solver.race import chance_to_win, expected
from logik_server.solver.shortlist import rows_needed, shortlist
from logik_server.solver.space import Rows, space_of

_FINALISTS = 8


class Prospect(NamedTuple):
    """What a player can expect: `points` of the match, and how many more `rows` their board will take."""

    points: float
    rows: float


class Candidate(NamedTuple):
    guess: Rows
    possible: bool
    outlook: Outlook
    prospect: Prospect


class Adviser:
    """Judges the guesses that could be made next in one position."""

    def __init__(self, position: Position) -> None:
        self.space = space_of(position.rules)
        self.possible = self.space.possible(position.rows)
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

    def weigh(self, guesses: Rows) -> list[Candidate]:
        return [
            Candidate(guess, self.space.holds(self.possible, guess), outlook, self.prospect(outlook))
            for guess, outlook in zip(guesses, outlooks_with(self.space, self.possible, guesses), strict=True)
        ]

    def candidates(self) -> list[Candidate]:
        """The best guesses found, best first. Points that would show as equal leave it to the rows."""
        weighed = self.weigh(np.array(self._finalists()))
        return sorted(weighed, key=lambda each: (-round(each.prospect.points), each.prospect.rows))

    def _finalists(self) -> list[Rows]:
        """The best of the possible codes, and unless a probe is useless, the best of all guesses."""
        guesses, parts = shortlist(self.space, self.possible, np.random.default_rng(0))
        order = np.argsort(rows_needed(self.space, parts, len(self.possible)), kind="stable")
        is_possible = parts[order, self.space.cracked] > 0
        pools = [order[is_possible]]
        if not self.must_crack and len(self.possible) > 2:
            pools.append(order[~is_possible])
        finalists: list[Rows] = []
        for pool in pools:
            # Guesses that differ only by a symmetry of the position have the same parts.
            _parts, firsts = np.unique(parts[pool[: 20 * _FINALISTS]], axis=0, return_index=True)
            finalists += list(guesses[pool[np.sort(firsts)[:_FINALISTS]]])
        return finalists

    def _rows_that_count(self) -> int:
        """The rows to come in which a crack still earns more than none. It is 0 where no points are at stake."""
        return sum(points > self._points[-1] for points in self._points)


def suggest(position: Position) -> Pegs:
    adviser = Adviser(position)
    return adviser.space.decode(adviser.candidates()[0].guess)
