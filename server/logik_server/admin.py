"""A host's commands. They go straight to the database, whether or not a server is running on it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from logik_protocol.messages.state import Player
from logik_protocol.text import clean_name
from logik_server.clock import Clock
from logik_server.errors import CannotStart
from logik_server.store import moderation, sqlite_files
from logik_server.store.database import Database, DatabaseFailed
from logik_server.store.pages import Page
from logik_server.store.sqlite import SQLite


class Admin:
    """Raises `CannotStart` for trouble with the database, and `Refusal` for a bad tag or name."""

    def __init__(self, db: str | Path) -> None:
        self._path = Path(db).expanduser()

    async def players(self, containing: str = "", page: int = 1) -> Page[moderation.Member]:
        async with self._visit() as database:
            return await database.read(lambda tx: moderation.members(tx, containing, page))

    async def rename(self, tag: str, name: str) -> Player:
        async with self._visit() as database:
            return await database.write(lambda tx: moderation.rename(tx, tag, clean_name(name)))

    async def ban(self, tag: str, banned: bool = True) -> Player:
        async with self._visit() as database:
            return await database.write(lambda tx: moderation.ban(tx, tag, banned))

    async def erase(self, tag: str) -> Player:
        async with self._visit() as database:
            player = await database.write(lambda tx: moderation.erase(tx, tag))
            await database.scrub()
            return player

    def back_up(self, copy: Path) -> None:
        sqlite_files.back_up(self._path, copy)

    def restore(self, copy: Path) -> Path | None:
        return sqlite_files.restore(copy, self._path)

    @asynccontextmanager
    async def _visit(self) -> AsyncIterator[Database]:
        if not self._path.is_file():
            raise CannotStart(f"There is no database at {self._path}. Name it with --db.")
        database = await SQLite.open(self._path, Clock(), "visiting")
        try:
            yield database
        except DatabaseFailed as error:
            raise CannotStart(f"The database failed ({error}). Try again.") from None
        finally:
            await database.close()
