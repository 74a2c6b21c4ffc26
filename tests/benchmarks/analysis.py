"""How long an analysis takes: `python -m tests.benchmarks.analysis [VARIANT ...] [--against OTHER/bin/logik]`.

Seeded matches of up to seven rows are played on a new server, and each `analyse` is timed over the socket. The first
match is one board, and starts the worker. Then come another board and a duel. Each figure is the least of five runs,
which alternate between the installs. The installs must agree on each row's counts, worth and luck.
"""

import argparse
import asyncio
import tempfile
import time
from collections import defaultdict
from random import Random

from logik_protocol import VARIANTS, Row, random_code, score
from logik_protocol.concepts import Level
from logik_server.solver.guessing import choose_guess
from tests.benchmarks.harness import mebibytes
from tests.support.host import Table
from tests.support.ports import free_port
from tests.support.programs import LOGIK, Program

ROWS = 7
LEVELS = {"good": Level.HARD, "random": None, "poor": Level.EASY}
CASES = {"a board, cold": 1, "a board, warm": 1, "a duel, warm": 2}
AGREED = "before", "after", "possible", "contradicts", "sampled", "worth", "luck"


def seeded_board(rules, level, random):
    """A code and the guesses at it."""
    code, seed, rows = random_code(rules, random), str(random.random()), []
    while len(rows) < ROWS and code not in [row.guess for row in rows]:
        guess = choose_guess(level, rules, rows, seed) if level else random_code(rules, random)
        rows.append(Row(guess, *score(code, guess)))
    return code, [row.guess for row in rows]


async def analyse(table, variant, boards):
    """White makes the first board's code. Gives the seconds that the analysis took, and what must be agreed."""
    codes, guesses = zip(*boards, strict=True)
    match, white, black = await table.duel(codes, variant=variant, mode="duel" if len(boards) == 2 else "alternating")
    for turn, both in enumerate(zip(*guesses, strict=False), 1):
        for player, guess in zip((black, white), both, strict=False):
            await player.guess(match, turn, guess)
    await white.ask("resign", match=match)  # A crack may have ended the duel already.
    began = time.perf_counter()
    analysis = (await white.ok("analyse", match=match))["analysis"]
    seconds = time.perf_counter() - began
    return seconds, [[row[field] for field in AGREED] for board in analysis["boards"] for row in board["rows"]]


async def run(command, variant, matches):
    """The analysis of each match, and the worker's peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        program = await Program.start("serve", "--port", free_port(), "--db", f"{folder}/logik.db", program=command)
        table = Table()
        try:
            table.url = (await program.says(r"ws://127\.0\.0\.1:\d+/ws"))[0]
            analyses = [await analyse(table, variant, boards) for boards in matches]
            return analyses, max(mebibytes(worker.name, "VmHWM") for worker in program.children())
        finally:
            await table.clear()
            await program.kill()


def line(label, figures):
    ratios = [f"{figures[0] / other:.3f}" for other in figures[1:]]
    return "| " + " | ".join([label, *(f"{figure:.0f}" for figure in figures), *ratios]) + " |"


async def compare(commands, variant, guesses, options):
    random = Random(f"{options.seed} {variant} {guesses}")
    matches = [[seeded_board(VARIANTS[variant], LEVELS[guesses], random) for _ in range(n)] for n in CASES.values()]
    figures, answers = defaultdict(lambda: defaultdict(list)), {}
    for command in commands * options.runs:
        analyses, peak = await run(command, variant, matches)
        for case, (seconds, rows) in zip(CASES, analyses, strict=True):
            assert answers.setdefault(case, rows) == rows, f"{command} has other figures for {case}"
            figures[f"{case}, {len(rows)} rows, in ms"][command].append(1000 * seconds)
        figures["the worker's peak, in MiB"][command].append(peak)
    for case, by_command in figures.items():
        print(line(f"`{variant}` | {guesses} | {case}", list(map(min, by_command.values()))), flush=True)


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=["master-extreme"], metavar="VARIANT")
    parser.add_argument("--against", metavar="LOGIK", help="another install's command")
    parser.add_argument("--guesses", nargs="+", default=list(LEVELS), choices=LEVELS)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", default="0")
    options = parser.parse_args()
    commands = [LOGIK, options.against] if options.against else [LOGIK]
    columns = "Variant", "Guesses", "Case", "This install", *(("The other", "Ratio") if options.against else ())
    print("| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")
    for variant in options.variants:
        for guesses in options.guesses:
            await compare(commands, variant, guesses, options)


if __name__ == "__main__":
    asyncio.run(main())
