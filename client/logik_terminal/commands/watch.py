"""`logik watch`."""

from typing import Annotated

from typer import Option

from logik_client.address import read_link
from logik_console.helping import with_examples
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, display, options
from logik_terminal.commands.support.connecting import run
from logik_terminal.identity.passwords import connect_with_password

WATCH_HELP = with_examples(
    _("Watch a match, or one public match after another."),
    "logik watch",
    "logik watch http://192.168.1.20:8765/m/k3v7q2m5x4c6w2zb",
)


def watch(
    link: options.OptionalLink = "",
    follow: Annotated[bool, Option("--follow", help=_("In line mode, stay for rematches."))] = False,
    server: options.Server = None,
    plain: options.Plain = False,
) -> None:
    async def work() -> None:
        address, id = read_link(link, server)
        if id is None:
            async with (
                connecting.started_if_local(address) as running,
                connect_with_password(running, patience=connecting.patience()) as client,
            ):
                await display.channel(client, plain)
        else:
            async with connecting.match_as_guest(link, server) as (client, match):
                await display.watch(client, match, plain, follow)

    run(work())
