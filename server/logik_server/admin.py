"""A host's commands. They go straight to the database, whether or not a server is running on it."""

import os
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Concatenate

from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Player
from logik_protocol.text import clean_chat, clean_name
from logik_server.cluster.bus import Bus
from logik_server.config import urls
from logik_server.config.errors import CannotStart
from logik_server.config.options import Options
from logik_server.features.hosting import acts, announcements, moderation, personal_data, reports
from logik_server.node import Node
from logik_server.runtime.clock import Clock
from logik_server.store import players, schema
from logik_server.store.database import Database, DatabaseFailed, Operation, T
from logik_server.store.drivers import open_database, shown_database, sqlite_files
from logik_server.store.drivers.sqlite import Sharing
from logik_server.store.news import EVERYONE
from logik_server.store.paging import Page
from logik_server.store.store import P, Store, Work
from logik_server.store.transfer import sqlite_to_postgres


class Admin:
    """Raises `CannotStart` for trouble with the database, and `Refusal` for a bad tag or name."""

    def __init__(self, db: str | Path, clock: Clock | None = None) -> None:
        self._db = db
        self._clock = clock or Clock()

    @property
    def shown(self) -> str:
        """The database's name for people, which has no password."""
        return shown_database(self._db)

    @property
    def file(self) -> Path:
        self._require_sqlite()
        return Path(os.path.expanduser(self._db))

    async def players(self, containing: str = "", page: int = 1) -> Page[moderation.Member]:
        return await self._read(moderation.members, containing, page)

    async def candidates(self, name_or_tag: str) -> Page[moderation.Member]:
        return await self._read(moderation.candidates, name_or_tag)

    async def restrictions(self) -> moderation.Restrictions:
        return await self._read(moderation.restrictions)

    async def close_to_new_players(self, closed: bool = True) -> None:
        await self._write(moderation.set_closed, closed)

    async def add(self, name: str) -> tuple[Player, str]:
        """Gives the new player and their token."""
        return await self._write(moderation.add, clean_name(name))

    async def link(self, tag: str) -> str:
        return await self._change(tag, moderation.link)

    async def mute(self, tag: str, muted: bool = True) -> None:
        await self._change(tag, moderation.mute, muted)

    async def rename(self, tag: str, name: str) -> Player:
        return await self._change(tag, moderation.rename, clean_name(name))

    async def unlock(self, tag: str) -> None:
        await self._change(tag, moderation.unlock)

    async def acts(self, player: Player | None = None, page: int = 1) -> Page[acts.Act]:
        return await self._read(acts.latest, int(player.id) if player else None, page)

    async def reports(self, page: int = 1, *, with_closed: bool = False) -> Page[reports.Report]:
        return await self._read(reports.latest, page, with_closed=with_closed)

    async def close_reports(self, numbers: Sequence[int]) -> None:
        if missing := await self._write(reports.close, numbers):
            raise CannotStart(f"No open report has the number {missing}.")

    async def announce(self, text: str, seconds: float) -> None:
        await self._write(announcements.announce, clean_chat(text), seconds)

    async def export(self, player: Player) -> dict[str, object]:
        async with self._store() as store:
            found = await store.read(personal_data.sections_of, int(player.id))
            matches = [await store.read(personal_data.as_watched, str(seat["match"])) for seat in found["seats"]]
            await store.write([], acts.note, "export", int(player.id))
            return {**found, "player": found["player"][0], "matches": matches}

    async def ban(self, tag: str) -> None:
        async with self._store() as store:
            await moderation.ban(store, (await store.read(players.tagged, tag)).key)

    async def unban(self, tag: str) -> None:
        await self._change(tag, moderation.unban)

    async def erase(self, tag: str) -> None:
        async with self._store() as store:
            await moderation.erase(store, (await store.read(players.tagged, tag)).key)
        async with self._visit() as database:
            await database.scrub()

    def back_up(self, copy: Path) -> None:
        sqlite_files.back_up(self.file, copy)

    def restore(self, copy: Path) -> Path | None:
        return sqlite_files.restore(copy, self.file)

    async def transfer(self, url: str) -> dict[str, int]:
        """Copy into PostgreSQL, all or nothing. It holds the file's lock, so that no server plays on meanwhile."""
        self._require_sqlite()
        destination = Admin(urls.checked("URL", url, "postgresql", "postgres"))
        async with self._visit("alone") as source:

            async def read(operation: Operation[T]) -> T:
                with self._blamed():  # Otherwise it would pass for a failure of the transaction that it feeds.
                    return await source.read(operation)

            async with destination._visit("shared"):
                pass  # Opening it as a server does makes its tables, which a visit never does.
            async with destination._visit() as target:
                return await target.write(lambda tx: sqlite_to_postgres(read, tx), [EVERYONE])

    async def _read(self, operation: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._store() as store:
            return await store.read(operation, *args, **kwargs)

    async def _write(self, operation: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._store() as store:
            return await store.write([EVERYONE], operation, *args, **kwargs)

    async def _change(self, tag: str, operation: Work[Concatenate[int, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The operation is given the player's key."""
        async with self._store() as store:
            key, _player = await store.read(players.tagged, tag)
            return await store.write([key, EVERYONE], operation, key, *args, **kwargs)

    @asynccontextmanager
    async def _store(self) -> AsyncIterator[Store]:
        """With a server's hooks, so that a ban ends a match just as a move does."""
        async with self._visit() as database:
            yield Node(database, Bus(), Options(db=self._db)).store

    def _require_sqlite(self) -> None:
        if urls.is_url(self._db):
            raise CannotStart("This works on a SQLite --db. For PostgreSQL, use pg_dump and pg_restore.")

    @asynccontextmanager
    async def _visit(self, sharing: Sharing = "visiting") -> AsyncIterator[Database]:
        if not urls.is_url(self._db) and not sqlite_files.has_content(self.file):
            raise schema.no_database(self.shown)
        database = await open_database(self._db, self._clock, sharing)
        try:
            with self._blamed():
                yield database
        finally:
            await database.close()

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except (DatabaseFailed, Refusal) as error:
            cause = error.__cause__ if isinstance(error, Refusal) else error
            if not isinstance(cause, DatabaseFailed):
                raise
            raise CannotStart(f"The database {self.shown} failed: {cause}.") from None
