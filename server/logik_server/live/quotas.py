"""How many matches one connection may follow, and one player may sit in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from logik_protocol.errors import Refusal
from logik_protocol.translation import ngettext
from logik_server.config.limits import Limits
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Viewer
from logik_server.store import match_log, players
from logik_server.store.database import Transaction
from logik_server.store.store import Store


class Quotas:
    """Each check refuses with `too_many`."""

    def __init__(self, store: Store, rooms: Rooms, limits: Limits) -> None:
        self._store = store
        self._rooms = rooms
        self._limits = limits

    def check_can_watch(self, viewer: Viewer, match: str | None = None) -> None:
        """A `match` that is followed already is let through. A finished one makes way, since many never unwatch."""
        most = self._limits.watched_per_connection
        if len(viewer.watching) < most or match in viewer.watching:
            return
        finished = next(filter(self._rooms.is_over, viewer.watching), None)
        if finished is None:
            message = ngettext(
                "A connection can follow {count} match at once. Unwatch one first.",
                "A connection can follow {count} matches at once. Unwatch one first.",
                int(most),
            )
            raise Refusal("too_many", message)
        self._rooms.unwatch(finished, viewer)

    async def may_sit(self, tx: Transaction, player: int) -> bool:
        """In a write that has locked the player, so that the answer stays true. It refuses one who is banned."""
        unfinished = "SELECT count(*) FROM seats WHERE player = key AND ended_at IS NULL"
        ((banned, count),) = await tx.run(f"SELECT banned, ({unfinished}) FROM players WHERE key = ?", player)
        if banned:
            raise players.banned()
        return bool(count < self._limits.unfinished_per_player)

    async def check_can_sit(self, tx: Transaction, player: int) -> None:
        if not await self.may_sit(tx, player):
            message = ngettext(
                "You have {count} unfinished match. Finish or resign one first.",
                "You have {count} unfinished matches. Finish or resign one first.",
                int(self._limits.unfinished_per_player),
            )
            raise Refusal("too_many", message)

    @asynccontextmanager
    async def waived_if_repeated(self, player: int, request: bytes | None) -> AsyncIterator[None]:
        """Around checks. A request that took the last place must still find its match when it is sent again."""
        try:
            yield
        except Refusal:
            if request is None or not await self._store.read(match_log.requested, player, request):
                raise
