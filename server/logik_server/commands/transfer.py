"""`logik transfer`."""

from typing import Annotated

from typer import Argument

from logik_console.help_text import with_examples
from logik_console.running import run
from logik_protocol.concepts import Level
from logik_server.commands.database import Db, administered

HELP = with_examples(
    "Copy a SQLite server into PostgreSQL. Stop the server first.",
    "logik transfer postgresql://logik@db.example.org/logik",
)


def transfer(url: Annotated[str, Argument(metavar="URL", description="An empty database.")], db: Db = None) -> None:
    with administered(db) as admin:
        copied = run(admin.transfer(url))
    players = copied["players"] - len(Level)
    print(f"Copied the players ({players:,}), their ratings and the matches ({copied['matches']:,}).")
    print("Now serve with that URL as --db.")
