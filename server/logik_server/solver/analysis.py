"""Judges one row of a board, from the rows alone."""

from collections.abc import Sequence
from math import log2

import numpy as np

from logik_protocol.analysis import RowAnalysis
from logik_protocol.hints import score
from logik_protocol.messages.state import Row
from logik_protocol.variants import Rules
from logik_server.solver.shortlist import sample, shortlist
from logik_server.solver.space import space_of
from logik_server.solver.worth import bits

_MOST_CODES = 33_000
_FINALISTS = 16
_TIE = 1e-6


def codes_left(rules: Rules, rows: Sequence[Row]) -> int:
    return len(space_of(rules).possible(rows))


def analyse_row(rules: Rules, rows: Sequence[Row]) -> RowAnalysis:
    """The last of these rows, given the others."""
    *earlier, row = rows
    space, random = space_of(rules), np.random.default_rng(0)
    possible = space.possible(earlier)
    before, after = len(possible), codes_left(rules, rows)

    # The finalists are measured afresh, since the best of many on one sample is partly just lucky.
    tried, parts = shortlist(space, possible, random)
    finalists = tried[np.argsort(-bits(parts).round(6), kind="stable")[:_FINALISTS]]
    guesses = np.vstack([space.encode([row.guess]), finalists, space.rows(possible[:1])])
    worths = bits(space.parts(guesses, space.rows(sample(possible, _MOST_CODES, random))))
    could_crack = [space.holds(possible, guess) for guess in guesses]
    # What the last row teaches can never be used, so there only the chance to crack counts.
    merits = worths * (len(rows) < rules.rows) + np.array(could_crack) * 10 * _TIE
    best = 0 if merits[0] > merits.max() - _TIE else int(merits.argmax())

    return RowAnalysis(
        guess=row.guess,
        black=row.black,
        white=row.white,
        before=before,
        after=after,
        possible=could_crack[0],
        contradicts=tuple(
            at for at, old in enumerate(earlier, 1) if score(row.guess, old.guess) != (old.black, old.white)
        ),
        worth=round(float(worths[0]), 2),
        best_worth=round(float(worths[best]), 2),
        better=space.decode(guesses[best]) if best else None,
        luck=round(log2(before / after) - float(worths[0]), 2) + 0.0,
        sampled=before > _MOST_CODES,
    )
