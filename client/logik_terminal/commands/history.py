"""`logik history`."""

from datetime import datetime
from typing import Annotated

from msgspec.structs import replace
from typer import Option

from logik_client.client import Client
from logik_console.output import Json, OptionalPage
from logik_console.running import MISUSED, fail
from logik_console.spreadsheet import Csv, check_csv_alone
from logik_protocol.errors import Refusal
from logik_protocol.messages import replies, requests
from logik_protocol.names import bot_tag
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, display, groups, options
from logik_terminal.controllers.players import find_player
from logik_terminal.line import csv_lists, lists
from logik_terminal.text.dates import read_period


@groups.logik.add(
    _("List your finished matches, newest first."),
    "logik history --page 2",
    "logik history --opponent Bo --since 2026-03-01 --until yesterday",
    "logik history --csv > history.csv",
    "logik history --server local",
)
async def history(
    player: Annotated[
        str | None, Option("--player", metavar="PLAYER", description=_("Another player's public matches."))
    ] = None,
    everyone: Annotated[bool, Option("--all", description=_("Everyone's public matches."))] = False,
    opponent: Annotated[
        str | None, Option(metavar="PLAYER", description=_("Only against this player, or the bot of this level."))
    ] = None,
    since: Annotated[
        str | None, Option(metavar="DATE", description=_("Only from this day on, such as 2026-03-14."))
    ] = None,
    until: Annotated[str | None, Option(metavar="DATE", description=_("Only up to and including this day."))] = None,
    server: options.Server = None,
    name: options.Name = None,
    page: OptionalPage = None,
    json: Json = False,
    csv: Csv = False,
) -> None:
    if csv:
        check_csv_alone(json, page)
    if everyone and (player is not None or opponent is not None):
        flag = "--opponent" if player is None else "--player"
        fail(_("--all lists everyone's matches, so it cannot go with {flag}.", flag=flag), MISUSED)
    typed = requests.History(player, everyone, page or 1, opponent, *_period(since, until))
    async with connecting.as_player_or_guest(server, name, or_local=True) as client:
        request = await _with_tags(client, typed)
        is_anyones = client.player is not None or player is not None or everyone
        if csv:
            await csv_lists.history(client, request if is_anyones else None)
            return
        found = await client.request(request, replies.HistoryPage) if is_anyones else replies.HistoryPage((), False)
        display.answer(found, lists.history(client, found, request), json)


def _period(since: str | None, until: str | None) -> tuple[float | None, float | None]:
    now = datetime.now()
    start = None if since is None else read_period(since, now).start
    end = None if until is None else read_period(until, now).end
    if start and end and start >= end:
        fail(_("--since is later than --until, so no match can fit."), MISUSED)
    return start.timestamp() if start else None, end.timestamp() if end else None


async def _with_tags(client: Client, typed: requests.History) -> requests.History:
    player = None if typed.player is None else await _tag(client, typed.player, other=False)
    if typed.opponent is None:
        return replace(typed, player=player)
    opponent = bot_tag(typed.opponent) or await _tag(client, typed.opponent, other=player is None)
    return replace(typed, player=player, opponent=opponent)


async def _tag(client: Client, typed: str, *, other: bool) -> str:
    """A tag goes before a name."""
    if bot_tag(typed):
        return (await find_player(client, typed, other=other)).tag
    try:
        await client.request(requests.History(typed), replies.HistoryPage)
    except Refusal as refusal:
        if refusal.code != "no_such_player":
            raise
        return (await find_player(client, typed, other=other)).tag
    return typed
