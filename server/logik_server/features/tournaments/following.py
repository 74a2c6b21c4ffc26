"""Shows tournaments, and tells those who follow one that it has changed."""

from collections.abc import Awaitable
from dataclasses import dataclass, field
from functools import partial

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, replies, requests
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.features.tournaments import sql, views
from logik_server.live import play_time
from logik_server.live.viewer import Viewer, tell_all
from logik_server.runtime.keyed_locks import KeyedLocks
from logik_server.store.database import Transaction
from logik_server.store.news import Changed
from logik_server.store.players import PlayerChanged

_TABLE_SECONDS = 10
"""How long a table is kept at most, since names and ratings change without a new version."""


@dataclass
class _Audience:
    """`version` is the oldest that any of them may be showing."""

    version: int
    viewers: set[Viewer] = field(default_factory=set)


class TournamentTables(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._tables: dict[str, views.Table] = {}
        self._reading = KeyedLocks()
        self._tables_cleared_at = self._clock.monotonic()
        self._audiences: dict[str, _Audience] = {}
        self._followed: dict[Viewer, set[str]] = {}
        self._relay.listen(Changed, lambda news: self._hear_changed(str(news.topic)))
        self._relay.listen(PlayerChanged, self._hear_player_changed)

    @handles(requests.Tournament, rate=Rate.LISTS)
    async def tournament(self, caller: Caller, request: requests.Tournament) -> replies.TournamentPage:
        id = request.tournament
        version, now = await self._store.read_list(_version_and_time, id)
        async with self._reading.of(id):
            table = self._tables.get(id)
            if table is None or table.header.version < version:
                table = self._tables[id] = await self._store.read_list(views.table_of, id)
        if request.follow:
            self._follow(caller, id, table.header.version)
        elif request.follow is not None:
            self._unfollow(caller, id)
        return table.page(request, caller.player, now)

    @handles(requests.Tournaments, rate=Rate.LISTS)
    async def tournaments(self, caller: Caller, request: requests.Tournaments) -> replies.TournamentList:
        asker = caller.account.key if request.mine else caller.player
        return replies.TournamentList(*await self._store.read_list(views.listed, request, asker))

    async def tick(self) -> None:
        if self._clock.monotonic() - self._tables_cleared_at >= _TABLE_SECONDS:
            self._tables = {}
            self._tables_cleared_at = self._clock.monotonic()

    def caller_left(self, caller: Caller) -> None:
        for id in list(self._followed.get(caller, ())):
            self._unfollow(caller, id)

    def _follow(self, viewer: Viewer, id: str, version: int) -> None:
        followed = self._followed.setdefault(viewer, set())
        if id in followed:
            return
        if len(followed) >= self._limits.watched_per_connection:
            raise Refusal("too_many", _("This connection follows as many tournaments as it can. Stop following one."))
        followed.add(id)
        audience = self._audiences.setdefault(id, _Audience(version))
        audience.viewers.add(viewer)
        audience.version = min(audience.version, version)
        self._following.follow(id)
        self._relay.hear(Changed(id))  # It may have, since it was read.

    def _unfollow(self, viewer: Viewer, id: str) -> None:
        if id in self._followed.get(viewer, ()):
            self._followed[viewer].remove(id)
            self._audiences[id].viewers.remove(viewer)
            if not self._followed[viewer]:
                del self._followed[viewer]
            if not self._audiences[id].viewers:
                del self._audiences[id]
                self._following.unfollow(id)

    def _hear_changed(self, id: str) -> Awaitable[None] | None:
        return self._tell_of_change(id) if id in self._audiences else None

    async def _hear_player_changed(self, news: PlayerChanged) -> None:
        """A server that is alone has no other word of what a ban did to its tournaments."""
        for id in await self._store.read_latest(sql.all_of, news.player) if self._audiences else ():
            self._relay.hear(Changed(id))

    async def _tell_of_change(self, id: str) -> None:
        version = (await self._store.read_latest(sql.find, id)).version
        audience = self._audiences.get(id)
        if audience and version > audience.version:
            audience.version = version
            self._merger.tell(id, audience.viewers, partial(tell_all, notices.TournamentChanged(id)))


async def _version_and_time(tx: Transaction, id: str) -> tuple[int, float]:
    return (await sql.find(tx, id)).version, await play_time.stored_now(tx)
