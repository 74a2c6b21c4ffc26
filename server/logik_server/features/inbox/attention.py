"""Whether a player is looking, and the endings that came while they were not."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_protocol.messages.lists import Listing
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.features.inbox.news import InboxNews
from logik_server.live.randomness import could_be_an_id
from logik_server.live.room import attending_bit
from logik_server.live.viewer import Viewer, attends
from logik_server.match.bots import is_servers_bot
from logik_server.match.state import Match
from logik_server.store import listings
from logik_server.store.database import Row, Transaction
from logik_server.store.nodes import ALIVE


class Attention(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store.hooks.matches_ended.append(self._mark_missed)
        self._rooms.when_end_watched.append(lambda id, viewer: self._note_shown(viewer, [id]))

    @handles(requests.Visible, urgent=True)
    async def visible(self, caller: Caller, request: requests.Visible) -> None:
        if caller.player is None or caller.visible == request.visible:
            return
        caller.visible = request.visible
        self._following.follow(caller.player, self._connections.audience(caller.player))
        self._rooms.note_attention(caller)
        await self._following.save(caller.player)
        await self._note_shown(caller, caller.watching)

    @handles(requests.Seen, rate=Rate.LISTS)
    async def seen(self, caller: Caller, request: requests.Seen) -> None:
        await self._mark_seen(caller.account.key, list(filter(could_be_an_id, request.matches)))

    async def _note_shown(self, viewer: Viewer, ids: Iterable[str]) -> None:
        rooms = filter(None, map(self._rooms.in_memory, ids))
        finished = [room.id for room in rooms if room.match.end and viewer in room.players and attends(viewer, room.id)]
        if finished and viewer.player:
            with suppress(Refusal):  # A store that cannot write still shows the match.
                await self._mark_seen(viewer.player, finished)

    async def _mark_seen(self, player: int, ids: Sequence[str]) -> None:
        if seats := await self._store.read_latest(_missed_among, player, ids):
            await self._store.write([player], _store_seen, player, seats)
            self._relay.hear(InboxNews(player))

    async def _mark_missed(self, tx: Transaction, ended: Mapping[int, Match]) -> None:
        away = [
            (key, seat)
            for key, match in ended.items()
            for seat, player in enumerate(match.seats)
            if match.end and seat != match.end.resigner and not self._attends_here(player, match.setup.id)
        ]
        if self._store.shared:
            sql = f"SELECT topic, seats FROM follows WHERE topic = ? AND node <> ? AND node IN {ALIVE}"
            rows = await tx.each(sql, [(ended[key].setup.id, self._store.node) for key, _seat in away])
            elsewhere = {(id, seat) for id, seats in rows for seat in (0, 1) if seats & attending_bit(seat)}
            away = [(key, seat) for key, seat in away if (ended[key].setup.id, seat) not in elsewhere]
        await tx.each("UPDATE seats SET missed = TRUE WHERE match = ? AND seat = ?", away)

    def _attends_here(self, player: int, id: str) -> bool:
        return is_servers_bot(player) or any(attends(each, id) for each in self._connections.of(player))


async def missed(tx: Transaction, player: int) -> tuple[Listing, ...]:
    """One page, the last to end first."""
    keys = "SELECT match FROM seats WHERE player = ? AND missed ORDER BY ended_at DESC"
    return (await listings.page(tx, keys, 1, player, player)).entries


async def _missed_among(tx: Transaction, player: int, ids: Sequence[str]) -> Sequence[Row]:
    sql = "SELECT match, seat FROM matches JOIN seats ON match = key WHERE id = ? AND player = ? AND missed"
    return await tx.each(sql, [(id, player) for id in ids])


async def _store_seen(tx: Transaction, player: int, seats: Sequence[Row]) -> None:
    await tx.each("UPDATE seats SET missed = FALSE WHERE match = ? AND seat = ?", seats)
    tx.news.append(InboxNews(player))
