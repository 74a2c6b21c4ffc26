"""The lists of unfinished matches and waiting players, and news that they have changed."""

import heapq
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from logik_protocol.concepts import Status
from logik_protocol.messages import notices, replies, requests
from logik_protocol.messages.lists import Listing, Listings, Waiting, WaitingPlayers
from logik_server.cluster.lease import NodesChanged
from logik_server.config.limits import Rate
from logik_server.features.blocks import Blocks
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.features.lobby import sql
from logik_server.features.queue.pairing import Queue
from logik_server.live.merger import FEW
from logik_server.live.viewer import Outgoing, Viewer
from logik_server.match.state import Step
from logik_server.match.timing import prompted_at
from logik_server.store import paging
from logik_server.store.news import EVERYONE, News
from logik_server.store.paging import Page
from logik_server.store.players import PlayerChanged

Entry = TypeVar("Entry", Listing, Waiting)


class LobbyNews(News, frozen=True):
    started: str | None


class Lobby(Feature):
    """`_started` is the last public match to begin, and each follower has the last that they know of."""

    def __init__(self, services: Services, queue: Queue, blocks: Blocks) -> None:
        super().__init__(services)
        self._queue = queue
        self._blocks = blocks
        self._started: str | None = None
        self._followers: dict[Viewer, str | None] = {}
        self._first_pages: dict[Hashable, Page[Any]] = {}
        self._rooms.when_status_changed.append(self._note_step)
        queue.when_changed.append(self.changed)
        self._relay.listen(LobbyNews, lambda news: self._tell_followers(news.started))
        self._relay.listen(PlayerChanged, lambda news: self._tell_followers(None))
        self._relay.listen(NodesChanged, lambda news: self._tell_followers(None))

    @handles(requests.Lobby, rate=Rate.LISTS)
    async def lobby(self, caller: Caller, request: requests.Lobby) -> replies.LobbyPage:
        self._follow(caller, request.follow)
        page = await self._matches(caller, request.page, None)
        queue = await self._waiting(caller, 1, bots=(False, True), with_caller=True)
        return replies.LobbyPage(page.entries, page.more, queue.entries)

    @handles(requests.Browse, rate=Rate.LISTS)
    async def browse(self, caller: Caller, request: requests.Browse) -> replies.Browsed:
        self._follow(caller, request.follow)
        is_program = caller.player is not None and caller.account.player.bot  # A guest is taken to be a person.
        waiting = await self._waiting(caller, request.queue, bots=(is_program,), with_caller=False)
        invitations = await self._matches(caller, request.open, Status.OPEN)
        return replies.Browsed(
            queue=WaitingPlayers(*self._without_blocked(caller, waiting)),
            open=Listings(*self._without_blocked(caller, invitations)),
            live=Listings(*await self._matches(caller, request.live, Status.LIVE)),
        )

    @handles(requests.Playing, rate=Rate.LISTS)
    async def playing(self, caller: Caller, request: requests.Playing) -> replies.BeingPlayed:
        keys = await self._attended(2 * paging.SIZE)
        found = await self._store.read_list(sql.last_moved, caller.player, keys, self._time.now())
        return replies.BeingPlayed(await self._with_spectators(found))

    @handles(requests.Unfinished, rate=Rate.LISTS)
    async def unfinished(self, caller: Caller, request: requests.Unfinished) -> replies.MatchPage:
        page = await self._store.read_list(sql.unfinished, caller.account.key, request.page, self._time.now())
        return replies.MatchPage(await self._with_spectators(page.entries), page.more)

    async def tick(self) -> None:
        self._first_pages = {}

    def caller_left(self, caller: Caller) -> None:
        self._followers.pop(caller, None)

    def _follow(self, caller: Caller, follow: bool | None) -> None:
        if follow:
            self._followers.setdefault(caller, self._started)
        elif follow is not None:
            self._followers.pop(caller, None)

    async def _matches(self, caller: Caller, number: int, status: Status | None) -> Page[Listing]:
        async def read(asker: int | None) -> Page[Listing]:
            page = await self._store.read_list(sql.listed, asker, status, number)
            return Page(await self._with_spectators(page.entries), page.more)

        return await self._page(caller, number, status, read)

    async def _waiting(
        self, caller: Caller, number: int, *, bots: tuple[bool, ...], with_caller: bool
    ) -> Page[Waiting]:
        async def read(asker: int | None) -> Page[Waiting]:
            return await self._queue.waiting(number, bots=bots, but=None if with_caller else asker)

        return await self._page(caller, number, bots, read)

    async def _page(
        self, caller: Caller, number: int, name: Hashable, read: Callable[[int | None], Awaitable[Page[Entry]]]
    ) -> Page[Entry]:
        """A crowd shares one reading of each first page, until the lobby changes or the next tick.

        That is a guest's page, which is the same as the page of any player who is not on it.
        """
        if number != 1 or len(self._followers) <= FEW:
            return await read(caller.player)
        kept = self._first_pages  # A change during the reading puts this aside, with what was read.
        if name not in kept:
            kept[name] = await read(None)
        if any(caller.player in _players_of(entry) for entry in kept[name].entries):
            return await read(caller.player)
        return kept[name]

    def _without_blocked(self, caller: Caller, page: Page[Entry]) -> Page[Entry]:
        def is_blocked(entry: Entry) -> bool:
            return any(self._blocks.hides(caller.player, player) for player in _players_of(entry))

        return Page(tuple(entry for entry in page.entries if not is_blocked(entry)), page.more)

    async def _attended(self, most: int) -> list[int]:
        """The keys of public live matches that have a player connected."""
        if self._store.shared:
            return await self._store.read_list(sql.attended, most)
        found = [
            (prompted_at(room.match.setup, room.match.prompt), room.key)
            for room in self._rooms.followed()
            if room.players and room.match.prompt and not room.match.setup.private
        ]
        return [key for _moved_at, key in heapq.nlargest(most, found)]

    async def _with_spectators(self, entries: tuple[Listing, ...]) -> tuple[Listing, ...]:
        ids = [each.match for each in entries]
        if self._store.shared:
            counts = await self._store.read_list(sql.spectators, ids)
        else:
            counts = {id: len(room.spectators) for id in ids if (room := self._rooms.in_memory(id))}
        return tuple(replace(each, spectators=counts.get(each.match, 0)) for each in entries)

    def _note_step(self, step: Step) -> None:
        match = step.after
        if not match.setup.private:
            self.changed(started=match.setup.id if match.prompt else None)

    def changed(self, started: str | None = None) -> None:
        self._relay.post_later(LobbyNews(EVERYONE, started), merge_by=(LobbyNews, bool(started)))
        self._tell_followers(started)

    def _tell_followers(self, started: str | None) -> None:
        self._first_pages = {}
        self._started = started or self._started
        self._merger.tell("lobby", self._followers, self._send_notice, is_frequent=True)

    def _send_notice(self, followers: Sequence[Viewer]) -> None:
        plain, with_match = Outgoing(notices.LobbyChanged(None)), Outgoing(notices.LobbyChanged(self._started))
        for follower in followers:
            follower.tell(plain if self._followers[follower] == self._started else with_match)
            self._followers[follower] = self._started


def _players_of(entry: Listing | Waiting) -> list[int]:
    players = entry.players if isinstance(entry, Listing) else [entry.player]
    return [int(player.id) for player in players if player]
