"""`logik resign`."""

from typing import Annotated

from typer import Option

from logik_console.help_text import with_examples
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, options
from logik_terminal.commands.support.connecting import async_command
from logik_terminal.controllers.awaited import until_over
from logik_terminal.text import results

RESIGN_HELP = with_examples(_("Resign a match, or withdraw an invitation."), "logik resign k3v7q2m5x4c6w2zb")


@async_command
async def resign(
    link: options.Link,
    invitation: Annotated[bool, Option("--invitation", description=_("Only if nobody has taken the seat."))] = False,
    server: options.Server = None,
    name: options.Name = None,
) -> None:
    async with connecting.match_as_player(link, server, name) as (_client, match):
        await match.resign(before="start" if invitation else None)
        await until_over(match)
        print(results.ending(match.state))
