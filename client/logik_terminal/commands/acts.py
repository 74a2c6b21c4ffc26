"""Commands that do one thing to a match, and exit."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from typer import Argument, Option

from logik_client.match import Match
from logik_terminal.commands import options, servers
from logik_terminal.commands.running import run
from logik_terminal.identity.signin import login_name, saved_or_guest, seated_name, sign_in
from logik_terminal.text import wording


def resign(
    link: options.Link,
    invitation: Annotated[bool, Option("--invitation", help="Only if nobody has taken the seat.")] = False,
    server: options.Server = None,
    name: options.Name = None,
) -> None:
    """Resign a match, or withdraw an invitation.

    \b
    Example:
      logik resign k3v7q2m5x4c6w2zb
    """

    async def work() -> None:
        async with _match(link, server, name, newcomer=False) as match:
            await match.resign(before="start" if invitation else None)
            async for _ in match.prompts():
                pass
            print(wording.result(match.state))

    run(work())


def chat(
    link: options.Link,
    text: Annotated[list[str] | None, Argument(metavar="TEXT", help="What to say.", show_default=False)] = None,
    server: options.Server = None,
    name: options.Name = None,
) -> None:
    """Say something in a match, and show its recent chat.

    \b
    Example:
      logik chat k3v7q2m5x4c6w2zb good luck
    """

    async def work() -> None:
        async with _match(link, server, name, newcomer=True) as match:
            if text:
                await match.say(" ".join(text))
            print("\n".join(map(wording.chat, match.state.chat)) or "Nothing has been said lately.")
            if text and len(match.state.online) + match.state.spectators == 1:
                print("Nobody else is following this match, and chat is not stored.", file=sys.stderr)

    run(work())


@asynccontextmanager
async def _match(link: str, server: str | None, name: str | None, *, newcomer: bool) -> AsyncIterator[Match]:
    async with servers.holding(link, server) as (address, id):
        name = await seated_name(address, id, name, even_if_busy=True) or login_name()
        patience = servers.patience()
        entering = sign_in(address, name, print, patience) if newcomer else saved_or_guest(address, name, patience)
        async with entering as client:
            servers.require_player(client)
            yield await client.watch(id)
