"""Which server a command talks to. `local` is a private one, started for as long as the command needs it."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import wraps
from typing import Any, ParamSpec

from logik_client.address import LOCAL, Address, read_address, read_link
from logik_client.client import Client
from logik_client.connection import Unreachable
from logik_client.match import Match
from logik_console import running
from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Player
from logik_protocol.text import printable
from logik_protocol.translation import _
from logik_terminal.commands.support import embedded_server
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.passwords import connect_with_password
from logik_terminal.identity.sign_in import login_name, saved_or_guest, seated_name, sign_in

P = ParamSpec("P")

_SCRIPT_PATIENCE = 300


def is_named(server: str | None) -> bool:
    return bool((server or os.environ.get("LOGIK_SERVER", "")).strip())


def patience() -> float | None:
    """Somebody at a terminal can give up on a lost server. A script cannot."""
    return None if sys.stdout.isatty() else _SCRIPT_PATIENCE


@asynccontextmanager
async def started_if_local(address: Address) -> AsyncIterator[Address]:
    if address.local:
        async with embedded_server.local_server() as started:
            yield started
    else:
        yield address


@asynccontextmanager
async def locate_match(link: str, server: str | None) -> AsyncIterator[tuple[Address, str]]:
    """The server that has a match, and the match's id. A bare id that is not on this machine's may be on `local`."""
    address, id = read_link(link, server)
    if id is None:
        raise Refusal("bad_address", _("That names no match. A match's link ends in /m/ and its id."))
    async with AsyncExitStack() as stack:
        if "/" not in link and not is_named(server) and embedded_server.has_local_matches():
            local = await stack.enter_async_context(started_if_local(LOCAL))
            with suppress(Refusal, Unreachable):
                async with connect_with_password(local) as guest:
                    await guest.watch(id)
                address = local
        if address == LOCAL:
            address = await stack.enter_async_context(started_if_local(address))
        yield address, id


@asynccontextmanager
async def match_as_guest(link: str, server: str | None) -> AsyncIterator[tuple[Client, Match]]:
    async with (
        locate_match(link, server) as (address, id),
        connect_with_password(address, patience=patience()) as guest,
    ):
        yield guest, await guest.watch(id)


@asynccontextmanager
async def as_player_or_guest(server: str | None, name: str | None, *, or_local: bool = False) -> AsyncIterator[Client]:
    """With `or_local`, games played with no server stand in when none is named and none runs on this machine."""
    fallback = or_local and not is_named(server) and embedded_server.has_local_matches()
    async with AsyncExitStack() as stack:

        async def connect_to(address: Address) -> Client:
            address = await stack.enter_async_context(started_if_local(address))
            return await stack.enter_async_context(saved_or_guest(address, name, patience()))

        try:
            client = await connect_to(read_address(server))
            if fallback:
                print(_("For the games that you played with no server, add: --server local"), file=sys.stderr)
        except Unreachable:
            if not fallback:
                raise
            client = await connect_to(LOCAL)
        yield client


@asynccontextmanager
async def as_saved_player(server: str | None, name: str | None, *, or_local: bool = False) -> AsyncIterator[Client]:
    async with as_player_or_guest(server, name, or_local=or_local) as client:
        require_player(client)
        yield client


def require_player(client: Client) -> Player:
    if client.player is None:
        saved = ", ".join(sorted({printable(each.name) for each in Identities(client.address).saved()}))
        advice = (
            _("Choose with --name: {names}.", names=saved) if saved else _("Play a match first, or import an identity.")
        )
        complaint = _("You have no identity of that name on {address}.", address=str(client.address))
        raise Refusal("no_such_player", f"{complaint} {advice}")
    return client.player


def run(work: Coroutine[Any, Any, None], new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None) -> None:
    """Runs a player's command, and says what to do if no server answers it."""
    try:
        running.run(work, new_loop)
    except Unreachable as error:
        advice = _("Start one with 'logik serve', name another with --server, or try 'logik play --bot easy'.")
        running.fail(f"{error} {advice}")


def async_command(command: Callable[P, Coroutine[Any, Any, None]]) -> Callable[P, None]:
    """Typer calls only plain functions."""

    @wraps(command)
    def call(*arguments: P.args, **options: P.kwargs) -> None:
        run(command(*arguments, **options))

    return call


@asynccontextmanager
async def match_as_player(
    link: str, server: str | None, name: str | None, *, newcomer: bool = False
) -> AsyncIterator[tuple[Client, Match]]:
    """As the saved player who has a seat in it, if there is one. With `newcomer`, a new player may be made."""
    async with locate_match(link, server) as (address, id):
        name = await seated_name(address, id, name, even_if_busy=True) or login_name()
        entering = sign_in(address, name, print, patience()) if newcomer else saved_or_guest(address, name, patience())
        async with entering as client:
            require_player(client)
            yield client, await client.watch(id)
