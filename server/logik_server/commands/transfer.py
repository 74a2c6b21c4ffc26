"""`logik transfer`."""

from typing import Annotated

from typer import Argument

from logik_console.helping import with_examples
from logik_console.running import run
from logik_protocol.concepts import Level
from logik_protocol.translation import _, ngettext
from logik_server.commands.database import Db, administered

HELP = with_examples(
    _("Copy a SQLite server into PostgreSQL. Stop the server first."),
    "logik transfer postgresql://logik@db.example.org/logik",
)


def transfer(url: Annotated[str, Argument(metavar="URL", help=_("An empty database."))], db: Db = None) -> None:
    async def work() -> None:
        with administered(db) as admin:
            copied = await admin.transfer(url)
        report = ngettext(
            "Copied {count} player, their ratings and all matches ({matches}). Now serve with that URL as --db.",
            "Copied {count} players, their ratings and all matches ({matches}). Now serve with that URL as --db.",
            copied["players"] - len(Level),
            matches=copied["matches"],
        )
        print(report)

    run(work())
