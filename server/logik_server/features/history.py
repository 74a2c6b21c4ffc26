"""Finished matches: lists of them, and the record of one."""

from logik_protocol.errors import Refusal
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Listing
from logik_protocol.record import record_of
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, handles
from logik_server.live.rooms import Rooms
from logik_server.store import listings, players
from logik_server.store.database import Transaction
from logik_server.store.match_log import ShownTo
from logik_server.store.paging import Page
from logik_server.store.store import Store


class History(Feature):
    advertised = ("history",)

    def __init__(self, store: Store, rooms: Rooms) -> None:
        self._store = store
        self._rooms = rooms

    @handles(requests.History, rate=Rate.LISTS)
    async def history(self, caller: Caller, request: requests.History) -> replies.HistoryPage:
        if request.everyone and request.player is not None:
            raise Refusal("bad_message", _("`history` takes `player` or `everyone`, not both."))
        if request.everyone:
            page = await self._store.read_list(_of_everyone, caller.player, request.page)
            return replies.HistoryPage(page.entries, page.more)
        account = (
            caller.account if request.player is None else await self._store.read_list(players.tagged, request.player)
        )
        page = await self._store.read_list(
            _of_player, account.key, request.page, with_private=account.key == caller.player
        )
        return replies.HistoryPage(page.entries, page.more, account.player)

    @handles(requests.Export, rate=Rate.LISTS)
    async def export(self, caller: Caller, request: requests.Export) -> replies.Exported:
        return replies.Exported(record_of(await self._rooms.state(request.match, None)))


async def _of_everyone(tx: Transaction, asker: int | None, page: int) -> Page[Listing]:
    keys = "SELECT key FROM matches WHERE NOT private AND status = 'over' AND started ORDER BY ended_at DESC, key DESC"
    return await listings.page(tx, keys, page, asker)


async def _of_player(tx: Transaction, player: int, page: int, *, with_private: bool) -> Page[Listing]:
    # A node of 1.0.0 that is still running leaves `shown_to` empty.
    derived = "SELECT CASE WHEN NOT started THEN 0 WHEN private THEN 1 ELSE 2 END FROM matches WHERE key = match"
    keys = (
        f"SELECT match FROM seats WHERE player = ? AND ended_at IS NOT NULL AND coalesce(shown_to, ({derived})) >= ?"
        " ORDER BY ended_at DESC, match DESC"
    )
    least = ShownTo.ITS_PLAYERS if with_private else ShownTo.EVERYONE
    return await listings.page(tx, keys, page, player, player, int(least))
