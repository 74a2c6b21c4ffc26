"""Rematches. Offers are stored with the seats, and the last one needed creates the new match in its transaction.

An offer to somebody who has blocked its maker is withheld: everyone but that player sees it as any other.
"""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, replies, requests
from logik_protocol.messages.state import Rematch, State
from logik_protocol.translation import _
from logik_server.cluster.relay import Relay, RoomChanged
from logik_server.config.limits import Limits, Rate
from logik_server.features.blocks import check_not_blocking, has_blocked
from logik_server.features.feature import Caller, Feature, handles
from logik_server.features.inbox.news import InboxNews
from logik_server.live.connections import Connections
from logik_server.live.new_match import draft_match
from logik_server.live.play_time import PlayTime
from logik_server.live.quotas import Quotas
from logik_server.live.room import Room
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Outgoing, Viewer
from logik_server.match.bots import has_bot, is_servers_bot
from logik_server.match.state import Match
from logik_server.store import match_log, short_clocks
from logik_server.store.database import Transaction
from logik_server.store.store import Store


class _Offers(NamedTuple):
    """`withheld` are the seats whose offers the other player is not to see."""

    rematch: Rematch = Rematch()
    withheld: tuple[int, ...] = ()

    def seen_from(self, seat: int | None) -> Rematch:
        if seat is None or self.rematch.next or 1 - seat not in self.withheld:
            return self.rematch
        return Rematch(tuple(each for each in self.rematch.offers if each == seat))


_NO_OFFERS = _Offers()


class Rematches(Feature):
    def __init__(
        self,
        store: Store,
        time: PlayTime,
        rooms: Rooms,
        connections: Connections,
        quotas: Quotas,
        relay: Relay,
        limits: Limits,
    ) -> None:
        self._store = store
        self._time = time
        self._rooms = rooms
        self._connections = connections
        self._quotas = quotas
        self._relay = relay
        self._limits = limits
        self._known: WeakKeyDictionary[Room, _Offers] = WeakKeyDictionary()
        rooms.when_read.append(self._read_offers)
        rooms.state_additions.append(self._add_to_state)
        store.hooks.player_banned.append(_withdraw_all)

    @handles(requests.OfferRematch, rate=Rate.NEW_MATCHES)
    async def rematch(self, caller: Caller, request: requests.OfferRematch) -> replies.Rematched:
        player = caller.account.key
        async with self._rooms.held(request.match) as room:
            seat = _seat_that_may_ask(room.match, player)
            if request.withdraw:
                await self._store.write(_withdraw, room.key, seat)
            else:
                if not self._of(room).rematch.next:
                    self._quotas.check_can_watch(caller, room.id)
                    caller.reserve_match(room.match.setup.terms)
                await self._offer(room, seat)
            await self._announce(room, player)
            return replies.Rematched(self._of(room).rematch.next)

    async def turn_down(self, room: Room, player: int) -> None:
        """Drop the other player's offer, if it is still open."""
        seat = _seat_that_may_ask(room.match, player)
        if not self._of(room).rematch.next:
            await self._store.write(_withdraw, room.key, 1 - seat)
            await self._announce(room, player)

    async def tick(self) -> None:
        """Offers made on other nodes are noticed here if the bus has not brought them."""
        if self._store.shared:
            finished = [room for room in self._rooms.followed() if room.match.end]
            stored = await self._store.read(_read, [room.key for room in finished])
            await asyncio.gather(
                *(self._rooms.reload(room.id) for room in finished if stored[room.key] != self._of(room))
            )

    async def _offer(self, room: Room, seat: int) -> None:
        setup = room.match.setup
        new = draft_match(
            setup.terms,
            dict.fromkeys(reversed(room.match.seats)),
            await self._time.wake(),
            self._limits,
            private=setup.private,
            rated=setup.rematch_rated,
            coached=setup.coached,
            invited=setup.invited,
        )
        if stored := await self._store.write(self._store_offer, room.key, room.match, seat, new):
            self._rooms.open(stored, new.step)

    async def _store_offer(
        self, tx: Transaction, key: int, match: Match, seat: int, new: match_log.NewMatch
    ) -> match_log.Stored | None:
        """Gives the new match if this offer made it. The server's bot always agrees."""
        await tx.exclude_others()
        offers = (await _read(tx, [key]))[key]
        if offers.rematch.next:
            return None
        player = match.seats[seat]
        opponent = match.opponent_of(player)
        await self._quotas.check_can_sit(tx, player)
        agreed, withheld = True, False
        if opponent is not None and not is_servers_bot(opponent):
            await check_not_blocking(tx, player, opponent)
            withheld = await has_blocked(tx, opponent, player)
            agreed = 1 - seat in offers.seen_from(seat).offers and await self._may_start(tx, match, 1 - seat)
            if not agreed:  # Their offer, if any, is dropped, and they get this one.
                await _withdraw(tx, key, 1 - seat)
        if agreed and match.setup.terms.time_control.is_one_sitting:
            await short_clocks.check_not_busy(tx, player)
        sql = "UPDATE seats SET offers_rematch = TRUE, offer_withheld = ? WHERE match = ? AND seat = ?"
        await tx.run(sql, withheld, key, seat)
        if not agreed:
            return None
        await tx.run("UPDATE matches SET rematch = ? WHERE key = ?", new.step.after.setup.id, key)
        return await match_log.create(tx, new)

    async def _may_start(self, tx: Transaction, match: Match, seat: int) -> bool:
        """Not if the maker of this seat's offer has since blocked the other, or is not free for a short clock."""
        maker = match.seats[seat]
        needs_maker = match.setup.terms.time_control.is_one_sitting
        if await has_blocked(tx, maker, match.seats[1 - seat]) or (needs_maker and not await self._is_free(tx, maker)):
            return False
        if not await self._quotas.may_sit(tx, maker):
            raise Refusal("too_many", _("Your opponent has too many unfinished matches to begin another."))
        return True

    async def _is_free(self, tx: Transaction, player: int) -> bool:
        return bool(await self._connections.connected(tx, [player])) and not await short_clocks.is_busy(tx, player)

    async def _announce(self, room: Room, sender: int) -> None:
        self._relay.tell(room.id, RoomChanged(self._relay.node))
        await self._rooms.reload(room.id)
        if len(room.match.seats) == 2 and not has_bot(room.match.seats):
            for player in room.match.seats:
                self._connections.send(player, InboxNews(sender))

    async def _read_offers(self, room: Room) -> None:
        if room.match.end is None:
            return
        offers = (await self._store.read(_read, [room.key]))[room.key]
        known = self._of(room)
        if offers == known:
            return
        self._known[room] = offers
        news = {}
        for seat in 0, 1, None:
            if (seen := offers.seen_from(seat)) != known.seen_from(seat):
                news[seat] = Outgoing(notices.RematchChanged(room.id, seen.offers, seen.next))
        for viewer in *room.players, *room.spectators:
            if outgoing := news.get(room.match.seat_of(viewer.player)):
                viewer.tell(outgoing)

    def _add_to_state(self, state: State, room: Room, viewer: Viewer) -> State:
        return replace(state, rematch=self._of(room).seen_from(state.seat)) if state.result else state

    def _of(self, room: Room) -> _Offers:
        return self._known.get(room, _NO_OFFERS)


def _seat_that_may_ask(match: Match, player: int) -> int:
    seat = match.seat_of(player)
    if seat is None:
        raise Refusal("not_a_player", _("Only the players of a match can ask for a rematch."))
    if match.end is None:
        raise Refusal("match_running", _("This match is not over yet."))
    if len(match.seats) < match.setup.terms.seats:
        raise Refusal("match_over", _("Nobody took that invitation, so there is no one to play again."))
    return seat


async def _read(tx: Transaction, keys: Sequence[int]) -> dict[int, _Offers]:
    found = dict.fromkeys(keys, _NO_OFFERS)
    sql = (
        "SELECT key, seat, offers_rematch, offer_withheld, rematch FROM seats JOIN matches ON key = match"
        " WHERE match = ? ORDER BY seat"
    )
    for key, seat, offers_rematch, offer_withheld, next in await tx.each(sql, [(key,) for key in keys]):
        rematch, withheld = found[key]
        offers = (*rematch.offers, seat) if offers_rematch else rematch.offers
        found[key] = _Offers(Rematch(offers, next), (*withheld, seat) if offer_withheld else withheld)
    return found


async def _withdraw(tx: Transaction, key: int, seat: int) -> None:
    await tx.exclude_others()
    await tx.run("UPDATE seats SET offers_rematch = FALSE WHERE match = ? AND seat = ?", key, seat)


async def _withdraw_all(tx: Transaction, player: int) -> None:
    unanswered = "player = ? AND offers_rematch AND (SELECT rematch FROM matches WHERE key = match) IS NULL"
    await tx.run(f"UPDATE seats SET offers_rematch = FALSE WHERE {unanswered}", player)
