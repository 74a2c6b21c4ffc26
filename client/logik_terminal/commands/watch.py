"""`logik watch`."""

import os
from typing import Annotated

from typer import Option

from logik_client.address import Address, read_link
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, display, groups, options, tournament_links
from logik_terminal.controllers.tournament import TournamentWatch


@groups.logik.add(
    _("Watch a match, a tournament, or one public match after another."),
    "logik watch",
    "logik watch http://192.168.1.20:8765/m/k3v7q2m5x4c6w2zb",
)
async def watch(
    link: options.OptionalLink = "",
    follow: Annotated[bool, Option("--follow", description=_("In line mode, stay for rematches."))] = False,
    server: options.Server = None,
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", description=_("For a tournament: who you are, if you organise it.")),
    ] = None,
    plain: options.Plain = False,
) -> None:
    if tournament := await tournament_links.find_tournament(link, server):
        await _watch_tournament(*tournament, name, plain)
        return
    address, id = read_link(link, server)
    if id is None:
        async with connecting.as_guest(address) as client:
            await display.public_matches(client, plain)
    else:
        async with connecting.match_as_guest(link, server) as (client, match):
            await display.watch(client, match, plain, follow)


async def _watch_tournament(address: Address, id: str, name: str | None, plain: bool) -> None:
    """Its organiser gets their controls. Anybody else is a guest, so that watching never plays."""
    if name := name or await tournament_links.organiser_name(address, id):
        async with tournament_links.opened(address, id, name) as watch:
            if watch.is_organiser:
                await display.tournament(watch, plain, plays=os.isatty(0))
                return
    async with connecting.as_guest(address) as guest:
        await display.tournament(await TournamentWatch.open(guest, id), plain, plays=False)
