"""Who is connected, and news for a player wherever they are. Rooms do the same for those who follow a match."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from logik_server.live.viewer import Outgoing, Viewer
from logik_server.store.database import Transaction


class News(Struct, frozen=True, array_like=True, tag=True):
    """Each kind is defined by the feature that listens for it. It holds no secret."""


Kind = TypeVar("Kind", bound=News)


class RemoteConnections(Protocol):
    """The players' connections to other nodes."""

    def changed(self, player: int) -> None:
        """The player's first connection to this node has come, or their last has gone."""

    def send(self, player: int, news: News) -> None: ...

    async def connected(self, tx: Transaction, players: Collection[int]) -> set[int]: ...


class Connections:
    """`when_returning` run before a known player is signed in, and `when_gone` after a player's last connection."""

    def __init__(self) -> None:
        self.when_returning: list[Callable[[int], Awaitable[None]]] = []
        self.when_gone: list[Callable[[int], None]] = []
        self.listeners: dict[type[News], Callable[[int, Any], object]] = {}
        self.elsewhere: RemoteConnections | None = None
        self._viewers: dict[int, tuple[Viewer, ...]] = {}

    def add(self, player: int, viewer: Viewer) -> None:
        others = self.of(player)
        self._viewers[player] = (*others, viewer)
        if self.elsewhere and not others:
            self.elsewhere.changed(player)

    def remove(self, player: int, viewer: Viewer) -> None:
        self._viewers[player] = tuple(each for each in self.of(player) if each is not viewer)
        if not self._viewers[player]:
            del self._viewers[player]
            for listener in self.when_gone:
                listener(player)
            if self.elsewhere:
                self.elsewhere.changed(player)

    def players(self) -> Collection[int]:
        """On this node."""
        return self._viewers.keys()

    def of(self, player: int) -> Sequence[Viewer]:
        """On this node."""
        return self._viewers.get(player, ())

    async def connected(self, tx: Transaction, players: Collection[int]) -> set[int]:
        """Those of these players who have a connection to any node."""
        here = {player for player in players if player in self._viewers}
        others = set(players) - here
        return here | await self.elsewhere.connected(tx, others) if self.elsewhere and others else here

    def listen(self, kind: type[Kind], listener: Callable[[int, Kind], object]) -> None:
        """The listener is given the player and the news, on each node that the player is connected to."""
        self.listeners[kind] = listener

    def send(self, player: int, news: News) -> None:
        self.send_here(player, news)
        if self.elsewhere:
            self.elsewhere.send(player, news)

    def send_here(self, player: int, news: News) -> None:
        if player in self._viewers:
            self.listeners[type(news)](player, news)

    def tell(self, player: int, outgoing: Outgoing, *, unless_following: str | None = None) -> None:
        """To the player's connections on this node."""
        for viewer in self.of(player):
            if unless_following not in viewer.watching:
                viewer.tell(outgoing)
