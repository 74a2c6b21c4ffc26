"""Opens the database that `--db` names."""

import os
from pathlib import Path

from logik_server.config import urls
from logik_server.config.errors import BadOption
from logik_server.runtime.clock import Clock
from logik_server.store.database import Database
from logik_server.store.drivers.sqlite import Sharing, SQLite


def shown_database(db: str | Path) -> str:
    """A file's whole path, or a URL without its password."""
    if urls.is_url(db):
        return urls.shown(urls.checked("--db", str(db), "postgresql", "postgres"))
    return str(Path(os.path.expanduser(db)).absolute())


async def open_database(db: str | Path, clock: Clock, sharing: Sharing) -> Database:
    if db in (":memory:", "-"):
        raise BadOption("--db needs a file, since every move is on disk before it is answered.")
    if not urls.is_url(db):
        return await SQLite.open(Path(os.path.expanduser(db)), clock, sharing)
    url = urls.checked("--db", str(db), "postgresql", "postgres")
    try:
        from logik_server.store.drivers.postgres import Postgres
    except ImportError:
        raise urls.missing_extra("--db postgresql://...") from None
    return await Postgres.open(url, visiting=sharing == "visiting")
