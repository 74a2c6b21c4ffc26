"""Connects as the right saved player, or makes one. There is no sign-up."""

import asyncio
import getpass
import itertools
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial

from logik_client.address import Address
from logik_client.client import Client
from logik_client.match import Match
from logik_console.pasteable import command
from logik_protocol.errors import Refusal
from logik_protocol.names import caseless
from logik_protocol.text import MAX_NAME, clean_name, printable
from logik_protocol.translation import _
from logik_terminal.identity import other_names
from logik_terminal.identity.identities import Identities, Identity
from logik_terminal.identity.passwords import connect_with_password
from logik_terminal.identity.ways_back import offer_recovery, offer_ways_back
from logik_terminal.text import Reporter

_MOST_TRIED = 10


def chosen_name() -> str | None:
    return os.environ.get("LOGIK_NAME", "").strip() or None


def _checked(name: str) -> str:
    with _saying_its_origin(name):
        return clean_name(name)


@contextmanager
def _saying_its_origin(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "bad_name" or name.strip() != chosen_name():
            raise
        origin = _("{flag} was set by ${variable}.", flag="--name", variable="LOGIK_NAME")
        raise Refusal(refusal.code, f"{refusal.message} {origin}") from None


def login_name() -> str:
    if chosen := chosen_name():
        return _checked(chosen)
    with suppress(OSError, KeyError, Refusal):
        return clean_name(getpass.getuser()[: MAX_NAME - 4])
    return "player"


@asynccontextmanager
async def sign_in(
    address: Address, name: str | None, report: Reporter, patience: float | None = None, *, program: str | None = None
) -> AsyncIterator[Client]:
    """Without a name, take the first of `login`, `login-2`, ... that no other terminal is using.

    A `program` has that name in place of the login, and a new player for it is marked as a bot. If the server has
    reserved such a name, the player takes another, and is saved under both.
    """
    identities = Identities(address)
    is_default = name is None if program else not chosen_name() and name in (None, login_name())
    async with AsyncExitStack() as stack:
        claims = stack.enter_context(ExitStack())
        if name is None:
            login = clean_name(program) if program else login_name()
            names = itertools.chain([login], (f"{login[: MAX_NAME - 4]}-{suffix}" for suffix in itertools.count(2)))
            name = next(each for each in names if identities.claim(each, claims))
        else:
            login = name = _checked(name)
            identities.claim(name, claims)

        enter = partial(_resume_or_create, stack, address, patience=patience, bot=bool(program))
        with ExitStack() as signing_in, _saying_its_origin(name):
            # One at a time, so that two terminals started together under a new name are one player.
            while not identities.claim(name, signing_in, "signing-in"):
                await asyncio.sleep(0.02)
            if is_default:
                others = (
                    other_names.for_a_program(name) if program else other_names.for_a_login(identities, login, name)
                )
                client = await other_names.enter_by_any(enter, name, others)
            else:
                client = await enter(name)
            assert client.player and client.token
            if client.token not in (each.token for each in identities.saved(name)):
                identities.save(name, client.token)
            if not identities.saved(client.player.name):
                identities.save(client.player.name, client.token)
        shown = printable(client.player.name)
        if name != login:
            report(_("{login} is playing in another terminal, so here you are {name}.", login=login, name=shown))
        elif caseless(client.player.name) != caseless(name):
            report(_("You are {name} on this server.", name=shown))
        stack.push_async_callback(offer_recovery, client)
        yield client


async def _resume_or_create(
    stack: AsyncExitStack, address: Address, name: str, *, patience: float | None, bot: bool
) -> Client:
    client = await _resume(stack, address, name, patience)
    if client is None and not address.local and await offer_ways_back(address, name):
        client = await _resume(stack, address, name, patience)
    if client is None:
        client = await stack.enter_async_context(connect_with_password(address, name=name, bot=bot, patience=patience))
        Identities(address).save(name, client.token or "")
    return client


def saved_under(address: Address, name: str | None) -> list[Identity]:
    return Identities(address).saved(login_name() if name is None else _checked(name))


@asynccontextmanager
async def saved_or_guest(address: Address, name: str | None, patience: float | None) -> AsyncIterator[Client]:
    """For looking around, which never makes a player."""
    async with AsyncExitStack() as stack:
        client = await _resume(stack, address, name, patience)
        yield client or await stack.enter_async_context(connect_with_password(address, patience=patience))


@asynccontextmanager
async def looking_at(address: Address, id: str, patience: float | None = None) -> AsyncIterator[tuple[Client, Match]]:
    """As a guest. A game of today's code is not for guests, so for that the saved players are tried."""
    refusals = []
    for token in None, *(each.token for each in Identities(address).saved()[:_MOST_TRIED]):
        async with AsyncExitStack() as stack:
            try:
                client = await stack.enter_async_context(connect_with_password(address, token=token, patience=patience))
                match = await client.watch(id)
            except Refusal as refusal:
                if refusal.code not in ("daily_first", "bad_token"):
                    raise
                refusals.append(refusal)
                continue
            yield client, match
            return
    how = _("To play: {command}", command=command("daily", "--server", str(address)))
    raise Refusal(refusals[0].code, f"{refusals[0].message} {how}")


async def seated_name(address: Address, match: str, name: str | None, *, even_if_busy: bool = False) -> str | None:
    """The saved name that has a seat in this match, by preference one that no other terminal is using.

    With a `name`, only players who have had that name count. Without one, a second terminal is taken to want a free
    seat, unless `even_if_busy`.
    """
    identities = Identities(address)
    tokens = {each.token for each in identities.saved(name and _checked(name))}
    if not tokens or (name is not None and len(tokens) == 1):
        return name
    async with looking_at(address, match) as (_viewer, watched):
        state = watched.state
    players = [state.invited if each is None else each for each in state.players]
    names = {each.name for each in players if each}
    ids = {each.id for each in players if each}
    saved = identities.saved()
    login = login_name()
    newest = {caseless(each.name): each for each in reversed(saved)}

    def unlikely(each: Identity) -> tuple[bool, ...]:
        superseded = newest[caseless(each.name)] != each
        return superseded, each.name.partition("#")[0] not in names, each.name != login

    seated: dict[str, str] = {}
    for identity in sorted((each for each in saved if each.token in tokens), key=unlikely)[:_MOST_TRIED]:
        with suppress(Refusal):
            async with connect_with_password(address, token=identity.token) as client:
                if client.player and client.player.id in ids:
                    seated.setdefault(client.player.id, identity.name)
        if len(seated) == (1 if name else len(ids)):
            break
    found = list(seated.values())
    if name:
        return found[0] if found else name
    if even_if_busy:
        return _the_one(found, login)
    if free := next(filter(identities.is_free, found), None):
        return free
    return found[0] if found and None not in players else None


def _the_one(names: list[str], login: str) -> str | None:
    """A command that acts at once must not guess which side of a match it is meant for."""
    if login in names:
        return login
    if len(names) > 1:
        advice = _("Choose with --name: {names}.", names=", ".join(sorted(map(printable, names))))
        complaint = _("Both players of this match are saved on this device.")
        raise Refusal("no_such_player", f"{complaint} {advice}")
    return names[0] if names else None


async def _resume(stack: AsyncExitStack, address: Address, name: str | None, patience: float | None) -> Client | None:
    for identity in saved_under(address, name):
        try:
            return await stack.enter_async_context(
                connect_with_password(address, token=identity.token, patience=patience)
            )
        except Refusal as refusal:
            if refusal.code != "bad_token":
                raise
    return None
