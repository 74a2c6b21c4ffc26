"""`logik chat`."""

import sys
from typing import Annotated

from typer import Argument

from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, groups, options
from logik_terminal.text import wording


@groups.logik.add(_("Say something in a match, and show its recent chat."), "logik chat k3v7q2m5x4c6w2zb good luck")
async def chat(
    link: options.Link,
    text: Annotated[
        list[str] | None, Argument(metavar="TEXT", description=_("What to say."), show_default=False)
    ] = None,
    server: options.Server = None,
    name: options.Name = None,
) -> None:
    entering = connecting.match_as_player(link, server, name, otherwise="newcomer" if text else "guest")
    async with entering as (_client, match):
        if text:
            await match.say(" ".join(text))
        said = [wording.chat(line, match.state.players) for line in match.state.chat]
        print("\n".join(said) or _("Nothing has been said lately."))
        is_stored = match.state.seat is not None
        if text and not is_stored and len(match.state.online) + match.state.spectators == 1:
            print(_("Nobody else is following this match, and your message is not stored."), file=sys.stderr)
