"""`logik inbox` and `logik decline`."""

import asyncio
import sys
from typing import Annotated

from typer import Option

from logik_client.address import read_address
from logik_client.client import Client
from logik_client.connection import Unreachable, pauses
from logik_console.output import Json
from logik_console.pasteable import command
from logik_console.running import fail
from logik_protocol.messages.lists import Listing
from logik_protocol.messages.replies import Waits
from logik_protocol.messages.state import State
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, display, groups, options
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers.inbox import InboxWatch, Item
from logik_terminal.identity.passwords import connect_with_password
from logik_terminal.identity.sign_in import saved_under
from logik_terminal.line import inbox as entries
from logik_terminal.text import wording


@groups.logik.add(
    _("List the challenges, rematch offers and moves that wait for you."),
    "logik inbox",
    "logik inbox --wait && notify-send Logik",
)
async def inbox(
    server: options.Server = None,
    name: options.Name = None,
    json: Json = False,
    wait: Annotated[
        bool, Option("--wait", description=_("Wait until a challenge, an offer or a move is due."))
    ] = False,
) -> None:
    if wait:
        await _until_reachable(server, name)
    async with connecting.as_saved_player(server, name, or_local=not wait, for_ever=wait) as client:
        found = await (_until_due(client) if wait else client.inbox())
        display.answer(entries.data(client, found, name), entries.lines(client, found, name), json)
        if not (json or wait):
            await client.seen(*(each.match for each in found.missed))


async def _until_reachable(server: str | None, name: str | None) -> None:
    """A notifier may start before the network does. An address with no saved player is more likely a mistake."""
    address = read_address(server)
    if address.local or not saved_under(address, name):
        return
    for tries, pause in enumerate(pauses()):
        try:
            async with connect_with_password(address):
                return
        except Unreachable as error:
            if not tries:
                print(wording.joined(" ", str(error), _("Waiting for it...")), file=sys.stderr)
            await asyncio.sleep(pause)


def _is_awaited(listing: Listing) -> bool:
    """An untimed game alone or with a bot always has a move due, and nobody waits for it."""
    return listing.is_between_players or listing.tournament is not None or listing.settings.time_control.is_timed


async def _until_due(client: Client) -> Waits:
    watch = InboxWatch(client)
    due: asyncio.Queue[Waits] = asyncio.Queue()

    def look(_arrived: list[Item]) -> None:
        if watch.waits.challenges or watch.waits.rematches or any(map(_is_awaited, watch.waits.due)):
            due.put_nowait(watch.waits)

    return await first_finished(due.get(), watch.follow(look))


@groups.logik.add(_("Turn down a challenge, or the offer of a rematch."), "logik decline k3v7q2m5x4c6w2zb")
async def decline(link: options.Link, server: options.Server = None, name: options.Name = None) -> None:
    async with connecting.match_as_player(link, server, name) as (client, match):
        state = match.state
        if state.seat is not None and not state.result:
            advice = command("resign", match.link)
            fail(_("You have a seat in that match. To withdraw or give up: {command}", command=advice))
        await client.decline(match.id)
        print(_declined(state))


def _declined(before: State) -> str:
    if before.seat is None and before.result and not before.declined:
        return _("That challenge was withdrawn or has expired.")
    if before.seat is None:
        return _("You have declined the challenge from {name}.", name=wording.tagged(before.players[0]))
    if before.rematch.next:
        return _("The rematch has already begun, so there is no offer to decline.")
    if offering := wording.others(before, before.rematch.offers):
        return _("You have declined a rematch with {name}.", name=offering)
    return _("Nobody is offering you a rematch of that match.")
