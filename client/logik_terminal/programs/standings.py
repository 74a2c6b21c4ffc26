"""What an entrant's games come to, and how much of that may be luck."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import comb, sqrt
from statistics import NormalDist, fmean
from typing import Literal, NamedTuple

from msgspec import Struct

FAULT = 255
"""The outcome of a game that was lost to a fault. Any other is the rows needed, so the lower always wins."""

_DOUBT = 0.05


class FirstFault(Struct, frozen=True):
    """`game` counts from 1, and `code` is its secret. There is a `code_before` if that game's end may be the cause."""

    game: int
    code: str
    code_before: str | None
    reason: str
    lines: list[str]


class Standing(Struct, frozen=True, kw_only=True):
    """An entrant's part of `--json`. Its places go by rows, and its score is null if it is alone."""

    name: str
    games: int
    rows: int
    most_rows: int
    faults: int
    forfeits: int
    score: float | None
    low: float | None
    high: float | None
    gap: Literal["ahead", "behind", "luck"] | None
    best_place: int
    worst_place: int
    mean: float
    mean_margin: float | None
    uncracked: int
    cracked_in: list[int]
    first_fault: FirstFault | None


class _Lead(NamedTuple):
    """Over others, in the mean game. It is 0 between equals."""

    mean: float
    low: float
    high: float

    @property
    def gap(self) -> Literal["ahead", "behind", "luck"]:
        if self.low > 0:
            return "ahead"
        return "behind" if self.high < 0 else "luck"


class Tally:
    """Counts how often each result comes, for the entrant at one `place` in the list."""

    def __init__(self, rows: int, place: int) -> None:
        self._rows = rows
        self._place = place
        self._outcomes = Counter[int]()
        self._leads_in_wins = Counter[float]()
        self._leads_in_rows_by_rival: dict[int, Counter[float]] = defaultdict(Counter)

    def add(self, outcomes: Sequence[int]) -> None:
        """Every entrant's, on one code."""
        own = outcomes[self._place]
        self._outcomes[own] += 1
        own_rows = self._rows_for(own)
        wins_less_losses = 0
        for rival, other in enumerate(outcomes):
            if rival != self._place:
                self._leads_in_rows_by_rival[rival][self._rows_for(other) - own_rows] += 1
                wins_less_losses += (own < other) - (own > other)
        if len(outcomes) > 1:
            self._leads_in_wins[wins_less_losses / (len(outcomes) - 1)] += 1

    def standing(self, name: str, first_fault: FirstFault | None, forfeits: int) -> Standing:
        rows = Counter[float]()
        for outcome, games in self._outcomes.items():
            rows[self._rows_for(outcome)] += games
        lead = _lead(self._leads_in_wins, _DOUBT) if self._leads_in_wins else None
        # The doubt is shared among all pairs, or some in a large class would stand apart by luck alone.
        entrants = len(self._leads_in_rows_by_rival) + 1
        gaps = [_lead(leads, _DOUBT / comb(entrants, 2)).gap for leads in self._leads_in_rows_by_rival.values()]
        return Standing(
            name=name,
            games=rows.total(),
            rows=round(sum(needed * games for needed, games in rows.items())),
            most_rows=round(max(rows)),
            faults=self._outcomes[FAULT],
            forfeits=forfeits,
            score=_score(lead.mean) if lead else None,
            low=_score(lead.low) if lead else None,
            high=_score(lead.high) if lead else None,
            gap=lead.gap if lead else None,
            best_place=1 + gaps.count("behind"),
            worst_place=entrants - gaps.count("ahead"),
            mean=_mean(rows),
            mean_margin=_margin_of_mean(rows),
            uncracked=self._outcomes[self._rows + 1],
            cracked_in=[self._outcomes[row] for row in range(1, self._rows + 1)],
            first_fault=first_fault,
        )

    def _rows_for(self, outcome: int) -> int:
        return min(outcome, self._rows + 1)


def _score(lead_in_wins: float) -> float:
    return min(max((1 + lead_in_wins) / 2, 0), 1)


def _lead(leads: Counter[float], doubt: float) -> _Lead:
    """Agresti and Coull's interval. Its added wins and losses keep a short clean sweep from looking certain."""
    z = NormalDist().inv_cdf(1 - doubt / 2)
    padded = {lead: float(games) for lead, games in leads.items()}
    for lead in -1, 1:
        padded[lead] = leads[lead] + z**2 / 2
    middle, margin = _mean(padded), z * sqrt(_variance(padded) / sum(padded.values()))
    return _Lead(_mean(leads), middle - margin, middle + margin)


def _margin_of_mean(rows: Counter[float]) -> float | None:
    freedom = rows.total() - 1
    if not freedom:
        return None
    student_t = 1.96 + 2.37 / freedom + 2.82 / freedom**2 + 2.56 / freedom**3 + 3 / freedom**4  # for 95%, to within 2%
    return student_t * sqrt(_variance(rows) / freedom)


def _mean(weights: Mapping[float, float]) -> float:
    return fmean(list(weights), list(weights.values()))


def _variance(weights: Mapping[float, float]) -> float:
    mean = _mean(weights)
    return fmean([(value - mean) ** 2 for value in weights], list(weights.values()))
