"""Who is connected. Rooms know those who follow a match."""

from collections.abc import Collection, Sequence

from logik_server.live.room import NOBODY, Audience
from logik_server.live.viewer import Outgoing, Viewer
from logik_server.store.database import Transaction
from logik_server.store.nodes import ALIVE
from logik_server.store.store import Store

_ELSEWHERE = f"SELECT topic FROM follows WHERE topic = ? AND node <> ? AND node IN {ALIVE}"


class Connections:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._viewers: dict[int, tuple[Viewer, ...]] = {}

    def add(self, player: int, viewer: Viewer) -> None:
        self._viewers[player] = (*self.of(player), viewer)

    def remove(self, player: int, viewer: Viewer) -> None:
        self._viewers[player] = tuple(each for each in self.of(player) if each is not viewer)
        if not self._viewers[player]:
            del self._viewers[player]

    def of(self, player: int) -> Sequence[Viewer]:
        """On this node."""
        return self._viewers.get(player, ())

    async def connected(self, tx: Transaction, players: Collection[int]) -> set[int]:
        """Those of these players who have a connection to any node."""
        here = {player for player in players if player in self._viewers}
        if not self._store.shared:
            return here
        rows = await tx.each(_ELSEWHERE, [(str(player), self._store.node) for player in set(players) - here])
        return here | {int(topic) for (topic,) in rows}

    def audience(self, player: int) -> Audience:
        """What other nodes know of a player's connections here. One that is visible counts as a spectator."""
        return Audience(spectators=1) if any(each.visible for each in self.of(player)) else NOBODY

    async def is_looking(self, tx: Transaction, player: int) -> bool:
        """Whether they have a visible connection to any node."""
        if self.audience(player).spectators:
            return True
        visible = f"{_ELSEWHERE} AND spectators > 0"
        return self._store.shared and bool(await tx.run(visible, str(player), self._store.node))

    def tell(self, player: int, outgoing: Outgoing, *, unless_following: str | None = None) -> None:
        """To the player's connections on this node."""
        for viewer in self.of(player):
            if unless_following not in viewer.watching:
                viewer.tell(outgoing)
