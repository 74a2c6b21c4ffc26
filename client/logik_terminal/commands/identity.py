"""Commands for being one player on several devices."""

import getpass
import re
import sys
from typing import Annotated

from typer import Argument, Context, Typer

from logik_client.address import read_address
from logik_console.running import fail
from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import Renamed
from logik_protocol.messages.requests import Rename
from logik_protocol.notation import normalise
from logik_terminal.commands import options, servers
from logik_terminal.commands.running import run
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.passwords import enter
from logik_terminal.identity.signin import login_name, remember
from logik_terminal.text import wording

app = Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def identity(context: Context, server: options.Server = None, name: options.Name = None) -> None:
    """Show, import or rename who you are on a server.

    \b
    Example:
      logik identity show --server example.org
    """
    context.default_map = {context.invoked_subcommand or "": {"server": server, "name": name}}
    if context.invoked_subcommand is None:
        show(server, name)


@app.command()
def show(server: options.Server = None, name: options.Name = None) -> None:
    """Print your token, to be the same player on another device.

    \b
    Example:
      logik identity show --name Ada
    """

    async def work() -> None:
        async with servers.as_saved_player(server, name) as client:
            address = client.server.url if client.address.on_this_machine and client.server.url else client.address
            print(
                f"You are {wording.tagged(client.player)} on {client.address}. Anyone with this token can play as you:"
            )
            print(f"  {client.token}")
            if not client.address.local:
                print(f"On the other device, run this and paste the token:\n  logik identity import --server {address}")

    run(work())


@app.command("import")
def import_token(
    token: Annotated[str | None, Argument(metavar="TOKEN", help="Default: ask, or read standard input.")] = None,
    server: options.Server = None,
) -> None:
    """Become the player whose token another device shows.

    \b
    Example:
      logik identity import --server example.org
    """

    async def work(typed: str) -> None:
        found = re.search(r"[0-9a-f]{48}", re.sub(r"\s(?=[0-9a-f]+$)|\0", "", normalise(typed)))
        if found is None:
            fail("That holds no token. A token is 48 letters and digits, from 'logik identity show'.")
        async with servers.reached(read_address(server)) as address:
            identities = Identities(address)
            try:
                async with enter(address, token=found[0]) as client:
                    name = client.player.name if client.player else ""
            except Refusal as refusal:
                fail(f"{address} does not know that token." if refusal.code == "bad_token" else refusal.message)
            await remember(address, name, found[0], print)
        if not identities.saved(login_name()):
            identities.save(login_name(), found[0])
        default = identities.saved(login_name())[0].token == found[0]
        print(f"You are now {wording.tagged(client.player)} here too.{'' if default else ' Choose them with --name.'}")

    run(work(token or (getpass.getpass("Token: ") if sys.stdin.isatty() else sys.stdin.read(10_000))))


@app.command()
def rename(
    new_name: Annotated[str, Argument(metavar="NEW_NAME")], server: options.Server = None, name: options.Name = None
) -> None:
    """Change your name. Your tag, ratings and history stay.

    \b
    Example:
      logik identity rename Ada
    """

    async def work() -> None:
        async with servers.as_saved_player(server, name) as client:
            player = (await client.request(Rename(new_name), Renamed)).player
            await remember(client.address, player.name, client.token or "", print)
            print(f"You are now {wording.tagged(player)}.")

    run(work())
