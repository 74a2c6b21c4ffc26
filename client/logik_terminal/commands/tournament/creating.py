"""`logik tournament create`."""

import os
import sys
from typing import Annotated

from msgspec import to_builtins
from typer import Argument, Option

from logik_client.address import read_address
from logik_console.output import Json, print_json, print_lines
from logik_console.pasteable import command
from logik_console.running import MISUSED, fail
from logik_protocol.concepts import Format
from logik_protocol.errors import Refusal
from logik_protocol.messages.tournaments import DEFAULT_PAUSE
from logik_protocol.settings import check_choice, resolve
from logik_protocol.text import quoted
from logik_protocol.translation import N_, _
from logik_terminal.commands.support import connecting, display, groups, options
from logik_terminal.controllers import tournament_status
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.identity.sign_in import login_name
from logik_terminal.text import tournaments
from logik_terminal.text.durations import read_clock


@groups.tournament.add(
    _(
        "Create a tournament, and print its link.\n\n"
        "At a terminal it goes on to the tournament's screen, where you can join it and start it."
    ),
    'logik tournament create "Club night" --clock 3+2',
    "logik tournament create League --double --clock 2d --private --rated",
    "logik tournament create Practice --rounds 3 --bot easy --bot medium --bot hard",
)
async def create(
    title: Annotated[list[str], Argument(metavar="NAME", description=_("What the tournament is called."))],
    format: Annotated[
        str | None, Option("--format", metavar="FORMAT", description=_("swiss (the default) or round-robin."))
    ] = None,
    round_robin: Annotated[bool, Option("--round-robin", description=_("Everyone meets everyone once."))] = False,
    double: Annotated[
        bool, Option("--double", description=_("A round robin in which everyone meets everyone twice."))
    ] = False,
    rounds: Annotated[
        int | None, Option(metavar="N", description=_("Rounds of a Swiss, 1 to 30. Default: enough for a winner."))
    ] = None,
    pause: Annotated[
        str | None, Option(metavar="TIME", description=_("The time between rounds. Default: 30s."))
    ] = None,
    private: Annotated[bool, Option("--private", description=_("Only those with the link can find it."))] = False,
    rated: Annotated[bool, Option("--rated", description=_("Make its matches count for ratings."))] = False,
    bot: Annotated[
        list[str] | None,
        Option(metavar="LEVEL", description=_("Enter a bot: 1 to 8, or easy, medium or hard. Can be repeated.")),
    ] = None,
    clock: Annotated[
        str | None,
        Option(metavar="TIME", description=_("Time for each move (90s, 2d), a bank (3+2), or none. Default: 3m.")),
    ] = None,
    variant: options.Variant = None,
    mode: Annotated[
        str | None, Option("--mode", metavar="MODE", description=_("duel (the default) or alternating."))
    ] = None,
    rows: options.Rows = None,
    match_rounds: Annotated[
        int | None, Option(metavar="N", description=_("In alternating: the rounds of each match. Default: 2."))
    ] = None,
    scoring: options.Scoring = None,
    server: options.Server = None,
    name: options.Name = None,
    plain: options.Plain = False,
    json: Json = False,
) -> None:
    settings = options.settings(variant, mode, rows, match_rounds, scoring, clock)
    resolve(settings)
    levels = [options.known_level(each) for each in bot or ()]
    chosen = _read_format(format, round_robin, double)
    cycles = 2 if double else 1
    seconds = _read_pause(pause)
    address = read_address(server)
    if address.local:
        fail(_("Nobody else plays on 'local'. Name a server that runs 'logik serve'."), MISUSED)
    async with connecting.as_player(address, name or login_name(), _note) as client:
        created = await client.create_tournament(
            " ".join(title), chosen, settings, rounds=rounds, pause=seconds, private=private, rated=rated, cycles=cycles
        )
        for level in levels:
            await created.join(bot=level)
        await _announce(TournamentWatch(client, created), plain=plain, json=json)


def _read_format(typed: str | None, round_robin: bool, double: bool) -> str:
    if typed is None:
        return Format.ROUND_ROBIN if round_robin or double else Format.SWISS
    format = options.word(typed).replace("-", "_")
    check_choice(format, list(Format), N_("There is no format {name}. Choose from {choices}."))
    if (round_robin or double) and format != Format.ROUND_ROBIN:
        fail(_("Choose either --format or {flag}.", flag="--double" if double else "--round-robin"), MISUSED)
    return format


def _read_pause(typed: str | None) -> int:
    try:
        return DEFAULT_PAUSE if typed is None else read_clock(typed) or 0
    except Refusal:
        fail(_("{text} is not a pause. Try 30s, 2m, 1d or 0.", text=quoted(typed or "")), MISUSED)


async def _announce(watch: TournamentWatch, *, plain: bool, json: bool) -> None:
    link = tournament_status.link(watch)
    if json:
        print_json({**to_builtins(watch.state.about), "link": link, "projector": tournaments.projector(link)})
        return
    print_lines([tournaments.title(watch.state.about), *tournament_status.invitation(watch)])
    display.print_qr_code(link, plain)
    if os.isatty(0) and sys.stdout.isatty():
        await display.tournament(watch, plain)
    else:
        print(_("Once everyone is in: {command}", command=command("tournament", "start", watch.tournament.link)))


def _note(line: str) -> None:
    print(line, file=sys.stderr)
