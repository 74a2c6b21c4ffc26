"""Which server a command talks to. `local` is a private one, started for as long as the command needs it."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, Literal

from logik_client.address import LOCAL, Address, read_address, read_link
from logik_client.client import Client
from logik_client.connection import Unreachable
from logik_client.match import Match
from logik_console import running
from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Player, State
from logik_protocol.text import printable, quoted
from logik_protocol.translation import _
from logik_terminal.commands.support import embedded_server
from logik_terminal.identity import ways_back
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.passwords import connect_with_password
from logik_terminal.identity.sign_in import login_name, looking_at, saved_or_guest, saved_under, seated_name, sign_in
from logik_terminal.text import Reporter

_SCRIPT_PATIENCE = 300


def is_named(server: str | None) -> bool:
    return bool((server or os.environ.get("LOGIK_SERVER", "")).strip())


def patience() -> float | None:
    """Somebody at a terminal can give up on a lost server. A script cannot."""
    return None if sys.stdout.isatty() else _SCRIPT_PATIENCE


@asynccontextmanager
async def started_if_local(address: Address) -> AsyncIterator[Address]:
    if address == LOCAL:
        async with embedded_server.local_server() as started:
            yield started
    else:
        yield address


@asynccontextmanager
async def as_guest(address: Address) -> AsyncIterator[Client]:
    async with started_if_local(address) as started, connect_with_password(started, patience=patience()) as guest:
        yield guest


@asynccontextmanager
async def as_player(address: Address, name: str | None, report: Reporter) -> AsyncIterator[Client]:
    """A name that is not saved makes a player."""
    async with started_if_local(address) as started, sign_in(started, name, report, patience()) as client:
        yield client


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
                async with looking_at(local, id):
                    address = local
        yield await stack.enter_async_context(started_if_local(address)), id


@asynccontextmanager
async def match_as_guest(link: str, server: str | None) -> AsyncIterator[tuple[Client, Match]]:
    async with locate_match(link, server) as (address, id), looking_at(address, id, patience()) as found:
        yield found


@asynccontextmanager
async def as_player_or_guest(
    server: str | None, name: str | None, *, or_local: bool = False, for_ever: bool = False
) -> AsyncIterator[Client]:
    """With `or_local`, games played with no server stand in when none is named and none runs on this machine.

    With `for_ever`, not even a script gives up on a lost server.
    """
    fallback = or_local and not is_named(server) and embedded_server.has_local_matches()
    async with AsyncExitStack() as stack:

        async def connect_to(address: Address) -> Client:
            address = await stack.enter_async_context(started_if_local(address))
            return await stack.enter_async_context(saved_or_guest(address, name, None if for_ever else patience()))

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
async def as_saved_player(
    server: str | None, name: str | None, *, or_local: bool = False, for_ever: bool = False
) -> AsyncIterator[Client]:
    async with as_player_or_guest(server, name, or_local=or_local, for_ever=for_ever) as client:
        require_player(client, name)
        yield client


def require_player(client: Client, name: str | None) -> Player:
    if client.player is None and (dead := saved_under(client.address, name)):
        reason = ways_back.signed_out(client.address, dead[0].name)
        raise Refusal("bad_token", "\n".join([reason, *ways_back.ways_back(), ways_back.how_to_import(client.address)]))
    if client.player is None:
        saved = ", ".join(sorted({printable(each.name) for each in Identities(client.address).saved()}))
        advice = (
            _("Choose with --name: {names}.", names=saved) if saved else _("Play a match first, or import an identity.")
        )
        complaint = _(
            "You have no identity called {name} on {address}.",
            name=quoted(name or login_name()),
            address=str(client.address),
        )
        raise Refusal("no_such_player", f"{complaint} {advice}")
    return client.player


async def require_saved(address: Address, name: str | None) -> None:
    """For a command that is of no use to a new player."""
    if not saved_under(address, name):
        async with as_guest(address) as guest:
            require_player(guest, name)


def run(work: Coroutine[Any, Any, None], new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None) -> None:
    """Runs a player's command, and says what to do if no server answers it."""
    try:
        running.run(work, new_loop)
    except Unreachable as error:
        advice = _("Start one with 'logik serve', name another with --server, or try 'logik play --bot'.")
        running.fail(f"{error} {advice}")


@asynccontextmanager
async def match_as_player(
    link: str,
    server: str | None,
    name: str | None,
    *,
    otherwise: Literal["refuse", "guest", "newcomer"] = "refuse",
) -> AsyncIterator[tuple[Client, Match]]:
    """As the saved player who has a seat in it, if there is one. `otherwise` is for a name that is not saved."""
    async with locate_match(link, server) as (address, id):
        name = await seated_name(address, id, name, even_if_busy=True) or login_name()
        if otherwise == "newcomer":
            await state_for_newcomer(address, id, name)
            entering = as_player(address, name, print)
        else:
            entering = saved_or_guest(address, name, patience())
        async with entering as client:
            if otherwise == "refuse":
                require_player(client, name)
            yield client, await client.watch(id)


async def try_as_guest(address: Address, name: str | None, attempt: Callable[[Client], Awaitable[object]]) -> None:
    """If the name is not saved, a guest makes the attempt first, so that no player is made in vain."""
    if not saved_under(address, name):
        async with as_guest(address) as guest:
            await attempt(guest)


async def state_for_newcomer(address: Address, id: str, name: str | None) -> State | None:
    """If the name is not saved, a guest looks at the match first, so that no player is made in vain."""
    if saved_under(address, name):
        return None
    async with looking_at(address, id) as (_viewer, match):
        return match.state
