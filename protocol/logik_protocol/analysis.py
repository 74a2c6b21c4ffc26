"""What the analysis of a finished match says. Information is in bits: each one halves the codes left."""

from collections.abc import Sequence

from msgspec import Struct

from logik_protocol.pegs import Pegs


class RowAnalysis(Struct, frozen=True):
    """One guess.

    `before` and `after` count the codes that fit the hints, exactly. `possible` says whether the guess was one
    of them, and `contradicts` lists the earlier rows whose hints rule it out. `worth` is the information that
    it could expect, and `luck` how much more its hint gave. `better` is the best guess found, worth
    `best_worth`, or null if this one was as good. With `sampled`, worths come from a sample of the codes.
    """

    guess: Pegs
    black: int
    white: int
    before: int
    after: int
    possible: bool
    contradicts: tuple[int, ...]
    worth: float
    best_worth: float
    better: Pegs | None
    luck: float
    sampled: bool


class BoardAnalysis(Struct, frozen=True):
    """The rows of one board."""

    round: int
    breaker: int
    rows: tuple[RowAnalysis, ...]


class Summary(Struct, frozen=True):
    """One seat's play. `skill` is the mean share, 0 to 1, of the best guess's worth; `luck` is a sum of bits."""

    seat: int
    rows: int
    skill: float
    luck: float
    contradictions: int
    sampled: bool


class Analysis(Struct, frozen=True):
    """`players` has a summary for each seat that made a guess."""

    boards: tuple[BoardAnalysis, ...]
    players: tuple[Summary, ...]


def summarise(boards: Sequence[BoardAnalysis], seats: int) -> Analysis:
    players = []
    for seat in range(seats):
        if rows := [row for board in boards if board.breaker == seat for row in board.rows]:
            skill = round(sum(map(_skill, rows)) / len(rows), 3)
            luck = round(sum(row.luck for row in rows), 2) + 0.0
            contradictions = sum(bool(row.contradicts) for row in rows)
            players.append(Summary(seat, len(rows), skill, luck, contradictions, any(row.sampled for row in rows)))
    return Analysis(tuple(boards), tuple(players))


def _skill(row: RowAnalysis) -> float:
    if row.better is None:
        return 1
    return min(row.worth / row.best_worth, 1) if row.best_worth else 0
