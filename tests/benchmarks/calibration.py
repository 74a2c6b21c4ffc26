"""Are the chances true? `python -m tests.benchmarks.calibration [VARIANT] [--duels N]`.

Hard bots play seeded duels. Before each turn there are three forecasts: White wins, a draw, and Black wins. They are
sorted into tenths of the range, and each tenth's mean is set against how often its forecasts came true.
"""

import argparse
import sys
from collections import defaultdict
from functools import cache
from random import Random
from statistics import fmean

from logik_protocol import VARIANTS, Row, random_code, score
from logik_protocol.concepts import Level
from logik_server.solver import outlook, race
from logik_server.solver.guessing import choose_guess

ENOUGH = 1000
MOST_POINTS = 5


def duel(rules, random):
    """The rows of both boards before each turn, and which of White, a draw and Black it was."""
    codes = random_code(rules, random), random_code(rules, random)
    boards = (), ()
    positions = []
    while True:
        positions.append(boards)
        # One seed for all duels lets them share their openings. The codes are random, so it favours nobody.
        guesses = [choose_guess(Level.HARD, rules, own, "seed", rival) for own, rival in (boards, boards[::-1])]
        rows = [Row(each, *score(code, each)) for code, each in zip(codes, guesses, strict=True)]
        boards = tuple((*board, row) for board, row in zip(boards, rows, strict=True))
        white, black = (row.black == rules.pegs for row in rows)
        if white or black or len(boards[0]) == rules.rows:
            return positions, (white and not black, white == black, black and not white)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", nargs="?", default="logik", choices=VARIANTS)
    parser.add_argument("--duels", type=int, default=10_000)
    options = parser.parse_args()
    rules, random = VARIANTS[options.variant], Random(0)
    race.outlook_of = cache(outlook.outlook_of)  # A worker remembers fewer positions than these duels share.

    tenths = defaultdict(list)
    for _duel in range(options.duels):
        positions, outcome = duel(rules, random)
        for boards in positions:
            chances = race.chances_of(rules, *boards)
            for forecast, came in zip((chances.wins[0], chances.draw, chances.wins[1]), outcome, strict=True):
                tenths[min(int(forecast * 10 + 1e-9), 9)].append((forecast, came))

    print("| Tenth | Forecasts | Mean forecast | Came true |\n|---|---|---|---|")
    gaps = []
    for tenth, pairs in sorted(tenths.items()):
        forecast, came = (100 * fmean(column) for column in zip(*pairs, strict=True))
        print(f"| {10 * tenth}-{10 * tenth + 10}% | {len(pairs):,} | {forecast:.1f}% | {came:.1f}% |")
        if len(pairs) >= ENOUGH:
            gaps.append(abs(forecast - came))
    print(f"Widest gap in a tenth with {ENOUGH:,} forecasts or more: {max(gaps, default=0):.1f} points")
    sys.exit(max(gaps, default=0) >= MOST_POINTS)


if __name__ == "__main__":
    main()
