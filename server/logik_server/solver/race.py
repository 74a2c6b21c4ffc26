"""What outlooks come to: the chances of a duel, and the rows that a board needs by itself."""

from collections.abc import Sequence

import numpy as np

from logik_protocol.analysis import Chances
from logik_protocol.messages.state import Row
from logik_protocol.variants import Rules
from logik_server.solver.outlook import Outlook, outlook_of
from logik_server.solver.space import Floats


def chances_of(rules: Rules, white: tuple[Row, ...], black: tuple[Row, ...]) -> Chances:
    """Of a duel that these rows have not ended."""
    outlooks = first, second = outlook_of(rules, white), outlook_of(rules, black)
    rows_left = rules.rows - len(white)
    wins = chance_to_win(first, second, rows_left), chance_to_win(second, first, rows_left)
    # The chances of a crack with this very row, which are 1 for one code and a half for two.
    cracks = [sure + forced for sure, _unsure, _planned, forced in (each[0].tolist() for each in outlooks)]
    exact = rows_left == 1 or max(cracks) == 1 or min(cracks) == 1 / 2
    return Chances(wins, max(1 - sum(wins), 0), exact)


def chance_to_win(own: Outlook, rival: Outlook, rows_left: int) -> float:
    """A player leaves their strategy only in a turn that ends the duel, so until then the boards are independent.

    Against a rival who is sure, the best to be had is a draw. A rival who faces a sure player makes the forced guess.
    """
    sure, _unsure, planned, _forced = _within(own, rows_left).T
    _rival_sure, rival_unsure, rival_planned, rival_forced = _within(rival, rows_left).T
    return float(sure @ (rival_unsure - rival_forced) + planned @ (rival_unsure - rival_planned))


def expected(outlook: Outlook, by_row: Sequence[float], uncracked: float) -> float:
    """The mean of a value that depends on the row of the crack. Only as many rows are played as `by_row` has values."""
    sure, _unsure, planned, _forced = _within(outlook, len(by_row)).T
    cracks: Floats = sure + planned
    return float(cracks @ by_row[: len(cracks)] + (1 - cracks.sum()) * uncracked)


def _within(outlook: Outlook, rows_left: int) -> Outlook:
    """The guess in the last row is the forced one."""
    lines = np.array(outlook[:rows_left])
    if len(lines) == rows_left:
        lines[-1, 2] = lines[-1, 3]
    return lines
