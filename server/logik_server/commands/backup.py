"""The commands that copy a database: `logik backup`, `logik restore` and `logik transfer`."""

import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from logik_console.help_text import with_examples
from logik_console.running import MISUSED, fail, run
from logik_protocol.concepts import Level
from logik_server.commands.database import Db, administered

BACKUP_HELP = with_examples("Copy the database, even while the server runs.", "logik backup logik-monday.db")
RESTORE_HELP = with_examples(
    "Replace the database with a backup. Stop the server first.", "logik restore logik-monday.db"
)
TRANSFER_HELP = with_examples(
    "Copy a SQLite server into PostgreSQL. Stop the server first.",
    "logik transfer postgresql://logik@db.example.org/logik",
)

_SQLITE_HEADER = b"SQLite format 3\0"
_PIPE = Path("-")


def backup(
    file: Annotated[Path, Argument(metavar="FILE", description="A new file, or - for a pipe.")], db: Db = None
) -> None:
    if file != _PIPE:
        with administered(db) as admin:
            admin.back_up(file)
        print(f"Backed up to {file}. It holds the codes of running matches, so keep it private.")
        return
    if sys.stdout.isatty():
        fail("A backup is not text. Name a file, or send - into a pipe.", MISUSED)
    with administered(db) as admin, TemporaryDirectory() as folder:
        copy = Path(folder, "backup.db")
        admin.back_up(copy)
        with copy.open("rb") as content:
            shutil.copyfileobj(content, sys.stdout.buffer)


def restore(
    file: Annotated[Path, Argument(metavar="FILE", description="A backup, or - for a pipe.")],
    db: Db = None,
    create: Annotated[bool, Option("--create", description="Go on even if there is no database to replace.")] = False,
) -> None:
    if file == _PIPE and sys.stdin.isatty():
        fail("A backup cannot be typed. Name a file, or feed - from a pipe.", MISUSED)
    with administered(db) as admin, ExitStack() as scratch:
        # To name a new file in a folder that exists is to ask for it.
        asked_for = create or (db and admin.file.parent.is_dir())
        if not admin.file.exists() and not asked_for:
            fail("There is no database there to replace. Name the server's with --db, or add --create.")
        if file == _PIPE:
            header = sys.stdin.buffer.read(len(_SQLITE_HEADER))
            if header != _SQLITE_HEADER:
                fail("The input is not a Logik backup. Nothing was restored.")
            file = Path(scratch.enter_context(TemporaryDirectory()), "stdin")
            try:
                with file.open("wb") as content:
                    content.write(header)
                    shutil.copyfileobj(sys.stdin.buffer, content)
            except OSError as error:
                fail(f"Cannot copy the input to {file}: {error.strerror}.")
        replaced = admin.restore(file)
    print(f"Restored {admin.shown}.")
    if replaced:
        print(f"The database that it replaced is now {replaced}.")
        print("All since the backup is undone, so repeat any ban, erasure or 'logik players close'.")
    else:
        print("There was no database there before.")


def transfer(url: Annotated[str, Argument(metavar="URL", description="An empty database.")], db: Db = None) -> None:
    with administered(db) as admin:
        copied = run(admin.transfer(url))
    players = copied["players"] - len(Level)
    print(f"Copied the players ({players:,}), their ratings and the matches ({copied['matches']:,}).")
    print("Now serve with that URL as --db, and give it to every other command too.")
