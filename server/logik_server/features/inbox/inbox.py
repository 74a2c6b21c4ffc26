"""Lists what waits for a player, and lets them turn an offer down."""

from logik_protocol.concepts import Mode
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Listing
from logik_server.config.limits import Rate
from logik_server.features.blocks import BLOCKED_BY
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.features.inbox.attention import missed
from logik_server.features.lobby.sql import unfinished
from logik_server.features.rematch import Rematches
from logik_server.match import commands
from logik_server.match.timing import Moment
from logik_server.store import listings, match_log
from logik_server.store.database import Transaction
from logik_server.store.paging import Page

_NEW_ROUND_SECONDS = 3600


class Inbox(Feature):
    def __init__(self, services: Services, rematches: Rematches) -> None:
        super().__init__(services)
        self._rematches = rematches

    @handles(requests.Inbox, rate=Rate.LISTS)
    async def inbox(self, caller: Caller, request: requests.Inbox) -> replies.Waits:
        return await self._store.read_list(self._read, caller.account.key, self._time.now())

    @handles(requests.Decline, rate=Rate.CHANGES)
    async def decline(self, caller: Caller, request: requests.Decline) -> None:
        player = caller.account.key
        async with self._rooms.held(request.match) as room:
            if room.match.end and player in room.match.seats:
                await self._rematches.turn_down(room, player)
            else:
                await self._rooms.play(room.id, commands.Decline(player))

    async def _read(self, tx: Transaction, player: int, moment: Moment) -> replies.Waits:
        challenges = await _challenges(tx, player)
        rematches = await _rematches(tx, player, await tx.now() - self._limits.invitation_seconds)
        due = await unfinished(tx, player, 1, moment, only_due=True)
        more = challenges.more or rematches.more or due.more
        now = await _needed_now(tx, player, moment)
        return replies.Waits(challenges.entries, rematches.entries, due.entries, more, now, await missed(tx, player))


async def _needed_now(tx: Transaction, player: int, moment: Moment) -> Listing | None:
    """A match whose short clock runs, or else a tournament's new one that waits for their first move.

    One that an organiser has decided comes last, so that it cannot hide the next round.
    """
    rows = await tx.run(
        "SELECT key, seat, mode, short_clock, award FROM seats JOIN matches ON key = seats.match"
        " LEFT JOIN games ON games.match = id WHERE player = ? AND seats.ended_at IS NULL AND started"
        " AND (short_clock OR created_at > unix_now() - ? AND games.match IS NOT NULL)",
        *(player, _NEW_ROUND_SECONDS),
    )
    latest = await match_log.latest(tx, [row[0] for row in rows])
    ranked = []
    for key, seat, mode, is_short, award in rows:
        if prompt := latest[key].prompt:
            is_due = seat in prompt.seats
            first_turn = 1 if mode == Mode.ALTERNATING else 0  # Whoever breaks first has no code to set before that.
            if is_short or (is_due and prompt.round == 1 and prompt.turn <= first_turn):
                ranked.append((award is not None, not is_short, not is_due, prompt.deadline, key))
    return (await listings.of_keys(tx, [min(ranked)[-1]], player, moment))[0] if ranked else None


async def _challenges(tx: Transaction, player: int) -> Page[Listing]:
    """Newest first."""
    keys = (
        "SELECT key FROM matches WHERE reserved_for = ? AND status = 'open' AND NOT withheld"
        f" AND (SELECT player FROM seats WHERE match = key AND seat = 0) NOT IN {BLOCKED_BY} ORDER BY key DESC"
    )
    return await listings.page(tx, keys, 1, player, player, player)


async def _rematches(tx: Transaction, player: int, ended_after: float) -> Page[Listing]:
    """The finished matches of which the other player offers a rematch, the last to end first."""
    keys = (
        "SELECT match FROM seats WHERE opponent = ? AND offers_rematch AND NOT offer_withheld AND ended_at > ?"
        f" AND player NOT IN {BLOCKED_BY}"
        " AND (SELECT rematch FROM matches WHERE key = match) IS NULL ORDER BY ended_at DESC"
    )
    return await listings.page(tx, keys, 1, player, player, ended_after, player)
