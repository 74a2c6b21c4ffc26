"""Quick pairing: ties this server's connections to their entries in the store's queue."""

from logik_protocol.errors import Refusal
from logik_protocol.messages.lists import Waiting
from logik_protocol.messages.notices import Paired, Unqueued
from logik_protocol.settings import Terms
from logik_server.live import randomness
from logik_server.live.lobby import Lobby
from logik_server.live.match_opener import MatchOpener
from logik_server.live.play_time import PlayTime
from logik_server.live.relay import QueueChanged, Relay
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import News, Viewer
from logik_server.store import match_log, queue
from logik_server.store.paging import Page
from logik_server.store.players import Account, digest
from logik_server.store.store import Store


class Queue:
    """Whoever takes an entry out of `_waiting` tells its viewer what became of it, so they are told once."""

    def __init__(
        self, store: Store, time: PlayTime, rooms: Rooms, opener: MatchOpener, lobby: Lobby, relay: Relay
    ) -> None:
        self._store, self._time, self._rooms, self._opener = store, time, rooms, opener
        self._lobby, self._relay = lobby, relay
        self._tickets: dict[Viewer, str] = {}
        self._waiting: dict[str, tuple[Viewer, queue.Entry]] = {}
        self._leaving: set[str] = set()
        self._gone: set[str] = set()

    async def enter(self, viewer: Viewer, account: Account, terms: Terms, request: bytes | None) -> bool:
        """Returns whether the entry was taken from another connection of the same player."""
        if terms.seats == 1:
            raise Refusal("bad_settings", "A solo match needs no opponent, so there is no queue for it.")
        await self.leave(viewer)
        ticket = self._tickets[viewer] = randomness.token()
        entry = queue.Entry(account.key, ticket, self._relay.node, terms, account.player.bot, request or digest(ticket))
        return await self._enter(viewer, entry, again=False)

    async def leave(self, viewer: Viewer) -> None:
        """Unlike `drop`, this still tells the viewer of a pairing that got in first."""
        if ticket := self._tickets.get(viewer):
            self._leaving.add(ticket)
            try:
                await self._store.write(queue.leave, [ticket])
                await self._settle([ticket])
            finally:
                self._leaving.remove(ticket)
            self._lobby.changed()

    def drop(self, viewer: Viewer) -> bool:
        """From now on this node pairs nobody with the viewer. Returns whether there is something to `sweep`."""
        ticket = self._tickets.pop(viewer, None)
        if ticket:
            self._waiting.pop(ticket, None)
            self._gone.add(ticket)
        return bool(ticket)

    async def sweep(self) -> None:
        if gone := tuple(self._gone):
            await self._store.write(queue.leave, gone)
            self._gone.difference_update(gone)
            self._lobby.changed()

    async def settle(self) -> None:
        """Tell those whose entries another node has taken, or a commit whose outcome was unknown."""
        await self._settle(list(self._waiting))

    async def retry(self) -> None:
        """While this node's lease had run out, others passed over its entries."""
        for viewer, entry in list(self._waiting.values()):
            await self._enter(viewer, entry, again=True)

    async def waiting(self) -> tuple[Waiting, ...]:
        """Those who have waited longest, people and programs alike."""
        gone = frozenset(self._gone)
        return (await self._store.read(queue.waiting, self._relay.node, gone, 1, bots=(False, True), but=None)).entries

    async def acceptable(self, account: Account | None, page: int) -> Page[Waiting]:
        """Those whom this player could be paired with. A guest is taken to be a person."""
        gone = frozenset(self._gone)
        bot, key = (account.player.bot, account.key) if account else (False, None)
        return await self._store.read(queue.waiting, self._relay.node, gone, page, bots=(bot,), but=key)

    async def _enter(self, viewer: Viewer, entry: queue.Entry, *, again: bool) -> bool:
        moment = await self._time.wake()
        drafts: list[match_log.NewMatch] = []

        def begin(*entries: queue.Entry) -> match_log.NewMatch:
            seats = {each.player: each.request for each in randomness.shuffled(entries)}
            drafts.append(self._opener.draft(entry.terms, seats, moment, private=False, rated=not entry.bot))
            return drafts[-1]

        replaced, partner, stored = await self._store.write(queue.enter, entry, tuple(self._gone), begin, again=again)
        if not again:
            self._waiting[entry.ticket] = viewer, entry
        self._lobby.changed()
        for other in replaced, partner:
            if other and other.node != entry.node:
                self._relay.tell(other.node, QueueChanged(entry.node))
        if replaced and not again and (other_viewer := self._take(replaced.ticket)):
            other_viewer.tell(News(Unqueued()))
        if stored and partner:
            paired = [each for each in (self._take(entry.ticket), self._take(partner.ticket)) if each]
            for each in paired:
                each.tell(News(Paired(stored.match.setup.id)))
            self._rooms.open(stored, drafts[-1].step, *paired)
        elif stored:
            await self._settle([entry.ticket])
        return replaced is not None and replaced.request != entry.request

    async def _settle(self, tickets: list[str]) -> None:
        entries = [self._waiting[ticket][1] for ticket in tickets if ticket in self._waiting]
        for entry, stored in await self._store.read(queue.fates, entries) if entries else ():
            viewer = self._take(entry.ticket)
            if viewer and stored:
                viewer.tell(News(Paired(stored.match.setup.id)))
                await self._rooms.watch(stored.match.setup.id, viewer)
            elif viewer and entry.ticket not in self._leaving:
                viewer.tell(News(Unqueued()))

    def _take(self, ticket: str) -> Viewer | None:
        viewer, _ = self._waiting.pop(ticket, (None, None))
        if viewer:
            del self._tickets[viewer]
        return viewer
