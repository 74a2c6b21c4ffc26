"""Rematches. Offers are stored with the seats, and the last one needed creates the new match in its transaction.

An offer to somebody who has blocked its maker is withheld: everyone but that player sees it as any other.
"""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, replies, requests
from logik_protocol.messages.state import Rematch, State
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.blocks import blockers_among, check_not_blocking
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.features.inbox.news import InboxNews
from logik_server.live.new_match import draft_match
from logik_server.live.room import Room
from logik_server.live.viewer import Outgoing, Viewer
from logik_server.match.bots import has_bot, is_servers_bot
from logik_server.match.state import Match
from logik_server.store import match_log, short_clocks
from logik_server.store.database import Transaction
from logik_server.store.news import Changed, News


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
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._known: WeakKeyDictionary[Room, _Offers] = WeakKeyDictionary()
        self._rooms.when_read.append(self._read_offers)
        self._rooms.state_additions.append(self._add_to_state)

    @handles(requests.OfferRematch, rate=Rate.NEW_MATCHES)
    async def rematch(self, caller: Caller, request: requests.OfferRematch) -> replies.Rematched:
        player = caller.account.key
        async with self._rooms.held(request.match) as room:
            seat = _seat_that_may_ask(room.match, player)
            if request.withdraw:
                await self._withdraw(room, seat, player)
            else:
                if not self._of(room).rematch.next:
                    self._quotas.check_can_watch(caller, room.id)
                    self._budgets.reserve_match(caller.address, room.match.setup.terms)
                await self._offer(room, seat)
            return replies.Rematched(self._of(room).rematch.next)

    async def turn_down(self, room: Room, player: int) -> None:
        """Drop the other player's offer, if it is still open."""
        seat = _seat_that_may_ask(room.match, player)
        if not self._of(room).rematch.next:
            await self._withdraw(room, 1 - seat, player)

    async def _withdraw(self, room: Room, seat: int, sender: int) -> None:
        await self._store.write(match_log.locks_of(room.match), _store_withdrawal, room.key, room.match, seat, sender)
        await self._tell_here(room, sender)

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
        locks = match_log.locks_of(room.match)
        if stored := await self._store.write(locks, self._store_offer, room.key, room.match, seat, new):
            self._rooms.open(stored, new.step)
        await self._tell_here(room, room.match.seats[seat])

    async def _store_offer(
        self, tx: Transaction, key: int, match: Match, seat: int, new: match_log.NewMatch
    ) -> match_log.Stored | None:
        """Gives the new match if this offer made it. The server's bot always agrees."""
        offers = await _read(tx, key)
        if offers.rematch.next:
            return None
        player = match.seats[seat]
        opponent = match.opponent_of(player)
        await self._quotas.check_can_sit(tx, player)
        agreed, withheld = True, False
        if opponent is not None and not is_servers_bot(opponent):
            blockers = await blockers_among(tx, player, opponent)
            check_not_blocking(blockers, player)
            withheld = bool(blockers)
            is_offered = 1 - seat in offers.seen_from(seat).offers
            agreed = is_offered and not withheld and await self._may_start(tx, match, opponent)
            if not agreed:  # Their offer, if any, is dropped, and they get this one.
                await _drop_offer(tx, key, 1 - seat)
        if agreed and match.setup.terms.time_control.is_one_sitting:
            await short_clocks.check_not_busy(tx, player)
        sql = "UPDATE seats SET offers_rematch = TRUE, offer_withheld = ? WHERE match = ? AND seat = ?"
        await tx.run(sql, withheld, key, seat)
        tx.news += [Changed(match.setup.id), *_inbox_news(match, player)]
        if not agreed:
            return None
        await tx.run("UPDATE matches SET rematch = ? WHERE key = ?", new.step.after.setup.id, key)
        return await match_log.create(tx, new, self._store.hooks)

    async def _may_start(self, tx: Transaction, match: Match, maker: int) -> bool:
        """Not if the maker of the offer is not free for a short clock."""
        if match.setup.terms.time_control.is_one_sitting and (
            not await self._connections.connected(tx, [maker]) or await short_clocks.is_busy(tx, maker)
        ):
            return False
        if not await self._quotas.may_sit(tx, maker):
            raise Refusal("too_many", _("Your opponent has too many unfinished matches to begin another."))
        return True

    async def _tell_here(self, room: Room, sender: int) -> None:
        await self._rooms.reload(room.id)
        for news in _inbox_news(room.match, sender):
            self._relay.hear(news)

    async def _read_offers(self, room: Room) -> None:
        if room.match.end is None:
            return
        offers = await self._store.read_latest(_read, room.key)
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


def _inbox_news(match: Match, sender: int) -> list[News]:
    return [] if len(match.seats) == 1 or has_bot(match.seats) else [InboxNews(each, sender) for each in match.seats]


async def _read(tx: Transaction, key: int) -> _Offers:
    sql = "SELECT seat, offers_rematch, offer_withheld, rematch FROM seats JOIN matches ON key = match WHERE match = ?"
    rows = await tx.run(f"{sql} ORDER BY seat", key)
    offers = tuple(seat for seat, offers_rematch, _withheld, _next in rows if offers_rematch)
    withheld = tuple(seat for seat, _offers_rematch, withheld, _next in rows if withheld)
    return _Offers(Rematch(offers, rows[0][-1]), withheld)


async def _store_withdrawal(tx: Transaction, key: int, match: Match, seat: int, sender: int) -> None:
    await _drop_offer(tx, key, seat)
    tx.news += [Changed(match.setup.id), *_inbox_news(match, sender)]


async def _drop_offer(tx: Transaction, key: int, seat: int) -> None:
    await tx.run("UPDATE seats SET offers_rematch = FALSE WHERE match = ? AND seat = ?", key, seat)


async def withdraw_all(tx: Transaction, player: int) -> None:
    unanswered = "player = ? AND offers_rematch AND (SELECT rematch FROM matches WHERE key = match) IS NULL"
    await tx.run(f"UPDATE seats SET offers_rematch = FALSE WHERE {unanswered}", player)
