"""Which tournament a link means, and which of this machine's saved players belongs there."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from logik_client.address import Address, read_any_link
from logik_client.connection import Unreachable
from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.passwords import connect_with_password
from logik_terminal.identity.sign_in import saved_or_guest


def read_tournament_link(text: str, server: str | None) -> tuple[Address, str]:
    link = read_any_link(text, server)
    if link.tournament is None:
        raise Refusal("bad_address", _("That names no tournament. A tournament's link ends in /t/ and its id."))
    return link.address, link.tournament


async def find_tournament(text: str, server: str | None) -> tuple[Address, str] | None:
    """For a command that takes a match too. Only the server knows which of the two a bare id is."""
    link = read_any_link(text, server)
    if link.tournament is None or link.address.local:
        return None
    if link.match is None:
        return link.address, link.tournament
    with suppress(Unreachable):
        async with connect_with_password(link.address) as guest:
            with suppress(Refusal):
                return link.address, (await guest.tournament(link.tournament)).id
    return None


async def entered_name(address: Address, id: str) -> str | None:
    """A saved name that is in the tournament already, and that no other terminal is using."""
    identities = Identities(address)
    async with connect_with_password(address) as guest:
        names = {each.player.name for each in await (await guest.tournament(id)).standings()}
    return next(
        (each.name for each in identities.saved() if each.name in names and identities.is_free(each.name)), None
    )


async def organiser_name(address: Address, id: str) -> str | None:
    """The organiser's name, if it is saved on this machine."""
    async with connect_with_password(address) as guest:
        name = (await guest.tournament(id)).state.about.organiser.name
    return name if Identities(address).saved(name) else None


@asynccontextmanager
async def opened(address: Address, id: str, name: str | None) -> AsyncIterator[TournamentWatch]:
    """As a saved player, or else as a guest."""
    async with saved_or_guest(address, name, connecting.patience()) as client:
        yield await TournamentWatch.open(client, id)


@asynccontextmanager
async def as_organiser(link: str, server: str | None, name: str | None) -> AsyncIterator[TournamentWatch]:
    address, id = read_tournament_link(link, server)
    async with opened(address, id, name or await organiser_name(address, id)) as watch:
        if not watch.is_organiser:
            raise Refusal("not_the_organiser", _("Only the tournament's organiser can do that."))
        yield watch
