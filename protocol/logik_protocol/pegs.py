"""Rows of pegs, and which of them are legal codes and guesses."""

from collections.abc import Sequence
from math import comb
from random import Random, SystemRandom

from logik_protocol.colours import COLOURS
from logik_protocol.errors import Refusal
from logik_protocol.variants import Rules

Pegs = tuple[int | None, ...]
"""Colours counted from 0, with `None` for an empty slot."""


def code_pegs(rules: Rules) -> Pegs:
    """Every peg that a code may hold."""
    return (*range(rules.colours), None) if rules.empty == "peg" else tuple(range(rules.colours))


def count_codes(rules: Rules) -> int:
    ways = [1] + [0] * rules.pegs  # to fill each number of slots, with the colours so far
    for _ in code_pegs(rules):
        ways = [sum(comb(n, k) * ways[n - k] for k in range(min(n, rules.repeats) + 1)) for n in range(len(ways))]
    return ways[-1]


def random_code(rules: Rules, random: Random | None = None) -> Pegs:
    """Draw uniformly among the legal codes, by default from the operating system's random source."""
    random = random or SystemRandom()
    choices = code_pegs(rules)
    while True:
        # Starting over, where patching the row would be quicker, is what keeps the draw uniform.
        code = tuple(random.choice(choices) for _ in range(rules.pegs))
        if max(map(code.count, code)) <= rules.repeats:
            return code


def check_code(rules: Rules, code: Sequence[int | None]) -> None:
    """Refuse an illegal code with `bad_code`."""
    _check_row(rules, code, "code", may_be_empty=rules.empty == "peg")
    for peg in code:
        if peg is not None and code.count(peg) > rules.repeats:
            limit = {1: "once", 2: "twice"}.get(rules.repeats, f"{rules.repeats} times")
            found = f"{COLOURS[peg].name} appears {code.count(peg)} times"
            raise Refusal("bad_code", f"A code may use a colour only {limit}, and {found}.")


def check_guess(rules: Rules, guess: Sequence[int | None], turn: int) -> None:
    """Refuse an illegal guess with `bad_guess`."""
    _check_row(rules, guess, "guess", may_be_empty=rules.empty != "never")
    if rules.empty == "guesses" and None in guess:
        if guess.count(None) == rules.pegs:
            raise Refusal("bad_guess", "A guess needs at least one peg.")
        if turn == rules.rows:
            raise Refusal("bad_guess", "This is the last row, so it cannot have an empty slot.")


def _check_row(rules: Rules, row: Sequence[int | None], kind: str, *, may_be_empty: bool) -> None:
    if len(row) != rules.pegs:
        raise Refusal(f"bad_{kind}", f"A {kind} needs {rules.pegs} pegs, and this has {len(row)}.")
    for peg in row:
        if peg is None:
            if not may_be_empty:
                raise Refusal(f"bad_{kind}", f"A {kind} cannot have an empty slot in this game.")
        elif not 0 <= peg < rules.colours:
            colour = f"{COLOURS[peg].name} ({COLOURS[peg].key})" if 0 <= peg < len(COLOURS) else "one of those pegs"
            last = COLOURS[rules.colours - 1]
            palette = f"{rules.colours} colours, red (1) to {last.name} ({last.key})"
            raise Refusal(f"bad_{kind}", f"This game has {palette}, and {colour} is not among them.")
