"""`logik tournament list` and `results`."""

from typing import Annotated

from msgspec import to_builtins
from typer import Option

from logik_client.address import Address
from logik_console.output import Json, Page, print_json, print_lines
from logik_console.spreadsheet import Csv, check_csv_alone
from logik_protocol.messages.replies import TournamentList
from logik_protocol.messages.requests import Tournaments
from logik_protocol.messages.tournaments import Placing
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, display, groups, options, tournament_links
from logik_terminal.line import standings
from logik_terminal.text import advice


@groups.tournament.add(
    _("List the public tournaments that are open or running."), "logik tournament list --mine --finished", name="list"
)
async def list_tournaments(
    finished: Annotated[bool, Option("--finished", description=_("Those that are over."))] = False,
    mine: Annotated[
        bool, Option("--mine", description=_("Those that you organise or play in, private ones too."))
    ] = False,
    server: options.Server = None,
    name: options.Name = None,
    page: Page = 1,
    json: Json = False,
) -> None:
    async with connecting.as_player_or_guest(server, name) as client:
        found = TournamentList((), False)
        if client.player or not mine:
            found = await client.request(Tournaments(finished, mine, page), TournamentList)
        nothing = _("There are no such tournaments to show on {address}.", address=str(client.address))
        display.answer(found, standings.listed(client, found, page) if found.tournaments else [nothing], json)


@groups.tournament.add(
    _("Show the standings, the cross table, and a link to every match."),
    "logik tournament results LINK",
    "logik tournament results LINK --csv > results.csv",
)
async def results(
    link: options.TournamentLink, server: options.Server = None, json: Json = False, csv: Csv = False
) -> None:
    if csv:
        check_csv_alone(json)
    address, id = tournament_links.read_tournament_link(link, server)
    async with connecting.as_guest(address) as guest:
        tournament = await guest.tournament(id)
        placings = await tournament.standings()
        shared = advice.shareable_address(guest)
    about = tournament.state.about
    if csv:
        await standings.print_sheet(shared, about, placings)
    elif json:
        linked = [_with_links(shared, each) for each in placings]
        print_json({**to_builtins(about), "link": shared.tournament_link(id), "standings": linked})
    else:
        print_lines(standings.results(shared, about, placings))


def _with_links(address: Address, placing: Placing) -> dict[str, object]:
    games = [{**to_builtins(game), "link": game.match and address.link(game.match)} for game in placing.games]
    return {**to_builtins(placing), "games": games}
