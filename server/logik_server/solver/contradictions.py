"""Which earlier hints rule a guess out."""

from collections.abc import Sequence

from msgspec.structs import replace

from logik_protocol.hints import score
from logik_protocol.messages.state import Row
from logik_protocol.pegs import Pegs
from logik_protocol.variants import Rules
from logik_server.solver.possible import Possible
from logik_server.solver.space import space_of


def contradicted(rules: Rules, rows: Sequence[Row], guess: Pegs) -> tuple[int, ...]:
    """The numbers of the rows, from 1."""
    return tuple(number for number, row in enumerate(rows, 1) if not _fits(rules, guess, row))


def _fits(rules: Rules, guess: Pegs, row: Row) -> bool:
    """A guess with gaps fits a hint if some legal code that fills them does."""
    if rules.empty == "peg" or None not in guess:
        return score(guess, row.guess) == (row.black, row.white)
    if any(guess.count(peg) > rules.repeats for peg in guess if peg is not None):
        # No legal code fills these gaps, and no hint is to blame for that.
        rules = replace(rules, repeats=rules.pegs)
    # The codes that fill the gaps are those that would answer this guess with a black for each of its pegs.
    filled = Row(guess, rules.pegs - guess.count(None), 0)
    return len(Possible(space_of(rules), [row, filled])) > 0
