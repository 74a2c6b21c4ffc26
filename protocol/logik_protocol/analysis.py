"""What the solver says of a match.

Information is in bits, each of which halves the codes left. Points are hundredths of a match: a win is 100, and a draw
is 50.
"""

from math import floor

from msgspec import Struct

from logik_protocol.pegs import Pegs


class Chances(Struct, frozen=True):
    """How a duel will end if both now guess well. `wins` is by seat, and adds up to 1 with `draw`.

    Unless they are `exact`, they are estimated.
    """

    wins: tuple[float, ...]
    draw: float
    exact: bool = False

    def percentages(self) -> tuple[int, int, int]:
        """White's win, the draw and Black's win. They add up to 100, and only what is certain gets all of it."""
        shares = self.wins[0], self.draw, self.wins[1]
        shown = [max(floor(100 * share + 0.5), 1) if share else 0 for share in shares]
        # The draw takes up the rounding if it can, so that equal wins stay equal.
        place = 1 if shown[1] > 2 else shares.index(max(shares))
        shown[place] += 100 - sum(shown)
        return shown[0], shown[1], shown[2]


class RowAnalysis(Struct, frozen=True):
    """One guess.

    `before` and `after` count the codes that fit the hints, exactly. `possible` says whether the guess was one
    of them, and `contradicts` lists the earlier rows whose hints rule it out. `worth` is the information that
    it could expect, and `luck` how much more its hint gave. With `sampled`, worths come from a sample of the codes.

    `better` is a guess that was clearly better for the match, or null, and `why` names the reason. On average it would
    have gained `lost_points` and saved `lost_rows`. `best_worth` is the greater worth of the two guesses. The hint
    gained `lucky_points` and saved `lucky_rows`, beyond what the guess could expect.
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
    why: str | None = None
    lost_points: int = 0
    lost_rows: float = 0
    lucky_points: int = 0
    lucky_rows: float = 0


class BoardAnalysis(Struct, frozen=True):
    """The rows of one board."""

    round: int
    breaker: int
    rows: tuple[RowAnalysis, ...]


class Summary(Struct, frozen=True):
    """One seat's play. `skill` is 0 to 1, and is 1 if no guess had a better one. `luck` is a sum of bits."""

    seat: int
    rows: int
    skill: float
    luck: float
    contradictions: int
    sampled: bool


class Remark(Struct, frozen=True):
    """One sentence of a match's story, about the player in `seat`. `kind` names the sentence.

    A remark on one row has its `round` and `turn`, and the codes left `before` and `after` it. In one on the whole
    match these are 0. `chance` is a percentage, for the kinds that state one.
    """

    kind: str
    seat: int
    round: int = 0
    turn: int = 0
    before: int = 0
    after: int = 0
    chance: int = 0


class Analysis(Struct, frozen=True):
    """`players` has a summary for each seat that made a guess. `story` says where and how the match was decided.

    In a duel with a revealed row, `chances` has those before each revealed turn, and then the result. If the rows did
    not decide it, as after a resignation, `before_result` has the chances after the last of them.
    """

    boards: tuple[BoardAnalysis, ...]
    players: tuple[Summary, ...]
    chances: tuple[Chances, ...] = ()
    story: tuple[Remark, ...] = ()
    before_result: Chances | None = None

    def chances_by_turn(self) -> tuple[Chances, ...]:
        """After each number of turns, from none."""
        return (*self.chances[:-1], self.before_result) if self.before_result else self.chances
