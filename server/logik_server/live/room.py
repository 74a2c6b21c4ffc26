"""One match in memory, and who is following it."""

import asyncio

from msgspec.structs import replace

from logik_protocol.messages.notices import Chatted, Presence, RematchChanged
from logik_protocol.messages.state import ChatLine, State
from logik_server.live.viewer import News, Viewer
from logik_server.match import public
from logik_server.match.state import Step
from logik_server.match.timing import Moment
from logik_server.store.lineup import Lineup
from logik_server.store.match_log import Stored
from logik_server.store.nodes import Audience

_CHAT_KEPT = 30
_CROWD = 16
_NOBODY = Audience()


class Room:
    """`match` only ever holds what is committed. `stale` says that the store may hold more.

    `lock` keeps one append in flight; `users` counts the requests that hold it or wait for it.
    `elsewhere` is the audience on other nodes.
    """

    __slots__ = (
        "_told",
        "chat",
        "company",
        "elsewhere",
        "key",
        "lock",
        "match",
        "players",
        "spectators",
        "stale",
        "users",
    )

    def __init__(self, stored: Stored) -> None:
        self.key, self.match, self.company = stored
        self.players: dict[Viewer, None] = {}
        self.spectators: dict[Viewer, None] = {}
        self.lock = asyncio.Lock()
        self.users = 0
        self.stale = False
        self.chat: tuple[ChatLine, ...] = ()
        self.elsewhere = _NOBODY
        self._told: Presence | None = None

    @property
    def followed(self) -> bool:
        return bool(self.players or self.spectators)

    def admit(self, moment: Moment, *viewers: Viewer) -> None:
        """Send these viewers the state, and everything from now on."""
        for viewer in viewers:
            self.spectators.pop(viewer, None)
            (self.players if viewer.player in self.match.seats else self.spectators)[viewer] = None
        self.tell_presence(*viewers)
        for viewer in viewers:
            viewer.tell(News(self.state_for(viewer.player, moment, muted=viewer.muted)))

    def dismiss(self, viewer: Viewer) -> None:
        self.players.pop(viewer, None)
        self.spectators.pop(viewer, None)
        self.tell_presence()

    def advance(self, step: Step, company: Lineup, moment: Moment) -> None:
        """Take in a committed step, and tell the audience."""
        known = self.company
        self.match, self.company = step.after, company
        if step.facts:
            self._tell(News(*public.events_of(step, company.players, company.ratings, moment)))
        if step.after.seats != step.before.seats:
            # A spectator who has taken the free seat on another connection must now see it from there.
            self.admit(moment, *[each for each in self.spectators if each.player in self.match.seats])
        if company is known:
            return
        if any(old.name != new.name for old, new in zip(known.players, company.players, strict=False)):
            self.admit(moment, *self.players, *self.spectators)
        if company.rematch != known.rematch:
            self._tell(News(RematchChanged(self.match.setup.id, company.rematch.offers, company.rematch.next)))

    def say(self, line: ChatLine) -> None:
        self.chat = (*self.chat, line)[-_CHAT_KEPT:]
        news = News(Chatted(self.match.setup.id, line.player, line.seat, line.text))
        for viewer in (*self.players, *self.spectators) if self._reaches_players(line) else self.spectators:
            if not viewer.muted:
                viewer.tell(news)

    def tell_presence(self, *except_for: Viewer, even_a_crowd: bool = False) -> None:
        """A crowd hears of its own comings and goings only once a tick, or each would cost a message to all."""
        told, presence = self._told, self.presence()
        crowded = presence.spectators > _CROWD and not even_a_crowd
        if presence != told and not (crowded and told and presence.online == told.online):
            self._told, news = presence, News(presence)
            for viewer in *self.players, *self.spectators:
                if viewer not in except_for:
                    viewer.tell(news)

    def audience(self) -> Audience:
        """On this node."""
        here = {viewer.player for viewer in self.players}
        return Audience(
            sum([1 << seat for seat, each in enumerate(self.match.seats) if each in here]), len(self.spectators)
        )

    def presence(self) -> Presence:
        seats, spectators = self.audience()
        seats |= self.elsewhere.seats
        online = tuple([seat for seat, player in enumerate(self.match.seats) if player < 0 or seats >> seat & 1])
        return Presence(self.match.setup.id, online, spectators + self.elsewhere.spectators)

    def state_for(self, player: int | None, moment: Moment, *, muted: bool = False) -> State:
        seat, presence = self.match.seat_of(player), self.presence()
        return replace(
            public.state_for(self.match, seat, self.company.players, self.company.ratings, moment),
            online=presence.online,
            spectators=presence.spectators,
            chat=tuple([line for line in self.chat if not muted and (seat is None or self._reaches_players(line))]),
            rematch=self.company.rematch,
        )

    def _reaches_players(self, line: ChatLine) -> bool:
        return line.seat is not None or self.match.end is not None

    def _tell(self, news: News) -> None:
        for viewer in self.players:
            viewer.tell(news)
        for viewer in self.spectators:
            viewer.tell(news)
