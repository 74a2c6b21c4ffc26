"""Tells those who follow the lobby when it is worth asking for again."""

from logik_protocol.messages.notices import LobbyChanged
from logik_server.live import relay
from logik_server.live.viewer import News, Viewer
from logik_server.match.state import Match
from logik_server.runtime.clock import Clock
from logik_server.runtime.tasks import Tasks

_QUIET_SECONDS = 0.25


class Lobby:
    def __init__(self, clock: Clock, tasks: Tasks, says: relay.Relay) -> None:
        self._relay = says
        self.followers: set[Viewer] = set()
        self._clock, self._tasks = clock, tasks
        self._unsent: LobbyChanged | None = None
        self._quiet = False

    def changed_by(self, match: Match) -> None:
        """A match has opened, begun or ended."""
        if not match.setup.private:
            self.changed(match.setup.id if match.prompt else None)

    def changed(self, started: str | None = None) -> None:
        self._relay.tell(relay.EVERYONE, relay.LobbyNews(self._relay.node, started))
        self.announce(started)

    def announce(self, started: str | None) -> None:
        """The first change is told at once, and those right behind it as one."""
        if not self.followers:
            return
        self._unsent = LobbyChanged(started or (self._unsent.started if self._unsent else None))
        if not self._quiet:
            self._quiet = True
            self._tasks.start(self._tell())

    async def _tell(self) -> None:
        while self._unsent:
            news, self._unsent = News(self._unsent), None
            for viewer in self.followers:
                viewer.tell(news)
            await self._clock.sleep(_QUIET_SECONDS)
        self._quiet = False
