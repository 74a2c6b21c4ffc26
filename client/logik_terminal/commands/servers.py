"""Which server a command talks to. `local` is a private one, started for as long as the command needs it."""

import os
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from logik_client.address import LOCAL, Address, read_address, read_link
from logik_client.client import Client
from logik_client.connection import Unreachable
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.text import printable
from logik_terminal.commands import embedded
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.passwords import enter
from logik_terminal.identity.signin import saved_or_guest

_SCRIPT_PATIENCE = 300


def is_named(server: str | None) -> bool:
    return bool((server or os.environ.get("LOGIK_SERVER", "")).strip())


def patience() -> float | None:
    """Somebody at a terminal can give up on a lost server. A script cannot."""
    return None if sys.stdout.isatty() else _SCRIPT_PATIENCE


@asynccontextmanager
async def reached(address: Address) -> AsyncIterator[Address]:
    async with AsyncExitStack() as stack:
        yield await stack.enter_async_context(embedded.local_server()) if address.local else address


@asynccontextmanager
async def holding(link: str, server: str | None) -> AsyncIterator[tuple[Address, str]]:
    """The server that has a match, and the match's id. A bare id that is not on this machine's may be on `local`."""
    address, id = read_link(link, server)
    if id is None:
        raise Refusal("bad_address", "That names no match. A match's link ends in /m/ and its id.")
    async with AsyncExitStack() as stack:
        if "/" not in link and not is_named(server) and embedded.has_local_matches():
            local = await stack.enter_async_context(reached(LOCAL))
            with suppress(Refusal, Unreachable):
                async with enter(local) as guest:
                    await guest.watch(id)
                address = local
        yield await stack.enter_async_context(reached(address)) if address == LOCAL else address, id


@asynccontextmanager
async def watched(link: str, server: str | None) -> AsyncIterator[tuple[Client, Match]]:
    async with holding(link, server) as (address, id), enter(address, patience=patience()) as guest:
        yield guest, await guest.watch(id)


@asynccontextmanager
async def browsing(server: str | None, name: str | None, *, or_local: bool = False) -> AsyncIterator[Client]:
    """With `or_local`, games played with no server stand in when none is named and none runs on this machine."""
    fallback = or_local and not is_named(server) and embedded.has_local_matches()
    async with AsyncExitStack() as stack:

        async def visit(address: Address) -> Client:
            address = await stack.enter_async_context(reached(address))
            return await stack.enter_async_context(saved_or_guest(address, name, patience()))

        try:
            client = await visit(read_address(server))
            if fallback:
                print("For the games that you played with no server, add: --server local", file=sys.stderr)
        except Unreachable:
            if not fallback:
                raise
            client = await visit(LOCAL)
        yield client


@asynccontextmanager
async def as_saved_player(server: str | None, name: str | None) -> AsyncIterator[Client]:
    async with browsing(server, name) as client:
        require_player(client)
        yield client


def require_player(client: Client) -> None:
    if client.player is None:
        saved = ", ".join(sorted({printable(each.name) for each in Identities(client.address).saved()}))
        advice = f"Choose with --name: {saved}." if saved else "Play a match first, or import an identity."
        raise Refusal("no_such_player", f"You have no identity of that name on {client.address}. {advice}")
