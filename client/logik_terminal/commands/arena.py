"""`logik arena`."""

import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Argument, Option

from logik_console.output import Json, print_json, print_lines
from logik_console.running import MISUSED, fail
from logik_console.spreadsheet import check_csv_alone
from logik_protocol.concepts import Mode
from logik_protocol.settings import resolve, rules_for
from logik_protocol.translation import _, ngettext
from logik_terminal.commands.support import groups, options
from logik_terminal.commands.support.programs import DEFAULT_MOVE_TIME, MoveTime, entrant_from, prepare_for_programs
from logik_terminal.text import wording

_DEFAULT_GAMES = 1000


@groups.logik.add(
    _(
        "Measure programs and bots on the same codes. No server is needed.\n\n"
        "A program reads 'game PEGS COLOURS ROWS REPEATS EMPTY', 'guess', 'hint BLACK WHITE' and 'end'. "
        "It answers 'guess', and on a server 'code', with a row such as 11234. Programs are not sandboxed."
    ),
    "logik arena solver.py medium hard",
    "logik arena 'java Solver.java' --variant mastermind --all-codes",
    "logik arena class/*.py medium --csv > grades.csv",
)
async def arena(
    entrants: Annotated[
        list[str], Argument(metavar="ENTRANT...", description=_("A bot's level, a file, or a command line in quotes."))
    ],
    games: Annotated[
        int | None, Option(ge=1, le=10**9, metavar="N", description=_("How many codes to draw. Default: 1,000."))
    ] = None,
    all_codes: Annotated[bool, Option("--all-codes", description=_("Play every code once."))] = False,
    variant: options.Variant = None,
    rows: options.Rows = None,
    seed: Annotated[int | None, Option(ge=0, metavar="N", description=_("Repeat the run that had this seed."))] = None,
    move_time: MoveTime = DEFAULT_MOVE_TIME,
    workers: Annotated[
        int | None,
        Option(ge=1, le=256, metavar="N", description=_("How many games to play at once. Default: one a core.")),
    ] = None,
    json: Json = False,
    csv: Annotated[bool, Option("--csv", description=_("Print CSV, for a spreadsheet."))] = False,
) -> None:
    from logik_terminal.line import arena as report
    from logik_terminal.programs.arena import play
    from logik_terminal.programs.codes import AllCodes, DrawnCodes
    from logik_terminal.programs.games import Arena

    if csv:
        check_csv_alone(json)
    if all_codes and games:
        fail(_("Choose either --games or --all-codes."), MISUSED)
    prepare_for_programs()
    terms = resolve(options.settings(variant, Mode.SOLO, rows, None, None, None))
    field = [entrant_from(each) for each in entrants]
    rules = rules_for(terms)
    used_seed = secrets.randbits(32) if seed is None else seed
    codes = AllCodes(rules, used_seed) if all_codes else DrawnCodes(rules, used_seed, games or _DEFAULT_GAMES)
    with _progress_bar(codes.count * len(field)) as show_progress:
        standings = await play(Arena(terms, codes, workers or _cores(), move_time), field, show_progress)
    repeat = ngettext(
        "{count} code. To play it again, add --seed {seed}.",
        "{count} codes. To play them again, add --seed {seed}.",
        codes.count,
        seed=str(used_seed),
    )
    if json:
        print_json({"variant": terms.variant, "rules": rules, "seed": used_seed, "entrants": standings})
    elif csv:
        await report.print_as_csv(standings, used_seed)
    else:
        print_lines(report.report(standings, shutil.get_terminal_size().columns if sys.stdout.isatty() else None))
        print(wording.labelled(wording.board(terms), repeat))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda _games: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    # It has no thread of its own to draw it, because we fork.
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as progress:
        bar = progress.add_task("", total=games)
        yield lambda over: progress.update(bar, completed=over, refresh=True)
