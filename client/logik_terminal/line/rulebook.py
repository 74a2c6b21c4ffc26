"""The list of variants, and the rules of one with a worked example."""

import textwrap
from collections.abc import Iterator

from logik_console.output import table
from logik_console.pasteable import command
from logik_protocol import lesson, rulebook, titles
from logik_protocol.concepts import Mode, Scoring
from logik_protocol.pegs import count_codes
from logik_protocol.translation import _, ngettext, translate
from logik_protocol.variants import VARIANTS, Rules
from logik_terminal.line.boards import row
from logik_terminal.text import wording

_WIDTH = 79


def variants() -> Iterator[str]:
    games = titles.variants_by_game()
    names = [[titles.variant_title(each), f"--variant {each}"] for game in games.values() for each in game]
    aligned = table(names[0], names[1:], "<<")
    for game, members in games.items():
        yield game
        for variant in members:
            yield f"  {next(aligned)}"
            yield f"    {_size(VARIANTS[variant])}"
        yield ""
    yield _("For the rules of one: {command}", command=command("rules", "mastermind"))


def rules(variant: str) -> Iterator[str]:
    board = VARIANTS[variant]
    yield titles.variant_title(variant)
    yield _size(board)
    repeats = _("A guess may repeat colours freely.") if board.repeats < board.pegs else ""
    yield from _paragraph(translate(rulebook.AIM), wording.code_rule(board), repeats)
    yield from _paragraph(wording.palette(board))
    yield from _paragraph(wording.hint_rule(), translate(rulebook.HINT_ORDER))
    yield from _paragraph(_("Suppose that the code is {code}", code=row(lesson.example_code(board))))
    for example in lesson.examples(board):
        yield f"  {row(example.guess)}  {rulebook.hint_in_words(*example.hint)}"
        yield from _wrapped(example.reason, indent=4)
    for mode, rule in rulebook.MODES.items():
        scoring = rulebook.scoring_rule(Scoring.BEST, board.rows) if mode == Mode.ALTERNATING else ""
        yield from _paragraph(f"{titles.mode_title(mode)} (--mode {mode})")
        yield from _wrapped(wording.joined(" ", translate(rule), scoring), indent=2)
    yield ""
    yield _("For a guided first game: {command}", command=command("learn"))


def _size(board: Rules) -> str:
    rows = ngettext("{count} row", "{count} rows", board.rows)
    codes = ngettext("{count} code", "{count} codes", count_codes(board))
    return wording.joined(", ", titles.board_in_brief(board), rows, codes)


def _paragraph(*sentences: str) -> list[str]:
    return ["", *_wrapped(wording.joined(" ", *sentences))]


def _wrapped(text: str, indent: int = 0) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=" " * indent, subsequent_indent=" " * indent)
