"""`logik matches`."""

from typing import Annotated

from typer import Option

from logik_client.client import Client
from logik_console.output import Json, Page, print_json, print_lines
from logik_protocol.messages import replies, requests
from logik_protocol.text import printable
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, display, groups, options
from logik_terminal.controllers import pages
from logik_terminal.identity.passwords import connect_with_password
from logik_terminal.line import lists, standings


@groups.logik.add(
    _("List open invitations, live matches, tournaments and who is waiting."), "logik matches", "logik matches --mine"
)
async def matches(
    mine: Annotated[bool, Option("--mine", description=_("Your unfinished matches, and whose move it is."))] = False,
    server: options.Server = None,
    name: options.Name = None,
    page: Page = 1,
    json: Json = False,
) -> None:
    async with connecting.as_player_or_guest(server, name, or_local=mine) as client:
        if mine:
            own = replies.MatchPage((), False)
            if client.player:
                own = await client.request(requests.Unfinished(page), replies.MatchPage)
            display.answer(own, lists.unfinished(client, own, page), json)
            return
        lobby = await client.request(requests.Lobby(page=page), replies.LobbyPage)
        if json:
            print_json(lobby)
        else:
            await _print_lobby(client, lobby, page)


async def _print_lobby(client: Client, lobby: replies.LobbyPage, page: int) -> None:
    """As a guest sees it, which is with one's own public matches too. One's own challenges follow it."""
    print_lines(printable(each) for each in (client.server.title, client.server.about) if each)
    programs = [each for each in lobby.queue if each.player.bot and page == 1]
    async with connect_with_password(client.address) as guest:
        found = await guest.request(requests.Browse(queue=page, open=page, live=page), replies.Browsed)
        print_lines(lists.lobby(guest, found, programs, page))
    tournaments = await pages.unfinished_tournaments(client, page)
    if tournaments.tournaments:
        print_lines(["", *standings.listed(client, tournaments, page)])
    if client.player and page == 1:
        for challenge in await pages.own_challenges(client):
            print_lines(lists.challenge(client, challenge))
