"""Connects as the right saved player, or makes one. There is no sign-up."""

import asyncio
import getpass
import itertools
import os
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress

from logik_client.address import Address
from logik_client.client import Client
from logik_client.identities import Identities
from logik_client.passwords import enter
from logik_protocol.errors import Refusal
from logik_protocol.text import MAX_NAME, clean_name, printable

Say = Callable[[str], None]

_MOST_TRIED = 10


def login_name() -> str:
    if chosen := os.environ.get("LOGIK_NAME", "").strip():
        return clean_name(chosen)
    with suppress(OSError, KeyError, Refusal):
        return clean_name(getpass.getuser()[: MAX_NAME - 4])
    return "player"


@asynccontextmanager
async def sign_in(address: Address, name: str | None, say: Say, patience: float | None = None) -> AsyncIterator[Client]:
    """Without a name, take the first of `login`, `login-2`, ... that no other terminal is using."""
    identities = Identities(address)
    async with AsyncExitStack() as stack:
        claims = stack.enter_context(ExitStack())
        if name is None:
            login = login_name()
            names = itertools.chain([login], (f"{login[: MAX_NAME - 4]}-{number}" for number in itertools.count(2)))
            name = next(each for each in names if identities.claim(each, claims))
            if name != login:
                say(f"{login} is playing in another terminal, so here you are {name}.")
        else:
            name = clean_name(name)
            identities.claim(name, claims)

        with ExitStack() as signing_in:
            # One at a time, so that two terminals started together under a new name are one player.
            while not identities.claim(name, signing_in, "signing-in"):
                await asyncio.sleep(0.02)
            client = await _resume(stack, address, identities, name, patience)
            if client is None:
                if identities.saved(name):
                    say(f"This server does not know your saved {name}, so you start as a new player.")
                client = await stack.enter_async_context(enter(address, name=name, patience=patience))
                identities.save(name, client.token or "")
            elif client.player and client.player.name.casefold() != name.casefold():
                say(f"You are {printable(client.player.name)} on this server.")
                identities.save(client.player.name, client.token or "")
        yield client


@asynccontextmanager
async def saved_or_guest(address: Address, name: str | None, patience: float | None) -> AsyncIterator[Client]:
    """For looking around, which never makes a player."""
    async with AsyncExitStack() as stack:
        name = login_name() if name is None else clean_name(name)
        client = await _resume(stack, address, Identities(address), name, patience)
        yield client or await stack.enter_async_context(enter(address, patience=patience))


async def seated_name(address: Address, match: str, *, even_if_busy: bool = False) -> str | None:
    """The saved name that has a seat in this match, by preference one that no other terminal is using.

    While a seat is free, a second terminal is taken to want that one, unless `even_if_busy`.
    """
    identities = Identities(address)
    if not identities.saved():
        return None
    async with enter(address) as guest:
        players = (await guest.watch(match)).state.players
    names, ids = {each.name for each in players if each}, {each.id for each in players if each}
    likely_first = sorted(identities.saved(), key=lambda each: (each.name not in names, each.name != login_name()))
    busy = None
    for identity in likely_first[:_MOST_TRIED]:
        with ExitStack() as claim, suppress(Refusal):
            async with enter(address, token=identity.token) as client:
                if client.player and client.player.id in ids:
                    if even_if_busy or identities.claim(identity.name, claim):
                        return identity.name
                    busy = busy or identity.name
    return None if None in players else busy


async def _resume(
    stack: AsyncExitStack, address: Address, identities: Identities, name: str, patience: float | None
) -> Client | None:
    for identity in identities.saved(name):
        try:
            return await stack.enter_async_context(enter(address, token=identity.token, patience=patience))
        except Refusal as refusal:
            if refusal.code != "bad_token":
                raise
    return None
