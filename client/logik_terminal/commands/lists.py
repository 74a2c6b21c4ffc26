"""Commands that list things."""

from typing import Annotated

from typer import Option

from logik_client.address import Address
from logik_console.output import Json, Page, show
from logik_console.running import MISUSED, fail
from logik_protocol.messages import replies, requests
from logik_terminal.browsing import browse
from logik_terminal.commands import options, servers
from logik_terminal.commands.running import run
from logik_terminal.identity.passwords import enter
from logik_terminal.line import lists


def matches(
    mine: Annotated[bool, Option("--mine", help="Your unfinished matches, and whose move it is.")] = False,
    server: options.Server = None,
    name: options.Name = None,
    page: Page = 1,
    json: Json = False,
) -> None:
    """List open invitations, live matches and who is waiting.

    \b
    Examples:
      logik matches
      logik matches --mine
    """

    async def work() -> None:
        async with servers.browsing(server, name, or_local=mine) as client:
            if not mine:
                lobby = await client.request(requests.Lobby(page=page), replies.LobbyPage)
                return show(lobby, ()) if json else await _print_lobby(client.address, lobby, page)
            own = replies.MatchPage((), False)
            if client.player:
                own = await client.request(requests.Unfinished(page), replies.MatchPage)
            return show(own if json else None, lists.unfinished(client, own, page))

    run(work())


async def _print_lobby(address: Address, lobby: replies.LobbyPage, page: int) -> None:
    """As a guest sees it, which is with one's own public matches too."""
    programs = [each for each in lobby.queue if each.player.bot and page == 1]
    async with enter(address) as guest:
        found = await browse(guest, requests.Browse(queue=page, open=page, live=page))
        show(None, lists.lobby(guest, found, programs, page))


def history(
    player: Annotated[str | None, Option(metavar="TAG", help="Another player's public matches.")] = None,
    everyone: Annotated[bool, Option("--all", help="Everyone's public matches.")] = False,
    server: options.Server = None,
    name: options.Name = None,
    page: Page = 1,
    json: Json = False,
) -> None:
    """List your finished matches, newest first.

    \b
    Examples:
      logik history --page 2
      logik history --server local
    """

    async def work() -> None:
        if everyone and player is not None:
            fail("--all lists everyone's matches, so it cannot go with --player.", MISUSED)
        async with servers.browsing(server, name, or_local=True) as client:
            found = replies.HistoryPage((), False)
            if client.player or player is not None or everyone:
                found = await client.request(requests.History(player, everyone, page), replies.HistoryPage)
            show(found if json else None, lists.history(client, found, page))

    run(work())


def stats(server: options.Server = None, name: options.Name = None, json: Json = False) -> None:
    """Show how matches end on a server, and your own results.

    \b
    Example:
      logik stats --name Ada
    """

    async def work() -> None:
        async with servers.browsing(server, name, or_local=True) as client:
            found = await client.request(requests.Stats(), replies.Statistics)
            show(found if json else None, lists.statistics(client, found))

    run(work())


def leaderboard(
    variant: options.Variant = None,
    mode: options.Mode = None,
    server: options.Server = None,
    page: Page = 1,
    json: Json = False,
) -> None:
    """List the best players of a variant and mode.

    \b
    Example:
      logik leaderboard --variant mastermind --mode alternating
    """

    async def work() -> None:
        game = options.settings(variant, mode, None, None, None, None)
        async with servers.browsing(server, None) as client:
            found = await client.request(requests.Leaderboard(game.variant, game.mode, page), replies.LeaderboardPage)
            show(found if json else None, lists.leaderboard(client, found, f"{game.variant} {game.mode}", page))

    run(work())
