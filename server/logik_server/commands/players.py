"""`logik players`, which works on the database while the server runs."""

import sys
from collections.abc import Callable, Coroutine, Iterable, Sequence
from itertools import compress
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option, Typer, confirm

from logik_console.help_text import with_examples
from logik_console.output import Json, Page, print_json, print_lines, table, tagged_name
from logik_console.running import MISUSED, fail, run
from logik_protocol.messages.state import Player
from logik_protocol.text import quoted
from logik_server.commands import reports
from logik_server.commands.database import Db, administered, local_time, print_page

if TYPE_CHECKING:
    from logik_server.admin import Admin
    from logik_server.features.hosting.moderation import Member, Restrictions

Who = Annotated[str, Argument(metavar="PLAYER", description="A tag, which follows the #, or a name that only one has.")]
Command = Callable[..., None]

app = Typer(rich_markup_mode=None)


def _command(description: str, example: str) -> Callable[[Command], Command]:
    """The example begins with the command's name."""
    return app.command(example.split()[0], description=with_examples(description, f"logik players {example}"))


@app.callback(
    invoke_without_command=True,
    description=with_examples(
        "Look after the players: their reports, names, chat, access and data.",
        "logik players list --find ada",
        "logik players ban k3v7",
    ),
)
def players(context: Context, db: Db = None) -> None:
    context.default_map = {context.invoked_subcommand or "": {"db": db}}
    if context.invoked_subcommand is None:
        list_players(db=db)


@_command("List players, newest first.", "list --find ada")
def list_players(
    find: Annotated[str, Option(metavar="TEXT", description="Only names that hold this.", show_default=False)] = "",
    db: Db = None,
    page: Page = 1,
    json: Json = False,
) -> None:
    with administered(db) as admin:
        members, more = run(admin.players(find, page))
        restrictions = run(admin.restrictions())
    if json:
        print_json({"players": [each._asdict() for each in members], "more": more, "closed": restrictions.closed})
        return
    print_page(_table(members) if members else (), page, more, "No players found.")
    print_lines(restriction_lines(restrictions))


@_command("Give a player a name that they cannot change.", "rename k3v7 Guest")
def rename(who: Who, new_name: Annotated[str, Argument(metavar="NEW_NAME")], db: Db = None) -> None:
    with administered(db) as admin:
        before = run(_the_one(admin, who))
        after = run(admin.rename(before.tag, new_name))
    print(f"{tagged_name(before)} is now {tagged_name(after)}.")
    print("They cannot change that until 'logik players unlock'.")


@_command("Let a player whom you renamed choose a name again.", "unlock k3v7")
def unlock(who: Who, db: Db = None) -> None:
    _change(db, who, lambda admin, player: admin.unlock(player.tag), "free to choose a name")


@_command("Refuse a player's chat. They can still play.", "mute k3v7")
def mute(who: Who, db: Db = None) -> None:
    _change(db, who, lambda admin, player: admin.mute(player.tag), "muted")


@_command("Let a muted player chat again.", "unmute k3v7")
def unmute(who: Who, db: Db = None) -> None:
    _change(db, who, lambda admin, player: admin.mute(player.tag, muted=False), "no longer muted")


@_command("Disconnect a player, resign their matches and keep them out.", "ban k3v7")
def ban(who: Who, db: Db = None) -> None:
    _change(db, who, lambda admin, player: admin.ban(player.tag), "banned")


@_command("Let a banned player in again.", "unban k3v7")
def unban(who: Who, db: Db = None) -> None:
    _change(db, who, lambda admin, player: admin.unban(player.tag), "no longer banned")


@_command("Remove a player's name, devices, ratings and statistics.", "erase k3v7 --yes")
def erase(who: Who, yes: Annotated[bool, Option("--yes", description="Do not ask.")] = False, db: Db = None) -> None:
    with administered(db) as admin:
        player = run(_the_one(admin, who))
        question = f"This cannot be undone. Erase {tagged_name(player)}?"
        if not yes and not (sys.stdin.isatty() and confirm(question)):
            fail("Nothing was erased. To erase without being asked, add --yes.", MISUSED)
        run(admin.erase(player.tag))
    print(f"{tagged_name(player)} is erased.")


@_command("Take no new players. Guests can still watch.", "close")
def close(db: Db = None) -> None:
    with administered(db) as admin:
        run(admin.close_to_new_players())
    print("The server is closed to new players. To let one in, use 'logik players add'.")


@_command("Take new players again.", "open")
def reopen(db: Db = None) -> None:
    with administered(db) as admin:
        run(admin.close_to_new_players(closed=False))
    print("The server is open to new players.")


@_command("Make a player for a newcomer to a closed server.", "add Ada")
def add(name: Annotated[str, Argument(metavar="NAME")], db: Db = None) -> None:
    with administered(db) as admin:
        player, token = run(admin.add(name))
        address = run(admin.link(player.tag))
    print(f"Added {tagged_name(player)}. A program can be them with this token:")
    print(f"  {token}")
    _print_link(player, address)


@_command("Give a lost player back to their owner.", "link k3v7")
def link(who: Who, db: Db = None) -> None:
    with administered(db) as admin:
        player = run(_the_one(admin, who))
        address = run(admin.link(player.tag))
    _print_link(player, address)


@_command("Print all that is stored about a player, as JSON.", "export k3v7")
def export(who: Who, db: Db = None) -> None:
    with administered(db) as admin:
        print_json(run(admin.export(run(_the_one(admin, who)))))


@_command("List what you have done, newest first.", "log k3v7")
def log(
    who: Annotated[str | None, Argument(metavar="[PLAYER]", description="Only what was done to this player.")] = None,
    db: Db = None,
    page: Page = 1,
    json: Json = False,
) -> None:
    with administered(db) as admin:
        acts, more = run(admin.acts(None if who is None else run(_the_one(admin, who)), page))
    if json:
        print_json({"acts": [each._asdict() for each in acts], "more": more})
        return
    rows = [[local_time(at), act, tagged_name(player) if player else "", detail] for at, act, player, detail in acts]
    headings = ["When", "Command", "Player", ""]
    print_page(table(headings, rows, "<<<<") if rows else (), page, more, "Nothing is on record.")


app.command(description=reports.HELP)(reports.reports)


def _print_link(player: Player, address: str) -> None:
    from logik_server.features.hosting.moderation import LINK_DAYS

    print(f"Give this link to {tagged_name(player)} and to nobody else. It works once, within {LINK_DAYS} days.")
    print("They open it in a browser, or paste it into 'logik identity import'.")
    print(f"  {address}")


def restriction_lines(restrictions: "Restrictions") -> list[str]:
    lines: list[str] = []
    if restrictions.closed:
        lines.append("The server is closed to new players, until 'logik players open'.")
    if restrictions.muted_players:
        lines.append(f"Muted players: {restrictions.muted_players:,}.")
    if restrictions.open_reports:
        lines.append(f"Open reports: {restrictions.open_reports:,}. Read them with 'logik players reports'.")
    return lines


def _table(members: Sequence["Member"]) -> Iterable[str]:
    rows = [
        [
            tagged_name(member.player),
            local_time(member.created_at, "%Y-%m-%d"),
            local_time(member.last_seen) if member.last_seen else "never",
            str(member.matches),
            ", ".join(compress(("banned", "muted", "name locked"), (member.banned, member.muted, member.name_locked))),
        ]
        for member in members
    ]
    return table(["Player", "Since", "Last visit", "Matches", ""], rows, "<<<><")


async def _the_one(admin: "Admin", who: str) -> Player:
    members, more = await admin.candidates(who)
    if not members:
        fail(f"Nobody has the name or tag {quoted(who)}. Look with 'logik players list --find'.")
    if len(members) > 1:
        lines = [f"Several players are called {quoted(who)}. Name one by their tag:", *_table(members)]
        if more:
            lines.append("For the rest, use 'logik players list --find'.")
        fail("\n".join(lines))
    return members[0].player


def _change(db: str | None, who: str, change: Callable[["Admin", Player], Coroutine[Any, Any, None]], now: str) -> None:
    with administered(db) as admin:
        player = run(_the_one(admin, who))
        run(change(admin, player))
    print(f"{tagged_name(player)} is {now}.")
