"""`logik stats` and `logik leaderboard`."""

from logik_console.helping import with_examples
from logik_console.output import Json, Page, print_json, print_lines
from logik_protocol.messages import replies, requests
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, options
from logik_terminal.commands.support.connecting import run
from logik_terminal.line import lists
from logik_terminal.text import wording

STATS_HELP = with_examples(_("Show how matches end on a server, and your own results."), "logik stats --name Ada")


def stats(server: options.Server = None, name: options.Name = None, json: Json = False) -> None:
    async def work() -> None:
        async with connecting.as_player_or_guest(server, name, or_local=True) as client:
            found = await client.request(requests.Stats(), replies.Statistics)
            if json:
                print_json(found)
            else:
                print_lines(lists.statistics(client, found))

    run(work())


LEADERBOARD_HELP = with_examples(
    _("List the best players of a variant and mode."), "logik leaderboard --variant mastermind --mode alternating"
)


def leaderboard(
    variant: options.Variant = None,
    mode: options.Mode = None,
    server: options.Server = None,
    page: Page = 1,
    json: Json = False,
) -> None:
    async def work() -> None:
        game = options.settings(variant, mode, None, None, None, None)
        async with connecting.as_player_or_guest(server, None) as client:
            found = await client.request(requests.Leaderboard(game.variant, game.mode, page), replies.LeaderboardPage)
            if json:
                print_json(found)
            else:
                print_lines(lists.leaderboard(client, found, wording.game(game.variant, game.mode), page))

    run(work())
