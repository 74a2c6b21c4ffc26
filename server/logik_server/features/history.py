"""Finished matches: lists of them, and the record of one."""

from math import inf

from logik_protocol.errors import Refusal
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Listing
from logik_protocol.record import record_of
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, handles
from logik_server.store import listings, players
from logik_server.store.database import Transaction
from logik_server.store.match_log import ShownTo
from logik_server.store.paging import Page

_ENDED_WITHIN = "ended_at >= ? AND ended_at < ?"


class History(Feature):
    @handles(requests.History, rate=Rate.LISTS)
    async def history(self, caller: Caller, request: requests.History) -> replies.HistoryPage:
        if request.everyone and request.player is not None:
            raise Refusal("bad_message", _("`history` takes `player` or `everyone`, not both."))
        if request.everyone and request.opponent is not None:
            raise Refusal("bad_message", _("An opponent belongs to one player's history, not to everyone's."))
        if request.everyone:
            page = await self._store.read_list(_of_everyone, caller.player, request)
            return replies.HistoryPage(page.entries, page.more)
        tag = request.player
        account = caller.account if tag is None else await self._store.read_list(players.reachable, tag, or_bot=True)
        page = await self._store.read_list(of_player, account.key, request, with_private=account.key == caller.player)
        return replies.HistoryPage(page.entries, page.more, account.player)

    @handles(requests.Export, rate=Rate.LISTS)
    async def export(self, caller: Caller, request: requests.Export) -> replies.Exported:
        return replies.Exported(record_of(await self._rooms.state(request.match, caller.player)))


async def of_player(tx: Transaction, player: int, wanted: requests.History, *, with_private: bool) -> Page[Listing]:
    conditions = f"player = ? AND {_ENDED_WITHIN} AND shown_to >= ?"
    least = ShownTo.ITS_PLAYERS if with_private else ShownTo.EVERYONE
    parameters = [player, *_period(wanted), int(least)]
    if wanted.opponent is not None:
        conditions += " AND opponent = ?"
        parameters.append((await players.reachable(tx, wanted.opponent, or_bot=True)).key)
    keys = f"SELECT match FROM seats WHERE {conditions} ORDER BY ended_at DESC, match DESC"
    return await listings.page(tx, keys, wanted.page, player, *parameters)


async def _of_everyone(tx: Transaction, asker: int | None, wanted: requests.History) -> Page[Listing]:
    keys = (
        f"SELECT key FROM matches WHERE NOT private AND status = 'over' AND started AND {_ENDED_WITHIN}"
        " ORDER BY ended_at DESC, key DESC"
    )
    return await listings.page(tx, keys, wanted.page, asker, *_period(wanted))


def _period(wanted: requests.History) -> tuple[float, float]:
    return -inf if wanted.since is None else wanted.since, inf if wanted.until is None else wanted.until
