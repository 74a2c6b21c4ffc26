"""Quick pairing: ties this server's connections to their entries in the store's queue."""

from logik_protocol.errors import Refusal
from logik_protocol.messages.lists import Waiting
from logik_protocol.messages.notices import Paired, Unqueued
from logik_protocol.settings import Terms
from logik_server.live import chance
from logik_server.live.lobby import Lobby
from logik_server.live.opener import Opener
from logik_server.live.playtime import PlayTime
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import News, Viewer
from logik_server.store import matches, queue
from logik_server.store.players import Account
from logik_server.store.store import Store


class Queue:
    def __init__(self, store: Store, time: PlayTime, rooms: Rooms, opener: Opener, lobby: Lobby) -> None:
        self._lobby = lobby
        self._store, self._time, self._rooms, self._opener = store, time, rooms, opener
        self._viewers: dict[str, Viewer] = {}
        self._tickets: dict[Viewer, str] = {}
        self._gone: set[str] = set()

    async def enter(self, viewer: Viewer, account: Account, terms: Terms, request: bytes | None) -> bool:
        """Returns whether the entry was taken from another connection of the same player."""
        if terms.seats == 1:
            raise Refusal("bad_settings", "A solo match needs no opponent, so there is no queue for it.")
        moment = await self._time.wake()
        drafts: list[matches.Opening] = []

        def begin(*entries: queue.Entry) -> matches.Opening:
            seats = {entry.player: entry.request for entry in chance.shuffled(entries)}
            drafts.append(self._opener.draft(terms, seats, moment, private=False, rated=not account.player.bot))
            return drafts[-1]

        ticket = self._tickets.setdefault(viewer, chance.token())
        self._viewers[ticket] = viewer
        entry = queue.Entry(account.key, ticket, terms, account.player.bot, request)
        entered = await self._store.write(queue.enter, entry, tuple(self._gone), begin)

        self._lobby.changed()
        replaced = entered.replaced not in (None, ticket)
        if replaced and (other := self._viewers.get(entered.replaced or "")):
            other.tell(News(Unqueued()))
        if entered.match:
            paired = [each for each in (viewer, self._viewers.get(entered.partner or "")) if each]
            for each in paired:
                each.tell(News(Paired(entered.match.match.setup.id)))
            if entered.partner:
                self._rooms.open(entered.match, drafts[-1].step, *paired)
            else:
                await self._rooms.watch(entered.match.match.setup.id, viewer)
        return replaced

    def drop(self, viewer: Viewer) -> None:
        """From now on nobody is paired with this viewer, even if the store cannot be told yet."""
        if ticket := self._tickets.pop(viewer, None):
            del self._viewers[ticket]
            self._gone.add(ticket)
            self._lobby.changed()

    async def leave(self, viewer: Viewer) -> None:
        """Unlike `drop`, this still tells the viewer of a pairing that got in first."""
        if ticket := self._tickets.get(viewer):
            await self._store.write(queue.leave, [ticket])
            self._lobby.changed()

    async def waiting(self) -> tuple[Waiting, ...]:
        return await self._store.read(queue.waiting, frozenset(self._gone))

    async def sweep(self) -> None:
        """Remove the entries that were dropped."""
        if gone := tuple(self._gone):
            await self._store.write(queue.leave, gone)
            self._gone.difference_update(gone)
