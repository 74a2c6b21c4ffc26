"""Measures the bots: `python -m logik_server.solver.measure [VARIANT ...]`."""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from logik_protocol.concepts import Level
from logik_protocol.hints import Hint, score
from logik_protocol.messages.state import Row
from logik_protocol.pegs import Pegs, random_code
from logik_protocol.variants import VARIANTS, Rules
from logik_server.solver.book import book_for
from logik_server.solver.guessing import choose_guess
from logik_server.solver.possible import Possible
from logik_server.solver.space import space_of


def rows_needed(level: str, rules: Rules, codes: Sequence[Pegs], seed: str, rows: Sequence[Row] = ()) -> Counter[int]:
    """Play a bot against each code, and count the codes by the rows they took. One that holds takes one more."""
    if len(rows) == rules.rows:
        return Counter({len(rows) + 1: len(codes)})
    guess = choose_guess(level, rules, rows, seed)
    parts = defaultdict(list)
    for code in codes:
        parts[score(code, guess)].append(code)
    needed = Counter({len(rows) + 1: len(parts.pop(Hint(rules.pegs, 0), ()))})
    for hint, part in parts.items():
        needed.update(rows_needed(level, rules, part, seed, [*rows, Row(guess, *hint)]))
    return +needed


def every_code(rules: Rules) -> list[Pegs]:
    space = space_of(rules)
    return list(map(space.decode, Possible(space, []).codes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS), metavar="VARIANT")
    parser.add_argument("--games", type=int, default=200, help="random codes to play where there is no book")
    options = parser.parse_args()
    print("| Variant | Bot | Codes played | Rows in all | Mean | Most | Cracked | ms a move |\n" + "|---" * 8 + "|")
    for variant in options.variants:
        rules, random = VARIANTS[variant], Random(0)
        for level in Level:
            began, needed = time.process_time(), Counter[int]()
            whole = level == "hard" and bool(book_for(rules))
            games = [every_code(rules)] if whole else [[random_code(rules, random)] for _ in range(options.games)]
            for number, codes in enumerate(games):
                needed += rows_needed(level, rules, codes, str(number))
            total, played = sum(rows * count for rows, count in needed.items()), needed.total()
            cracked, cost = 1 - needed[rules.rows + 1] / played, 1000 * (time.process_time() - began) / total
            figures = f"{played:,} | {total:,} | {total / played:.3f} | {max(needed)} | {cracked:.0%} | {cost:.1f}"
            print(f"| `{variant}` | {level} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
