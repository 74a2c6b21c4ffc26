"""`logik matches` and `logik history`."""

from typing import Annotated

from typer import Option

from logik_client.address import Address
from logik_console.helping import with_examples
from logik_console.output import Json, Page, print_json, print_lines
from logik_console.running import MISUSED, fail
from logik_protocol.messages import replies, requests
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, options
from logik_terminal.commands.support.connecting import run
from logik_terminal.finding.lobby import browse
from logik_terminal.identity.passwords import connect_with_password
from logik_terminal.line import lists

MATCHES_HELP = with_examples(
    _("List open invitations, live matches and who is waiting."), "logik matches", "logik matches --mine"
)


def matches(
    mine: Annotated[bool, Option("--mine", help=_("Your unfinished matches, and whose move it is."))] = False,
    server: options.Server = None,
    name: options.Name = None,
    page: Page = 1,
    json: Json = False,
) -> None:
    async def work() -> None:
        async with connecting.as_player_or_guest(server, name, or_local=mine) as client:
            if not mine:
                lobby = await client.request(requests.Lobby(page=page), replies.LobbyPage)
                if json:
                    print_json(lobby)
                else:
                    await _print_lobby(client.address, lobby, page)
                return
            own = replies.MatchPage((), False)
            if client.player:
                own = await client.request(requests.Unfinished(page), replies.MatchPage)
            if json:
                print_json(own)
            else:
                print_lines(lists.unfinished(client, own, page))

    run(work())


async def _print_lobby(address: Address, lobby: replies.LobbyPage, page: int) -> None:
    """As a guest sees it, which is with one's own public matches too."""
    programs = [each for each in lobby.queue if each.player.bot and page == 1]
    async with connect_with_password(address) as guest:
        found = await browse(guest, requests.Browse(queue=page, open=page, live=page))
        print_lines(lists.lobby(guest, found, programs, page))


HISTORY_HELP = with_examples(
    _("List your finished matches, newest first."), "logik history --page 2", "logik history --server local"
)


def history(
    player: Annotated[str | None, Option(metavar="TAG", help=_("Another player's public matches."))] = None,
    everyone: Annotated[bool, Option("--all", help=_("Everyone's public matches."))] = False,
    server: options.Server = None,
    name: options.Name = None,
    page: Page = 1,
    json: Json = False,
) -> None:
    async def work() -> None:
        if everyone and player is not None:
            fail(_("--all lists everyone's matches, so it cannot go with --player."), MISUSED)
        async with connecting.as_player_or_guest(server, name, or_local=True) as client:
            found = replies.HistoryPage((), False)
            if client.player or player is not None or everyone:
                found = await client.request(requests.History(player, everyone, page), replies.HistoryPage)
            if json:
                print_json(found)
            else:
                print_lines(lists.history(client, found, page))

    run(work())
