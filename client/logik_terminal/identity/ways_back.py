"""Keeps a player from being lost: offers a recovery code, and the ways back before a namesake is made."""

import asyncio
import sys
from contextlib import suppress

from logik_client.address import Address
from logik_client.client import Client
from logik_client.connection import Unreachable
from logik_console.pasteable import command
from logik_protocol.errors import Refusal
from logik_protocol.messages.lists import Listing
from logik_protocol.messages.replies import MatchPage
from logik_protocol.messages.requests import Unfinished
from logik_protocol.messages.state import Player
from logik_protocol.names import with_name
from logik_protocol.text import printable
from logik_protocol.translation import _
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.importing import import_player, read_secret
from logik_terminal.identity.passwords import connect_with_password
from logik_terminal.identity.questions import ask_secret, can_ask
from logik_terminal.text import wording

_OFFER_SECONDS = 3


def signed_out(address: Address, name: str) -> str:
    return _(
        "Your saved {name} has been signed out, or {address} does not know them.",
        name=printable(name),
        address=str(address),
    )


def ways_back() -> list[str]:
    return [
        _("Played here before? There are three ways back:"),
        "  " + _("On another device of yours, use 'Add a device' or 'logik identity link'."),
        "  " + _("Use your recovery code."),
        "  " + _("Ask the host for a link, from 'logik players link'."),
    ]


def how_to_import(address: Address) -> str:
    return _("With a link or a code, run: {command}", command=command("identity", "import", "--server", str(address)))


async def offer_ways_back(address: Address, name: str) -> bool:
    """For a name that has no working token here. Gives whether it now has one. Only a person is asked."""
    identities = Identities(address)
    if identities.saved(name):
        reason = signed_out(address, name)
    elif await _is_taken(address, name):
        reason = _("There is already a player called {name} on {address}.", name=printable(name), address=str(address))
    else:
        return False
    _tell(reason, *ways_back())
    if not can_ask():
        _tell(how_to_import(address), _("For now, you start as a new player."))
        return False
    while typed := (ask_secret(_("Paste a link or a code, or press Enter to be a new player:")) or "").strip():
        try:
            secret = read_secret(typed, str(address))
            if secret.address.canonical != address.canonical:
                raise Refusal("bad_address", _("That link is for {address}.", address=str(secret.address)))
            _player, token = await import_player(address, secret.text, _tell)
        except Refusal as refusal:
            _tell(refusal.message)
        else:
            identities.save(name, token)
            return True
    return False


async def offer_recovery(client: Client) -> None:
    """Once, to a person who has something to lose and no code. A server that is slow to say so is not waited for."""
    player = client.player
    if player is None or client.address.local or not (client.connected and sys.stderr.isatty()):
        return
    identities = Identities(client.address)
    with suppress(Refusal, Unreachable, TimeoutError):
        async with asyncio.timeout(_OFFER_SECONDS):
            if identities.was_offered_recovery(player.tag) or not await _has_something_to_lose(client, player):
                return
            has_code = any(device.recovery for device in await client.devices())
        identities.note_offer_of_recovery(player.tag)
        if not has_code:
            _tell(
                "",
                _("Get a recovery code to write down, so that you never lose {name}:", name=wording.tagged(player)),
                "  " + command("identity", "recovery", "--server", str(client.address), "--name", player.name),
            )


async def _is_taken(address: Address, name: str) -> bool:
    async with connect_with_password(address) as guest:
        with suppress(Refusal):
            return bool(with_name(name, (await guest.find_players(name)).players))
    return False


async def _has_something_to_lose(client: Client, player: Player) -> bool:
    unfinished = (await client.request(Unfinished(), MatchPage)).matches
    return any(map(_is_rated_or_long, unfinished)) or bool((await client.profile(player.tag)).ratings)


def _is_rated_or_long(listing: Listing) -> bool:
    return listing.rated or (listing.is_between_players and not listing.settings.time_control.is_one_sitting)


def _tell(*lines: str) -> None:
    print(*lines, sep="\n", file=sys.stderr)
