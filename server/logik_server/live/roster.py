"""This server's signed-in connections, kept in step with renames and bans that were made anywhere."""

from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Viewer
from logik_server.store import players
from logik_server.store.store import Store


class Roster:
    def __init__(self, store: Store, rooms: Rooms) -> None:
        self.viewers: set[Viewer] = set()
        self._store, self._rooms = store, rooms
        self._applied = self._overlap = 0

    async def open(self) -> None:
        self._applied = self._overlap = await self._store.read(players.last_change)

    async def refresh(self) -> None:
        # Each change is applied twice, since a hello that was under way may have read the player before it.
        changes = {each.account.key: each for each in await self._store.read(players.changed, self._overlap)}
        for viewer in [viewer for viewer in self.viewers if viewer.player in changes] if changes else ():
            change = changes[viewer.player or 0]
            viewer.expel(players.banned()) if change.banned else viewer.greet(change.account)
        new = {key: change.number for key, change in changes.items() if change.number > self._applied}
        if new:
            await self._rooms.reload_seats_of(new.keys())
        self._overlap, self._applied = self._applied, max([self._applied, *new.values()])
