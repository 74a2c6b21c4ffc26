"""Plain enumeration, to check the solver against. It shares only `score` with it."""

from collections import defaultdict
from functools import cache
from itertools import product
from math import log2

from logik_protocol import Row, score


@cache
def every_row(rules):
    pegs = [*range(rules.colours), None] if rules.empty == "peg" else range(rules.colours)
    return tuple(product(pegs, repeat=rules.pegs))


def is_legal(rules, row):
    return max(map(row.count, row)) <= rules.repeats


def fits(code, row):
    return score(code, row.guess) == (row.black, row.white)


def codes_left(rules, rows):
    return tuple(code for code in every_row(rules) if is_legal(rules, code) and all(fits(code, row) for row in rows))


def split(codes, guess):
    parts = defaultdict(list)
    for code in codes:
        parts[score(code, guess)].append(code)
    return [tuple(part) for part in parts.values()]


def worth(codes, guess):
    return sum(len(part) / len(codes) * log2(len(codes) / len(part)) for part in split(codes, guess))


def contradicts(rules, rows, guess):
    """A guess stands for the legal codes that fill its gaps, or for all such rows if none is legal."""
    if rules.empty == "peg":
        filled = [guess]
    else:
        filled = [row for row in every_row(rules) if all(peg in (None, row[at]) for at, peg in enumerate(guess))]
    meant = [row for row in filled if is_legal(rules, row)] or filled
    return tuple(number for number, row in enumerate(rows, 1) if not any(fits(code, row) for code in meant))


def value(rules, codes, guess, payoffs):
    """With the best play after this guess. `payoffs` are for a crack in each row to come, and last for none."""
    parts = split(codes, guess)
    values = [payoffs[0] if part == (guess,) else _best_value(rules, part, payoffs[1:]) for part in parts]
    return sum(len(part) * each for part, each in zip(parts, values, strict=True)) / len(codes)


@cache
def _best_value(rules, codes, payoffs):
    if len(payoffs) == 1 or len(codes) == 1:
        return payoffs[0]
    guesses = codes if len(codes) == 2 else [row for row in every_row(rules) if len(split(codes, row)) > 1]
    return max(value(rules, codes, guess, payoffs) for guess in guesses)


def careless_rows(rules, code, random, count):
    """Guesses that miss, with gaps and repeated colours wherever the rules allow them."""
    rows = []
    while len(rows) < count:
        guess = random.choice(every_row(rules))
        if rules.empty == "guesses" and len(rows) < rules.rows - 1 and random.random() < 0.5:
            kept = random.sample(range(rules.pegs), random.randint(1, rules.pegs))
            guess = tuple(peg if at in kept else None for at, peg in enumerate(guess))
        if guess != code:
            rows.append(Row(guess, *score(code, guess)))
    return tuple(rows)
