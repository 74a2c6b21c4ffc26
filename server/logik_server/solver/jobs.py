"""What a worker can be asked. This module alone is safe to import without numpy."""

from msgspec import Struct

from logik_protocol.messages.state import Row
from logik_protocol.pegs import Pegs
from logik_protocol.variants import Rules


class Position(Struct, frozen=True):
    """A board before its next guess, and what is at stake on it.

    In a duel, `rival` has the rows of the other board. Where this board alone decides the match, `points` has what a
    crack in each of its rows would earn, and last what none would.
    """

    rules: Rules
    rows: tuple[Row, ...]
    rival: tuple[Row, ...] | None = None
    points: tuple[int, ...] = ()


class ChooseGuess(Struct, frozen=True, tag=True):
    level: str
    rules: Rules
    rows: tuple[Row, ...]
    seed: str
    rival: tuple[Row, ...] | None


class Par(Struct, frozen=True, tag=True):
    rules: Rules
    code: Pegs
    seed: str


class CountCodes(Struct, frozen=True, tag=True):
    rules: Rules
    rows: tuple[Row, ...]


class Forecast(Struct, frozen=True, tag=True):
    rules: Rules
    white: tuple[Row, ...]
    black: tuple[Row, ...]


class AnalyseRow(Struct, frozen=True, tag=True):
    position: Position
    row: Row
    rivals_row: Row | None


class SuggestGuess(Struct, frozen=True, tag=True):
    position: Position


class FindContradictions(Struct, frozen=True, tag=True):
    rules: Rules
    rows: tuple[Row, ...]
    guess: Pegs


class Contender(Struct, frozen=True):
    """`met` and `shuns` are other contenders, by their places in the list. Byes and forfeits give `free_points`."""

    half_points: int
    free_points: int
    met: frozenset[int]
    shuns: frozenset[int]


class PairSwiss(Struct, frozen=True, tag=True):
    """The best come first."""

    contenders: tuple[Contender, ...]


Job = ChooseGuess | Par | CountCodes | Forecast | AnalyseRow | SuggestGuess | FindContradictions | PairSwiss
