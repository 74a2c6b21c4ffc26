"""A player's list of those whom they never want to meet or hear. The blocked player is not told.

What a blocked player sends is stored as usual, so that they can see no difference, but it is marked as withheld. So it
does not arrive when the block is lifted either.
"""

from collections.abc import Iterable, Set
from contextlib import suppress

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, replies, requests
from logik_protocol.messages.state import Player
from logik_protocol.translation import _, ngettext
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.live.viewer import Outgoing
from logik_server.match.commands import Resign
from logik_server.store import players
from logik_server.store.database import Transaction
from logik_server.store.news import Changed
from logik_server.store.paging import Page, page_of, window

BLOCKED_BY = "(SELECT blocked FROM blocks WHERE blocks.player = ?)"


class Blocks(Feature):
    """The lists of the players who are connected are kept in memory, since chat asks about each hearer."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._lists: dict[int | None, frozenset[int]] = {}

    @handles(requests.Block, rate=Rate.CHANGES)
    async def block(self, caller: Caller, request: requests.Block) -> None:
        player = caller.account.key
        other = await self._store.read_latest(players.tagged, request.player)
        if other.key == player:
            raise Refusal("bad_message", _("You cannot block yourself."))
        for id in await self._store.write([player, other.key], self._set, player, other.key, request.blocked):
            with suppress(Refusal):  # It has ended meanwhile.
                await self._rooms.play(id, Resign(player, before="start"))
        await self.load(player)

    @handles(requests.Blocked, rate=Rate.LISTS)
    async def blocked(self, caller: Caller, request: requests.Blocked) -> replies.PlayerPage:
        return replies.PlayerPage(*await self._store.read_list(_page, caller.account.key, request.page))

    def hides(self, player: int | None, other: int | None) -> bool:
        """Whether a player who is connected to this node has blocked the other."""
        return other in self._lists.get(player, ())

    async def load(self, player: int) -> None:
        """Before a known player is signed in, and whenever they may have been changed on another node."""
        blocked = await self._store.read_latest(_list_of, player)
        if blocked != self._lists.pop(player, frozenset()):
            self._connections.tell(player, Outgoing(notices.InboxChanged()))
        if blocked:
            self._lists[player] = blocked

    def forget(self, player: int) -> None:
        self._lists.pop(player, None)

    async def _set(self, tx: Transaction, player: int, other: int, blocked: bool) -> list[str]:
        """Gives the player's open challenges to somebody whom they now block, which are to be withdrawn."""
        await players.check_not_banned(tx, player)
        tx.news.append(Changed(player))
        if not blocked:
            await tx.run("DELETE FROM blocks WHERE player = ? AND blocked = ?", player, other)
            return []
        if other not in (known := await _list_of(tx, player)):
            if len(known) >= self._limits.blocks_per_player:
                message = ngettext(
                    "You have blocked {count} player. Unblock one first.",
                    "You have blocked {count} players. Unblock one first.",
                    len(known),
                )
                raise Refusal("too_many", message)
            await tx.run("INSERT INTO blocks (player, blocked) VALUES (?, ?)", player, other)
        offers = "player = ? AND opponent = ? AND offers_rematch"
        await tx.run(f"UPDATE seats SET offer_withheld = TRUE WHERE {offers}", other, player)
        sql = "SELECT id FROM seats JOIN matches ON key = match WHERE player = ? AND seats.ended_at IS NULL"
        return [id for (id,) in await tx.run(f"{sql} AND reserved_for = ?", player, other)]


async def has_blocked(tx: Transaction, player: int | None, other: int) -> bool:
    return bool(await blockers_in(tx, [(player, other)]))


async def blockers_in(tx: Transaction, pairs: Iterable[tuple[int | None, int]]) -> set[int]:
    """The first of each pair, if they have blocked the second."""
    return {player for (player,) in await tx.each("SELECT player FROM blocks WHERE player = ? AND blocked = ?", pairs)}


async def blockers_among(tx: Transaction, one: int, other: int) -> set[int]:
    """Those of the two who have blocked the other."""
    return await blockers_in(tx, [(one, other), (other, one)])


def check_not_blocking(blockers: Set[int], player: int) -> None:
    if player in blockers:
        raise Refusal("blocked", _("You have blocked that player. Unblock them first."))


async def _list_of(tx: Transaction, player: int) -> frozenset[int]:
    return frozenset(key for (key,) in await tx.run("SELECT blocked FROM blocks WHERE player = ?", player))


async def _page(tx: Transaction, player: int, page: int) -> Page[Player]:
    sql = f"SELECT {players.COLUMNS} FROM players WHERE key IN {BLOCKED_BY} ORDER BY name, key LIMIT ? OFFSET ?"
    return page_of([players.account(row).player for row in await tx.run(sql, player, *window(page))])
