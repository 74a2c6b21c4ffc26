"""`logik resign`."""

from typing import Annotated

from typer import Option

from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, groups, options
from logik_terminal.controllers.awaited import until_over
from logik_terminal.text import results


@groups.logik.add(_("Resign a match, or withdraw an invitation."), "logik resign k3v7q2m5x4c6w2zb")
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
