"""`logik stats` and `logik leaderboard`."""

from msgspec.structs import replace

from logik_console.output import Json, OptionalPage
from logik_console.spreadsheet import Csv, check_csv_alone
from logik_protocol.messages import replies, requests
from logik_protocol.titles import game_title
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, display, groups, options
from logik_terminal.line import csv_lists, lists


@groups.logik.add(_("Show how matches end on a server, and your own results."), "logik stats --name Ada")
async def stats(server: options.Server = None, name: options.Name = None, json: Json = False, csv: Csv = False) -> None:
    if csv:
        check_csv_alone(json)
    async with connecting.as_player_or_guest(server, name, or_local=True) as client:
        found = await client.request(requests.Stats(), replies.Statistics)
        if csv:
            await csv_lists.statistics(found)
        else:
            display.answer(found, lists.statistics(client, found), json)


@groups.logik.add(
    _("List the best players of a variant and mode."), "logik leaderboard --variant mastermind --mode alternating"
)
async def leaderboard(
    variant: options.Variant = None,
    mode: options.Mode = None,
    server: options.Server = None,
    page: OptionalPage = None,
    json: Json = False,
    csv: Csv = False,
) -> None:
    if csv:
        check_csv_alone(json, page)
    game = options.settings(variant, mode, None, None, None, None)
    request = requests.Leaderboard(game.variant, game.mode, page or 1)
    async with connecting.as_player_or_guest(server, None) as client:
        if csv:
            await csv_lists.leaderboard(client, replace(request, size=requests.MOST_STANDINGS))
            return
        found = await client.request(request, replies.LeaderboardPage)
        display.answer(found, lists.leaderboard(client, found, game_title(game.variant, game.mode), request.page), json)
