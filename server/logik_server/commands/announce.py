"""`logik announce`."""

from typing import Annotated

from typer import Argument, Option

from logik_console.help_text import with_examples
from logik_console.running import run
from logik_server.commands.database import Db, administered

HELP = with_examples("Tell everyone on your server something.", "logik announce 'A restart at 20:00' --minutes 30")


def announce(
    words: Annotated[
        list[str], Argument(metavar="TEXT", description="It takes the place of any earlier announcement.")
    ],
    minutes: Annotated[int, Option(ge=1, le=14 * 24 * 60, metavar="N", description="For how long it stands.")] = 15,
    db: Db = None,
) -> None:
    with administered(db) as admin:
        run(admin.announce(" ".join(words), 60 * minutes))
    print(f"Announced to everyone who is connected, or who comes within {minutes} min.")
