"""Rows of pegs, and which of them are legal codes and guesses."""

from collections.abc import Sequence
from math import comb
from random import Random, SystemRandom

from logik_protocol.colours import COLOURS
from logik_protocol.errors import Refusal
from logik_protocol.translation import _, ngettext
from logik_protocol.variants import Rules

Pegs = tuple[int | None, ...]
"""Colours counted from 0, with `None` for an empty slot."""


def code_pegs(rules: Rules) -> Pegs:
    """Every peg that a code may hold."""
    return (*range(rules.colours), None) if rules.empty == "peg" else tuple(range(rules.colours))


def count_codes(rules: Rules) -> int:
    ways = [1] + [0] * rules.pegs  # to fill each number of slots, with the colours so far
    for _peg in code_pegs(rules):
        ways = [sum(comb(n, k) * ways[n - k] for k in range(min(n, rules.repeats) + 1)) for n in range(len(ways))]
    return ways[-1]


def random_code(rules: Rules, random: Random | None = None) -> Pegs:
    """Draw uniformly among the legal codes, by default from the operating system's random source."""
    random = random or SystemRandom()
    choices = code_pegs(rules)
    while True:
        # Starting over, where patching the row would be quicker, is what keeps the draw uniform.
        code = tuple(random.choice(choices) for _slot in range(rules.pegs))
        if is_within_repeats(rules, code):
            return code


def is_within_repeats(rules: Rules, code: Pegs) -> bool:
    return max(map(code.count, code)) <= rules.repeats


def objection_to(rules: Rules, row: Pegs, turn: int) -> str:
    """Why a row cannot be played, or "" if it can. Turn 0 is for the code."""
    return (_objection_to_guess(rules, row, turn) if turn else _objection_to_code(rules, row)) or ""


def check_move(rules: Rules, row: Pegs, turn: int) -> None:
    """Turn 0 is for the code."""
    if turn:
        check_guess(rules, row, turn)
    else:
        check_code(rules, row)


def check_code(rules: Rules, code: Sequence[int | None]) -> None:
    """Refuse an illegal code with `bad_code`."""
    if objection := _objection_to_code(rules, code):
        raise Refusal("bad_code", objection)


def check_guess(rules: Rules, guess: Sequence[int | None], turn: int) -> None:
    """Refuse an illegal guess with `bad_guess`."""
    if objection := _objection_to_guess(rules, guess, turn):
        raise Refusal("bad_guess", objection)


def _objection_to_code(rules: Rules, code: Sequence[int | None]) -> str | None:
    if len(code) != rules.pegs:
        return ngettext(
            "A code needs {count} peg, and this has {length}.",
            "A code needs {count} pegs, and this has {length}.",
            rules.pegs,
            length=len(code),
        )
    if None in code and rules.empty != "peg":
        return _("A code cannot have an empty slot in this game.")
    if objection := _objection_to_colours(rules, code):
        return objection
    for peg in code:
        if peg is not None and code.count(peg) > rules.repeats:
            return _objection_to_repeats(rules.repeats, COLOURS[peg].name, code.count(peg))
    return None


def _objection_to_repeats(most: int, colour: str, count: int) -> str:
    if most == 1:
        return _("A code may use a colour only once, and {colour} appears {times} times.", colour=colour, times=count)
    if most == 2:
        return _("A code may use a colour only twice, and {colour} appears {times} times.", colour=colour, times=count)
    return _(
        "A code may use a colour only {most} times, and {colour} appears {times} times.",
        most=most,
        colour=colour,
        times=count,
    )


def _objection_to_guess(rules: Rules, guess: Sequence[int | None], turn: int) -> str | None:
    if len(guess) != rules.pegs:
        return ngettext(
            "A guess needs {count} peg, and this has {length}.",
            "A guess needs {count} pegs, and this has {length}.",
            rules.pegs,
            length=len(guess),
        )
    if None in guess and rules.empty != "peg":
        if rules.empty == "never":
            return _("A guess cannot have an empty slot in this game.")
        if guess.count(None) == rules.pegs:
            return _("A guess needs at least one peg.")
        if turn == rules.rows:
            return _("This is the last row, so it cannot have an empty slot.")
    return _objection_to_colours(rules, guess)


def _objection_to_colours(rules: Rules, row: Sequence[int | None]) -> str | None:
    for peg in row:
        if peg is not None and not 0 <= peg < rules.colours:
            palette = {"first": _labelled(0), "last": _labelled(rules.colours - 1)}
            if 0 <= peg < len(COLOURS):
                return _(
                    "The colours here are {first} to {last}, and {colour} is not among them.",
                    colour=_labelled(peg),
                    **palette,
                )
            return _("The colours here are {first} to {last}, and one of those pegs is not among them.", **palette)
    return None


def _labelled(peg: int) -> str:
    return f"{COLOURS[peg].name} ({COLOURS[peg].key})"
