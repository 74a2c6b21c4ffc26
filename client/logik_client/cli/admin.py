"""A host's commands, which work on the database while the server runs."""

import shutil
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from typer import Argument, Context, Option, Typer, confirm

from logik_client import wording
from logik_client.cli import host, options
from logik_client.cli.output import show
from logik_client.cli.running import MISUSED, fail, run
from logik_client.plain.table import table
from logik_protocol.concepts import Level
from logik_protocol.messages.state import Player

Tag = Annotated[str, Argument(metavar="TAG", help="What follows the # after the player's name.")]

_STREAM = Path("-")

players = Typer(rich_markup_mode=None)


@players.callback(invoke_without_command=True)
def manage(context: Context, db: options.Db = None) -> None:
    """As the host: list, rename, ban or erase players.

    \b
    Examples:
      logik players list --find ada
      logik players ban k3v7
    """
    context.default_map = {context.invoked_subcommand or "": {"db": db}}
    if context.invoked_subcommand is None:
        list_players(db=db)


@players.command("list")
def list_players(
    find: Annotated[str, Option(metavar="TEXT", help="Only names that hold this.", show_default=False)] = "",
    db: options.Db = None,
    page: options.Page = 1,
    json: options.Json = False,
) -> None:
    """List players, newest first.

    \b
    Example:
      logik players list --find ada
    """

    async def work() -> None:
        with host.admin(db) as admin:
            members, more = await admin.players(find, page)
        rows = [
            [
                wording.tagged(m.player),
                time.strftime("%Y-%m-%d", time.localtime(m.created_at)),
                str(m.matches),
                "banned" * m.banned,
            ]
            for m in members
        ]
        lines = [
            *(table(("Player", "Since", "Matches", ""), rows, "<<><") if rows else ["No players found."]),
            *[f"For more, add --page {page + 1}."] * more,
        ]
        show({"players": [each._asdict() for each in members], "more": more} if json else None, lines)

    run(work())


@players.command()
def rename(tag: Tag, new_name: Annotated[str, Argument(metavar="NEW_NAME")], db: options.Db = None) -> None:
    """Change a player's name.

    \b
    Example:
      logik players rename k3v7 Guest
    """
    _change(db, lambda admin: admin.rename(tag, new_name), "has been renamed")


@players.command()
def ban(tag: Tag, db: options.Db = None) -> None:
    """Disconnect a player, resign their matches and keep them out.

    \b
    Example:
      logik players ban k3v7
    """
    _change(db, lambda admin: admin.ban(tag), "is banned")


@players.command()
def unban(tag: Tag, db: options.Db = None) -> None:
    """Let a banned player in again.

    \b
    Example:
      logik players unban k3v7
    """
    _change(db, lambda admin: admin.ban(tag, banned=False), "is no longer banned")


@players.command()
def erase(tag: Tag, yes: Annotated[bool, Option("--yes", help="Do not ask.")] = False, db: options.Db = None) -> None:
    """Remove a player's name, token, ratings and statistics.

    \b
    Example:
      logik players erase k3v7 --yes
    """
    if not yes and not (sys.stdin.isatty() and confirm("This cannot be undone. Erase the player?")):
        fail("Nothing was erased. To erase without being asked, add --yes.", MISUSED)
    _change(db, lambda admin: admin.erase(tag), "is erased")


def backup(
    file: Annotated[Path, Argument(metavar="FILE", help="A new file, or - for a pipe.")], db: options.Db = None
) -> None:
    """As the host: copy the database, even while the server runs.

    \b
    Example:
      logik backup logik-monday.db
    """
    if file != _STREAM:
        with host.admin(db) as admin:
            admin.back_up(file)
        print(f"Backed up to {file}. It holds the codes of running matches, so keep it private.")
        return
    if sys.stdout.isatty():
        fail("A backup is not text. Name a file, or send - into a pipe.", MISUSED)
    with host.admin(db) as admin, TemporaryDirectory() as folder:
        copy = Path(folder, "backup.db")
        admin.back_up(copy)
        with copy.open("rb") as content:
            shutil.copyfileobj(content, sys.stdout.buffer)


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="A backup, or - for a pipe.")], db: options.Db = None
) -> None:
    """As the host: replace the database with a backup. Stop the server first.

    \b
    Example:
      logik restore logik-monday.db
    """
    if file == _STREAM and sys.stdin.isatty():
        fail("A backup cannot be typed. Name a file, or feed - from a pipe.", MISUSED)
    with host.admin(db) as admin, TemporaryDirectory() as folder:
        if file == _STREAM:
            file = Path(folder, "standard input")
            with file.open("wb") as content:
                shutil.copyfileobj(sys.stdin.buffer, content)
        replaced = admin.restore(file)
    print(f"Restored {host.database(db)}." + f" The database that it replaced is now {replaced}." * bool(replaced))


def transfer(url: Annotated[str, Argument(metavar="URL", help="An empty database.")], db: options.Db = None) -> None:
    """As the host: copy a SQLite server into PostgreSQL. Stop the server first.

    \b
    Example:
      logik transfer postgresql://logik@db.example.org/logik
    """

    async def work() -> None:
        with host.admin(db) as admin:
            copied = await admin.transfer(url)
        players = wording.count(copied["players"] - len(Level), "player")
        print(
            f"Copied {players}, their ratings and all matches ({copied['matches']:,}). Now serve with that URL as --db."
        )

    run(work())


def _change(db: str | None, change: Callable[[Any], Awaitable[Player]], done: str) -> None:
    async def work() -> None:
        with host.admin(db) as admin:
            print(f"{wording.tagged(await change(admin))} {done}.")

    run(work())
