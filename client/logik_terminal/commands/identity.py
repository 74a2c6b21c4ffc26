"""Commands for being one player on several devices."""

import sys
from typing import Annotated

import webencodings
from typer import Argument, Context

from logik_client.address import Address
from logik_console.help_text import with_examples
from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import Renamed
from logik_protocol.messages.requests import Rename
from logik_protocol.messages.state import Player
from logik_protocol.text import printable
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, groups, options
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.importing import import_player, read_secret, save_under_name
from logik_terminal.identity.questions import ask_secret
from logik_terminal.identity.sign_in import login_name, saved_or_guest
from logik_terminal.identity.ways_back import ways_back
from logik_terminal.text import wording

_MOST_BYTES_READ = 40_000


@groups.identity.callback(
    invoke_without_command=True,
    description=with_examples(
        _("Manage who you are on a server, your devices and your recovery code."), "logik identity link"
    ),
)
def identity(context: Context, server: options.Server = None, name: options.Name = None) -> None:
    context.default_map = {context.invoked_subcommand or "": {"server": server, "name": name}}
    if context.invoked_subcommand is None:
        connecting.run(show(server, name))


@groups.identity.add(
    _("Print this device's token. To add a device, 'link' is safer."), "logik identity show --name Ada"
)
async def show(server: options.Server = None, name: options.Name = None) -> None:
    async with connecting.as_saved_player(server, name) as client:
        print(
            _(
                "You are {name} on {address}. Anyone with this token can play as you:",
                name=wording.tagged(client.player),
                address=str(client.address),
            )
        )
        print(f"  {printable(client.token or '')}")
        if not client.address.local:
            print(_("To add a device with a token of its own, which can be signed out, use 'logik identity link'."))


@groups.identity.add(
    _("Become a player by a link from another device or from the host, a recovery code, or a token."),
    "logik identity import --server example.org",
    name="import",
)
async def import_token(
    token: Annotated[
        list[str] | None, Argument(metavar="LINK_OR_CODE", description=_("Default: ask, or read standard input."))
    ] = None,
    server: options.Server = None,
) -> None:
    await become(" ".join(token) if token else _read_token(), server)


async def become(typed: str, server: str | None) -> Player:
    """If the login name has no working token, this player becomes the one that needs no --name."""
    secret = read_secret(typed, server)
    login = login_name()
    async with connecting.started_if_local(secret.address) as address:
        player, token = await import_player(address, secret.text, print)
        is_default = await _selects_nobody_else(address, login, token)
    if is_default:
        Identities(address).save(login, token)
    done = _("You are now {name} on {address}.", name=wording.tagged(player), address=str(address))
    print(done if is_default else wording.joined(" ", done, _("Choose them with --name.")))
    return player


async def _selects_nobody_else(address: Address, name: str, token: str) -> bool:
    try:
        async with saved_or_guest(address, name, None) as client:
            return client.token in (None, token)
    except Refusal:  # Their token works, but they are banned.
        return False


def _read_token() -> str:
    if sys.stdin.isatty():
        print(*ways_back(), sep="\n", file=sys.stderr)
        return ask_secret(_("Paste a link, a code or a token:")) or ""
    piped: str = webencodings.decode(sys.stdin.buffer.read(_MOST_BYTES_READ), "utf-8")[0]
    return piped


@groups.identity.add(_("Change your name. Your tag, ratings and history stay."), "logik identity rename Ada")
async def rename(
    new_name: Annotated[str, Argument(metavar="NEW_NAME")], server: options.Server = None, name: options.Name = None
) -> None:
    async with connecting.as_saved_player(server, name) as client:
        player = (await client.request(Rename(new_name), Renamed)).player
        await save_under_name(client.address, player, client.token or "", print)
        print(_("You are now {name}.", name=wording.tagged(player)))
