"""`logik players`, which works on the database while the server runs."""

import sys
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer, confirm

from logik_console.helping import with_examples
from logik_console.output import Json, Page, next_page_advice, print_json, print_lines, table, tagged_name
from logik_console.running import MISUSED, fail, run
from logik_protocol.messages.state import Player
from logik_protocol.translation import N_, _, translate
from logik_server.commands.database import Db, administered

if TYPE_CHECKING:
    from logik_server.admin import Admin

Tag = Annotated[str, Argument(metavar="TAG", help=_("What follows the # after the player's name."))]

app = Typer(rich_markup_mode=None)


@app.callback(
    invoke_without_command=True,
    help=with_examples(
        _("As the host: list, rename, ban or erase players."), "logik players list --find ada", "logik players ban k3v7"
    ),
)
def players(context: Context, db: Db = None) -> None:
    context.default_map = {context.invoked_subcommand or "": {"db": db}}
    if context.invoked_subcommand is None:
        list_players(db=db)


@app.command("list", help=with_examples(_("List players, newest first."), "logik players list --find ada"))
def list_players(
    find: Annotated[str, Option(metavar="TEXT", help=_("Only names that hold this."), show_default=False)] = "",
    db: Db = None,
    page: Page = 1,
    json: Json = False,
) -> None:
    async def work() -> None:
        with administered(db) as admin:
            members, more = await admin.players(find, page)
        if json:
            print_json({"players": [member._asdict() for member in members], "more": more})
            return
        rows = [
            [
                tagged_name(member.player),
                time.strftime("%Y-%m-%d", time.localtime(member.created_at)),
                str(member.matches),
                _("banned") if member.banned else "",
            ]
            for member in members
        ]
        heading = _("Player"), _("Since"), _("Matches"), ""
        print_lines(table(heading, rows, "<<><") if rows else [_("No players found.")])
        if more:
            print(next_page_advice(page))

    run(work())


@app.command(help=with_examples(_("Change a player's name."), "logik players rename k3v7 Guest"))
def rename(tag: Tag, new_name: Annotated[str, Argument(metavar="NEW_NAME")], db: Db = None) -> None:
    _change(db, lambda admin: admin.rename(tag, new_name), N_("{player} has been renamed."))


@app.command(
    help=with_examples(_("Disconnect a player, resign their matches and keep them out."), "logik players ban k3v7")
)
def ban(tag: Tag, db: Db = None) -> None:
    _change(db, lambda admin: admin.ban(tag), N_("{player} is banned."))


@app.command(help=with_examples(_("Let a banned player in again."), "logik players unban k3v7"))
def unban(tag: Tag, db: Db = None) -> None:
    _change(db, lambda admin: admin.ban(tag, banned=False), N_("{player} is no longer banned."))


@app.command(
    help=with_examples(_("Remove a player's name, token, ratings and statistics."), "logik players erase k3v7 --yes")
)
def erase(tag: Tag, yes: Annotated[bool, Option("--yes", help=_("Do not ask."))] = False, db: Db = None) -> None:
    if not yes and not (sys.stdin.isatty() and confirm(_("This cannot be undone. Erase the player?"))):
        fail(_("Nothing was erased. To erase without being asked, add --yes."), MISUSED)
    _change(db, lambda admin: admin.erase(tag), N_("{player} is erased."))


def _change(db: str | None, change: Callable[["Admin"], Awaitable[Player]], report: str) -> None:
    async def work() -> None:
        with administered(db) as admin:
            player = await change(admin)
        print(translate(report, player=tagged_name(player)))

    run(work())
