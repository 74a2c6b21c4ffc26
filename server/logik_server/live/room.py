"""One match in memory, and who is following it."""

import asyncio

from logik_protocol.messages.state import Player, State
from logik_server.live.viewer import News, Viewer
from logik_server.match import public
from logik_server.match.state import Step
from logik_server.match.timing import Moment
from logik_server.store.matches import Stored


class Room:
    """`match` only ever holds what is committed. `stale` says that the store may hold more.

    `lock` keeps one append in flight; `users` counts the requests that hold it or wait for it.
    """

    __slots__ = "audience", "key", "lock", "match", "players", "stale", "users"

    def __init__(self, stored: Stored) -> None:
        self.key, self.match, self.players = stored
        self.audience: dict[Viewer, None] = {}
        self.lock = asyncio.Lock()
        self.users = 0
        self.stale = False

    def advance(self, step: Step, players: tuple[Player, ...], moment: Moment) -> None:
        """Take in a committed step, and tell the audience."""
        self.match, self.players = step.after, players
        if step.facts:
            news = News(*public.events_of(step, players, moment))
            for viewer in self.audience:
                viewer.tell(news)

    def state_for(self, player: int | None, moment: Moment) -> State:
        return public.state_for(self.match, self.match.seat_of(player), self.players, moment)
