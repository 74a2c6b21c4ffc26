"""The lists of unfinished matches and waiting players, and news that they have changed."""

from msgspec.structs import replace

from logik_protocol.concepts import Status
from logik_protocol.messages import notices, replies, requests
from logik_protocol.messages.lists import Listing, Listings, WaitingPlayers
from logik_server.cluster.relay import EVERYONE, NodeMessage, Relay
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, handles
from logik_server.features.lobby import sql
from logik_server.features.queue.pairing import Queue
from logik_server.live.play_time import PlayTime
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Outgoing
from logik_server.match.state import Step
from logik_server.runtime.clock import Clock
from logik_server.runtime.tasks import Tasks
from logik_server.store import paging
from logik_server.store.store import Store

_QUIET_SECONDS = 0.25


class LobbyNews(NodeMessage, frozen=True, tag="lobby"):
    started: str | None


class Lobby(Feature):
    advertised = "lobby", "browse"

    def __init__(
        self, store: Store, time: PlayTime, rooms: Rooms, queue: Queue, relay: Relay, clock: Clock, tasks: Tasks
    ) -> None:
        self._store = store
        self._time = time
        self._rooms = rooms
        self._queue = queue
        self._relay = relay
        self._clock = clock
        self._tasks = tasks
        self._followers: set[Caller] = set()
        self._unsent: notices.LobbyChanged | None = None
        self._telling = False
        self._fingerprint: object = None
        rooms.when_committed.append(self._note_step)
        queue.when_changed.append(self._changed)
        relay.listen(LobbyNews, lambda topic, news: self._tell_followers(news.started))

    @handles(requests.Lobby, rate=Rate.LISTS)
    async def lobby(self, caller: Caller, request: requests.Lobby) -> replies.LobbyPage:
        self._follow(caller, request.follow)
        page = await self._store.read_list(sql.public_matches, caller.player, request.page)
        return replies.LobbyPage(
            await self._with_spectators(page.entries), page.more, await self._queue.longest_waiting()
        )

    @handles(requests.Browse, rate=Rate.LISTS)
    async def browse(self, caller: Caller, request: requests.Browse) -> replies.Browsed:
        self._follow(caller, request.follow)
        return replies.Browsed(
            queue=WaitingPlayers(*await self._queue.acceptable_to(caller, request.queue)),
            open=await self._of_others(caller, Status.OPEN, request.open),
            live=await self._of_others(caller, Status.LIVE, request.live),
        )

    @handles(requests.Playing, rate=Rate.LISTS)
    async def playing(self, caller: Caller, request: requests.Playing) -> replies.BeingPlayed:
        keys = await self._rooms.attended(2 * paging.SIZE)
        found = await self._store.read_list(sql.last_moved, caller.player, keys, self._time.now())
        return replies.BeingPlayed(await self._with_spectators(found))

    @handles(requests.Unfinished, rate=Rate.LISTS)
    async def unfinished(self, caller: Caller, request: requests.Unfinished) -> replies.MatchPage:
        page = await self._store.read_list(sql.unfinished, caller.account.key, request.page, self._time.now())
        return replies.MatchPage(await self._with_spectators(page.entries), page.more)

    async def tick(self) -> None:
        """What other nodes did is noticed here if the bus has not brought it."""
        if self._store.shared and self._followers:
            fingerprint = await self._store.read_list(sql.fingerprint)
            if fingerprint != self._fingerprint:
                self._fingerprint = fingerprint
                self._tell_followers(None)

    def caller_left(self, caller: Caller) -> None:
        self._followers.discard(caller)

    def _follow(self, caller: Caller, follow: bool | None) -> None:
        if follow:
            self._followers.add(caller)
        elif follow is not None:
            self._followers.discard(caller)

    async def _of_others(self, caller: Caller, status: Status, number: int) -> Listings:
        page = await self._store.read_list(sql.of_others, caller.player, status, number)
        return Listings(await self._with_spectators(page.entries), page.more)

    async def _with_spectators(self, entries: tuple[Listing, ...]) -> tuple[Listing, ...]:
        counts = await self._rooms.count_spectators([each.match for each in entries])
        return tuple(replace(each, spectators=counts.get(each.match, 0)) for each in entries)

    def _note_step(self, step: Step) -> None:
        match = step.after
        opened_began_or_ended = step.before.prompt is None or match.end
        if opened_began_or_ended and not match.setup.private:
            self._changed(started=match.setup.id if match.prompt else None)

    def _changed(self, started: str | None = None) -> None:
        self._relay.tell(EVERYONE, LobbyNews(self._relay.node, started))
        self._tell_followers(started)

    def _tell_followers(self, started: str | None) -> None:
        """The first change is told at once, and those right behind it as one."""
        if not self._followers:
            return
        if started or self._unsent is None:
            self._unsent = notices.LobbyChanged(started)
        if not self._telling:
            self._telling = True
            self._tasks.start(self._keep_telling())

    async def _keep_telling(self) -> None:
        while self._unsent:
            outgoing = Outgoing(self._unsent)
            self._unsent = None
            for follower in self._followers:
                follower.tell(outgoing)
            await self._clock.sleep(_QUIET_SECONDS)
        self._telling = False
