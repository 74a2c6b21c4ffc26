"""One of our bots as a program on pipes, which is how the arena plays it: `python -m logik_server.bot LEVEL`."""

import sys
from functools import lru_cache

import msgspec

from logik_protocol.messages.state import Row
from logik_protocol.notation import write_keys
from logik_protocol.pegs import random_code
from logik_protocol.variants import Rules
from logik_server.solver.guessing import choose_guess

# Against every code a bot has one seed, and meets the same positions again and again.
_remembered_guess = lru_cache(maxsize=4096)(choose_guess)


def main(level: str) -> None:
    rows: list[Row] = []
    seed = ""
    for line in sys.stdin:
        match line.split():
            case ["seed", text]:
                seed = f"{text} {level}"
            case ["game", *words]:
                rules = msgspec.convert(dict(zip(Rules.__struct_fields__, words, strict=True)), Rules, strict=False)
                rows = []
            case ["code"]:
                print(write_keys(random_code(rules)), flush=True)
            case ["guess"]:
                guess = _remembered_guess(level, rules, tuple(rows), seed)
                print(write_keys(guess), flush=True)
            case ["hint", black, white]:
                rows.append(Row(guess, int(black), int(white)))


if __name__ == "__main__":
    main(sys.argv[1])
