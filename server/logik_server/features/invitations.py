"""Matches that a player creates: an invitation with a free seat, a challenge, a solo game, or one against a bot."""

from logik_protocol.concepts import Mode
from logik_protocol.errors import Refusal
from logik_protocol.messages import replies, requests
from logik_protocol.settings import Settings, Terms, read_level, resolve
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.alone import daily, retry
from logik_server.features.blocks import blockers_among, check_not_blocking, has_blocked
from logik_server.features.bots import Bots
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.live import randomness
from logik_server.live.new_match import draft_match
from logik_server.match import commands
from logik_server.match.bots import KEYS
from logik_server.match.decide import Puzzle
from logik_server.match.state import Step
from logik_server.store import match_log, players, short_clocks, tags
from logik_server.store.database import Transaction
from logik_server.store.players import Account


class Invitations(Feature):
    def __init__(self, services: Services, bots: Bots) -> None:
        super().__init__(services)
        self._bots = bots

    @handles(requests.Create, rate=Rate.NEW_MATCHES)
    async def create(self, caller: Caller, request: requests.Create) -> replies.Created:
        terms = resolve(request.settings or Settings(), request.bot)
        _check_options(request, terms)
        player = caller.account.key
        key = None if request.key is None else players.digest(request.key)
        invited = day = puzzle = None
        if request.daily:
            day, code = await self._store.write([], daily.todays_code)
            terms, puzzle, key = daily.TERMS, Puzzle(code, randomness.salt()), daily.request_of(day)
        elif request.retry:
            terms, puzzle = retry.disguised(await self._rooms.state(request.retry.match, player), request.retry)
        async with self._quotas.waived_if_repeated(player, key):
            self._quotas.check_can_watch(caller)
            if request.bot:
                self._bots.check_not_busy()
            if request.opponent is not None:
                invited = await self._store.read_latest(_challenged, caller.account, request.opponent, request.rated)

        self._budgets.reserve_match(caller.address, terms)
        seats = {player: key}
        if request.bot:
            seats[KEYS[read_level(request.bot)]] = None
        new = draft_match(
            terms,
            seats,
            await self._time.wake(),
            self._limits,
            private=request.private or puzzle is not None,
            rated=request.rated,
            coached=request.coach or request.retry is not None,
            invited=invited,
            daily=day,
            puzzle=puzzle,
        )
        locks = [player] if invited is None else [player, invited]
        stored = await self._store.write(locks, self._create, player, new)
        if isinstance(stored, str):
            await self._rooms.watch(stored, caller)
            return replies.Created(stored)
        self._rooms.open(stored, new.step, caller)
        return replies.Created(stored.match.setup.id)

    @handles(requests.Join)
    async def join(self, caller: Caller, request: requests.Join) -> None:
        player = caller.account.key
        self._quotas.check_can_watch(caller, request.match)
        await self._rooms.play(request.match, commands.Join(player), guard=self._check_can_join)
        await self._rooms.watch(request.match, caller)

    async def _create(self, tx: Transaction, player: int, new: match_log.NewMatch) -> match_log.Stored | str:
        """Gives only its id if the same request has made a match before."""
        if earlier := await match_log.requested(tx, player, new.requests[player]):
            return earlier
        await self._quotas.check_can_sit(tx, player)
        invited = new.step.after.setup.invited
        if invited is not None:
            await players.reachable(tx, tags.tag_of(invited))  # They may have been banned since they were looked up.
        stored = await match_log.create(tx, new, self._store.hooks)
        if invited is not None and await has_blocked(tx, invited, player):
            await tx.run("UPDATE matches SET withheld = TRUE WHERE key = ?", stored.key)
        return stored

    async def _check_can_join(self, tx: Transaction, step: Step) -> None:
        setup = step.after.setup
        maker, player = step.after.seats
        await self._quotas.check_can_sit(tx, player)
        if not await players.in_good_standing(tx, [maker]):
            raise Refusal("match_over", _("That invitation was withdrawn or has expired."))
        blockers = await blockers_among(tx, player, maker)
        check_not_blocking(blockers, player)
        if blockers:
            raise Refusal("seat_reserved", _("The free seat in that match is not open to you."))
        if setup.invited is not None and setup.terms.time_control.is_one_sitting:
            await self._check_challenger_is_free(tx, maker)
            await short_clocks.check_not_busy(tx, player)

    async def _check_challenger_is_free(self, tx: Transaction, maker: int) -> None:
        if not await self._connections.connected(tx, [maker]):
            raise Refusal(
                "challenger_away",
                _("Your challenger is offline, so the clock cannot start. The challenge stays in your inbox."),
            )
        if await short_clocks.is_busy(tx, maker):
            raise Refusal(
                "challenger_away",
                _("Your challenger is in another match, so the clock cannot start. The challenge stays in your inbox."),
            )


def _check_options(request: requests.Create, terms: Terms) -> None:
    has_options = request.settings or request.bot or request.coach or request.rated or request.opponent is not None
    if (request.daily or request.retry) and (has_options or (request.daily and request.retry)):
        raise Refusal("bad_settings", _("The daily code, and a row that is tried again, take no other option."))
    alone = bool(request.bot) or terms.mode == Mode.SOLO
    if request.coach and not alone:
        raise Refusal("bad_settings", _("The coach is only for solo and for matches against a bot."))
    if request.opponent is not None and alone:
        raise Refusal("bad_settings", _("A challenge needs a free seat, which solo and bot games lack."))
    if request.rated and request.opponent is None:
        raise Refusal("bad_settings", _("Only a challenge can be rated. Name an opponent, or join the queue."))


async def _challenged(tx: Transaction, challenger: Account, tag: str, rated: bool) -> int:
    opponent = await players.reachable(tx, tag)
    if opponent.key == challenger.key:
        raise Refusal("bad_settings", _("You cannot challenge yourself."))
    if rated and (challenger.player.bot or opponent.player.bot):
        raise Refusal("bad_settings", _("Programs have no ratings, so this match cannot be rated."))
    check_not_blocking(await blockers_among(tx, challenger.key, opponent.key), challenger.key)
    return opponent.key
