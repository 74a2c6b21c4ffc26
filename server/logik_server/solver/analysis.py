"""Judges one row of a board, from revealed rows alone.

Another guess is called better only if it is better for the match by a margin that shows, and a person can see why:
it tells more, or it could be the code where the one played could not.
"""

from math import log2

from logik_protocol.analysis import RowAnalysis
from logik_protocol.analysis_words import Why
from logik_protocol.messages.state import Row
from logik_server.solver.advice import Adviser, Candidate
from logik_server.solver.contradictions import contradicted
from logik_server.solver.jobs import Position
from logik_server.solver.outlook import outlook_given
from logik_server.solver.possible import MOST_CODES, possible_after

_LEAST_POINTS = 3
_LEAST_ROWS = 0.1
_LEAST_BITS = 0.05


def analyse_row(position: Position, row: Row, rivals_row: Row | None = None) -> RowAnalysis:
    """The row that was played in this position. In a duel, `rivals_row` was revealed with it."""
    adviser = Adviser(position)
    space = adviser.space
    before = len(adviser.possible)
    after = len(possible_after(space, (*position.rows, row)))
    (played,) = adviser.weigh(space.encode([row.guess]))
    best, why = _best(played, adviser, in_duel=position.rival is not None)
    outcome = outlook_given(position.rules, position.rows, row)
    lucky_points = adviser.prospect(outcome).points - played.prospect.points
    if position.rival is not None and rivals_row:
        # Both hints come at once. Each is weighed as if it came first and as if second, so that the two add up.
        rival = outlook_given(position.rules, position.rival, rivals_row)
        as_second = adviser.prospect(outcome, rival).points - adviser.prospect(played.outlook, rival).points
        lucky_points = (lucky_points + as_second) / 2
    return RowAnalysis(
        guess=row.guess,
        black=row.black,
        white=row.white,
        before=before,
        after=after,
        possible=played.possible,
        contradicts=contradicted(position.rules, position.rows, row.guess),
        worth=_rounded(played.worth),
        best_worth=_rounded(max(played.worth, best.worth)),
        better=space.decode(best.guess) if why else None,
        luck=_rounded(log2(before / after) - played.worth),
        sampled=before > MOST_CODES,
        why=why,
        lost_points=max(round(best.prospect.points - played.prospect.points), 0),
        lost_rows=_rounded(max(played.prospect.rows - best.prospect.rows, 0)),
        lucky_points=round(lucky_points),
        lucky_rows=_rounded(played.prospect.rows - adviser.prospect(outcome).rows),
    )


def _best(played: Candidate, adviser: Adviser, *, in_duel: bool) -> tuple[Candidate, Why | None]:
    """A better guess and why, or else the one that was played."""
    if len(adviser.possible) == 1 or adviser.must_crack:
        why = Why.ONLY_CODE if len(adviser.possible) == 1 else Why.MUST_CRACK
        return (played, None) if played.possible else (adviser.candidates()[0], why)
    for candidate in adviser.candidates():
        points = candidate.prospect.points - played.prospect.points
        rows = played.prospect.rows - candidate.prospect.rows
        if points >= _LEAST_POINTS:
            why = Why.POINTS
        elif rows >= _LEAST_ROWS and round(points) >= 0 and not in_duel:
            why = Why.ROWS
        else:
            continue
        if (candidate.possible and not played.possible) or candidate.worth >= played.worth + _LEAST_BITS:
            return candidate, why
    return played, None


def _rounded(figure: float) -> float:
    """Adding 0 turns a negative zero into a plain one."""
    return round(figure, 2) + 0.0
