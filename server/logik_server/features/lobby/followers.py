"""Tells those who follow the lobby that it has changed.

Each of them then asks for the lists again. So changes are merged, and a crowd is told a few at a time: however often
the lobby changes, a round takes at most five seconds, and asks little of the server or of one address's allowance.
"""

from itertools import islice
from math import ceil

from logik_protocol.messages.notices import LobbyChanged
from logik_server.live.viewer import Outgoing, Viewer
from logik_server.runtime.clock import Clock
from logik_server.runtime.tasks import Tasks

_QUIET_SECONDS = 0.25
_FEW = 8
_MOST_SLICES = 20


class Followers:
    def __init__(self, clock: Clock, tasks: Tasks) -> None:
        self._clock = clock
        self._tasks = tasks
        self._all: set[Viewer] = set()
        self._owed: dict[Viewer, Outgoing] = {}
        self._unsent: LobbyChanged | None = None
        self._telling = False

    def __bool__(self) -> bool:
        return bool(self._all)

    @property
    def are_a_crowd(self) -> bool:
        return len(self._all) > _FEW

    def add(self, viewer: Viewer) -> None:
        self._all.add(viewer)

    def remove(self, viewer: Viewer) -> None:
        self._all.discard(viewer)
        self._owed.pop(viewer, None)

    def tell(self, started: str | None) -> None:
        """The first change is told at once, and those right behind it as one."""
        if not self._all:
            return
        if started or self._unsent is None:
            self._unsent = LobbyChanged(started)
        if not self._telling:
            self._telling = True
            self._tasks.start(self._keep_telling())

    async def _keep_telling(self) -> None:
        while self._unsent or self._owed:
            if self._unsent:
                self._owe(self._unsent)
                self._unsent = None
            for follower in list(islice(self._owed, max(_FEW, ceil(len(self._all) / _MOST_SLICES)))):
                follower.tell(self._owed.pop(follower))
            await self._clock.sleep(_QUIET_SECONDS)
        self._telling = False

    def _owe(self, news: LobbyChanged) -> None:
        """Those who are still owed earlier news keep their place."""
        outgoing = Outgoing(news)
        for follower in self._all:
            if news.started or follower not in self._owed:
                self._owed[follower] = outgoing
