"""`logik arena` and `logik bot`, which run programs."""

import os
import secrets
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Argument, Exit, Option

from logik_client.address import read_any_link
from logik_client.client import Client
from logik_console.output import Json, print_json, print_lines
from logik_console.running import FAILED, FALSE_MATCH, MISUSED, fail
from logik_console.spreadsheet import check_csv_alone
from logik_protocol.concepts import Mode
from logik_protocol.settings import resolve, rules_for
from logik_protocol.translation import _, ngettext
from logik_terminal.commands.support import connecting, groups, options, tournament_links
from logik_terminal.identity.sign_in import sign_in
from logik_terminal.programs.entrants import read_entrant
from logik_terminal.text import wording

_DEFAULT_MOVE_TIME = 10.0
MoveTime = Annotated[
    float, Option(ge=0.001, le=86_400, metavar="SECONDS", description=_("How long a program may take over a move."))
]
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
    move_time: MoveTime = _DEFAULT_MOVE_TIME,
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
    _prepare_for_programs()
    terms = resolve(options.settings(variant, Mode.SOLO, rows, None, None, None))
    field = [read_entrant(each, options.level(each)) for each in entrants]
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


@groups.logik.add(
    _(
        "Seat a program on a server, in a match or a tournament.\n\n"
        "With no link, it takes challenges until it is stopped. For the lines that it reads, see 'logik arena --help'."
    ),
    "logik bot solver.py --server 192.168.1.20",
    "logik bot 'java Solver.java' http://192.168.1.20:8765/t/c6w2zbk3v7q2m5x4",
)
async def bot(
    command: Annotated[str, Argument(metavar="COMMAND", description=_("A file, or a command line in quotes."))],
    link: options.OptionalLink = "",
    server: options.Server = None,
    name: Annotated[
        str | None, Option("--name", metavar="NAME", description=_("The program's player. Default: after its file."))
    ] = None,
    move_time: MoveTime = _DEFAULT_MOVE_TIME,
) -> None:
    from logik_terminal.line.news import printing_announcements
    from logik_terminal.line.program import ProgramPlayer

    _prepare_for_programs()
    entrant = read_entrant(command, options.level(command))
    address, match, _any_id = read_any_link(link, server)
    tournament = await tournament_links.find_tournament(link, server)
    id = tournament[1] if tournament else match
    if id:
        look = Client.tournament if tournament else Client.watch
        await connecting.try_as_guest(address, name or entrant.player_name, lambda guest: look(guest, id))
    patience = connecting.patience() if id else None
    async with sign_in(address, name, print, patience, program=entrant.player_name) as client:
        if client.player and not client.player.bot:
            complaint = _("{name} is a person. Give the program another --name.", name=wording.tagged(client.player))
            fail(complaint, MISUSED)
        player = ProgramPlayer(client, entrant, move_time)
        with printing_announcements(client):
            if tournament:
                await player.play_tournament(await client.tournament(tournament[1]))
            elif match:
                await player.play(await client.join(match))
            else:
                await player.take_challenges()
    if player.met_a_false_match or player.has_faulted:
        raise Exit(FALSE_MATCH if player.met_a_false_match else FAILED)


def _prepare_for_programs() -> None:
    if sys.platform == "win32":
        fail(_("Programs on pipes need Linux or macOS. On Windows, use WSL."))
    # The programs do not hear the terminal's signals, so we must outlive those for long enough to end them.
    for fatal in signal.SIGHUP, signal.SIGQUIT:
        if signal.getsignal(fatal) != signal.SIG_IGN:
            signal.signal(fatal, lambda *_details: signal.raise_signal(signal.SIGTERM))
