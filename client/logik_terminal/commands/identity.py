"""Commands for being one player on several devices."""

import getpass
import re
import sys
from typing import Annotated

import webencodings
from typer import Argument, Context, Typer

from logik_client.address import read_address
from logik_console.help_text import with_examples
from logik_console.running import fail
from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import Renamed
from logik_protocol.messages.requests import Rename
from logik_protocol.notation import normalise
from logik_protocol.text import printable
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, options
from logik_terminal.commands.support.connecting import async_command, run
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.passwords import connect_with_password
from logik_terminal.identity.sign_in import login_name, save_under_name
from logik_terminal.text import wording

_MOST_BYTES_READ = 40_000

app = Typer()


@app.callback(
    invoke_without_command=True,
    help=with_examples(
        _("Show, import or rename who you are on a server."), "logik identity show --server example.org"
    ),
)
def identity(context: Context, server: options.Server = None, name: options.Name = None) -> None:
    context.default_map = {context.invoked_subcommand or "": {"server": server, "name": name}}
    if context.invoked_subcommand is None:
        show(server, name)


@app.command(
    help=with_examples(
        _("Print your token, to be the same player on another device."), "logik identity show --name Ada"
    )
)
@async_command
async def show(server: options.Server = None, name: options.Name = None) -> None:
    async with connecting.as_saved_player(server, name) as client:
        address = client.server.url if client.address.on_this_machine and client.server.url else client.address
        print(
            _(
                "You are {name} on {address}. Anyone with this token can play as you:",
                name=wording.tagged(client.player),
                address=str(client.address),
            )
        )
        print(f"  {printable(client.token or '')}")
        if not client.address.local:
            print(_("On the other device, run this and paste the token:"))
            print(f"  logik identity import --server {printable(str(address))}")


@app.command(
    "import",
    help=with_examples(
        _("Become the player whose token another device shows."), "logik identity import --server example.org"
    ),
)
def import_token(
    token: Annotated[str | None, Argument(metavar="TOKEN", help=_("Default: ask, or read standard input."))] = None,
    server: options.Server = None,
) -> None:
    async def work(typed: str) -> None:
        found = re.search(r"[0-9a-f]{48}", re.sub(r"\s(?=[0-9a-f]+$)", "", normalise(typed)))
        if found is None:
            fail(_("That holds no token. A token is 48 letters and digits, from 'logik identity show'."))
        private_link = re.search(r"([^\s#]+)#player=", typed)
        issuer = read_address(server or (private_link[1] if private_link else None))
        async with connecting.started_if_local(issuer) as address:
            identities = Identities(address)
            try:
                async with connect_with_password(address, token=found[0]) as client:
                    name = client.player.name if client.player else ""
            except Refusal as refusal:
                fail(
                    _("{address} does not know that token.", address=str(address))
                    if refusal.code == "bad_token"
                    else refusal.message
                )
            await save_under_name(address, name, found[0], print)
        if not identities.saved(login_name()):
            identities.save(login_name(), found[0])
        is_default = identities.saved(login_name())[0].token == found[0]
        done = _("You are now {name}.", name=wording.tagged(client.player))
        print(done if is_default else wording.joined(" ", done, _("Choose them with --name.")))

    run(work(token or _read_token()))


def _read_token() -> str:
    if sys.stdin.isatty():
        return getpass.getpass(_("Token:") + " ")
    piped: str = webencodings.decode(sys.stdin.buffer.read(_MOST_BYTES_READ), "utf-8")[0]
    return piped


@app.command(
    help=with_examples(_("Change your name. Your tag, ratings and history stay."), "logik identity rename Ada")
)
@async_command
async def rename(
    new_name: Annotated[str, Argument(metavar="NEW_NAME")], server: options.Server = None, name: options.Name = None
) -> None:
    async with connecting.as_saved_player(server, name) as client:
        player = (await client.request(Rename(new_name), Renamed)).player
        await save_under_name(client.address, player.name, client.token or "", print)
        print(_("You are now {name}.", name=wording.tagged(player)))
