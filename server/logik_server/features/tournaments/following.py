"""Shows tournaments, and tells those who follow one that it has changed.

A node learns of a change by its version, which it reads after its own changes and at every tick. Each follower who is
told asks again, so a crowd is told less often than a few.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, replies, requests
from logik_protocol.translation import _
from logik_server.config.limits import Limits, Rate
from logik_server.features.feature import Caller, Feature, handles
from logik_server.features.tournaments import sql, views
from logik_server.live.viewer import Outgoing, Viewer
from logik_server.runtime.clock import Clock
from logik_server.runtime.keyed_locks import KeyedLocks
from logik_server.store.store import Store

_FEW = 10
_TOLD_A_SECOND = 50
_TABLE_SECONDS = 10
"""How long a table is kept at most, since names and ratings change without a new version."""


@dataclass
class _Audience:
    """`version` is the oldest that any of them may be showing."""

    version: int
    viewers: set[Viewer] = field(default_factory=set)
    quiet_until: float = -inf


class TournamentTables(Feature):
    """`when_listed_changed` are told when this node has changed which tournaments are listed, or how."""

    def __init__(self, store: Store, clock: Clock, limits: Limits) -> None:
        self.when_listed_changed: list[Callable[[], None]] = []
        self._store = store
        self._clock = clock
        self._limits = limits
        self._tables: dict[str, views.Table] = {}
        self._reading = KeyedLocks()
        self._tables_cleared_at = clock.monotonic()
        self._audiences: dict[str, _Audience] = {}
        self._followed: dict[Viewer, set[str]] = {}

    @handles(requests.Tournament, rate=Rate.LISTS)
    async def tournament(self, caller: Caller, request: requests.Tournament) -> replies.TournamentPage:
        id = request.tournament
        async with self._reading.of(id):
            table, now = await self._store.read_list(views.table_of, id, self._tables.get(id))
            self._tables[id] = table
        if request.follow:
            self._follow(caller, id, table.header.version)
        elif request.follow is not None:
            self._unfollow(caller, id)
        return table.page(request, caller.player, now)

    @handles(requests.Tournaments, rate=Rate.LISTS)
    async def tournaments(self, caller: Caller, request: requests.Tournaments) -> replies.TournamentList:
        asker = caller.account.key if request.mine else caller.player
        return replies.TournamentList(*await self._store.read_list(views.listed, request, asker))

    async def changed(self, id: str, *, in_lists: bool = False) -> None:
        if in_lists:
            for listener in self.when_listed_changed:
                listener()
        if id in self._audiences:
            await self._tell_of_changes([id])

    async def tick(self) -> None:
        if self._clock.monotonic() - self._tables_cleared_at >= _TABLE_SECONDS:
            self._tables = {}
            self._tables_cleared_at = self._clock.monotonic()
        if self._audiences:
            await self._tell_of_changes(list(self._audiences))

    def caller_left(self, caller: Caller) -> None:
        for id in list(self._followed.get(caller, ())):
            self._unfollow(caller, id)

    def _follow(self, viewer: Viewer, id: str, version: int) -> None:
        followed = self._followed.setdefault(viewer, set())
        if id not in followed and len(followed) >= self._limits.watched_per_connection:
            raise Refusal("too_many", _("This connection follows as many tournaments as it can. Stop following one."))
        followed.add(id)
        audience = self._audiences.setdefault(id, _Audience(version))
        audience.viewers.add(viewer)
        audience.version = min(audience.version, version)

    def _unfollow(self, viewer: Viewer, id: str) -> None:
        if id in self._followed.get(viewer, ()):
            self._followed[viewer].remove(id)
            self._audiences[id].viewers.remove(viewer)
            if not self._followed[viewer]:
                del self._followed[viewer]
            if not self._audiences[id].viewers:
                del self._audiences[id]

    async def _tell_of_changes(self, ids: list[str]) -> None:
        for id, version in (await self._store.read(sql.versions, ids)).items():
            audience = self._audiences.get(id)
            now = self._clock.monotonic()
            if audience and version > audience.version and now >= audience.quiet_until:
                audience.version = version
                if len(audience.viewers) > _FEW:
                    audience.quiet_until = now + len(audience.viewers) / _TOLD_A_SECOND
                outgoing = Outgoing(notices.TournamentChanged(id))
                for viewer in audience.viewers:
                    viewer.tell(outgoing)
