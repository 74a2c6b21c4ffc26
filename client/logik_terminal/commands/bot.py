"""`logik bot`."""

from typing import Annotated

from typer import Argument, Exit, Option

from logik_client.address import read_any_link
from logik_console.running import FAILED, FALSE_MATCH, MISUSED, fail
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, groups, options, tournament_links
from logik_terminal.commands.support.programs import DEFAULT_MOVE_TIME, MoveTime, entrant_from, prepare_for_programs
from logik_terminal.identity.sign_in import sign_in
from logik_terminal.text import wording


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
    move_time: MoveTime = DEFAULT_MOVE_TIME,
) -> None:
    from logik_terminal.line.news import printing_announcements
    from logik_terminal.line.program import ProgramPlayer

    prepare_for_programs()
    entrant = entrant_from(command)
    address, match, any_id = read_any_link(link, server)
    tournament = await tournament_links.find_tournament(link, server)
    patience = connecting.patience() if match or any_id else None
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
