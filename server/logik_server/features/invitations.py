"""Matches that a player creates: an invitation with a free seat, a solo game, or a match against a bot."""

from functools import partial

from logik_protocol.concepts import Level
from logik_protocol.messages import replies, requests
from logik_protocol.settings import Settings, resolve
from logik_server.config.limits import Limits, Rate
from logik_server.features.bots import Bots
from logik_server.features.feature import Caller, Feature, handles
from logik_server.live.new_match import draft_match
from logik_server.live.play_time import PlayTime
from logik_server.live.quotas import Quotas
from logik_server.live.rooms import Rooms
from logik_server.match import commands
from logik_server.match.bots import KEYS
from logik_server.store import match_log, players
from logik_server.store.database import Transaction
from logik_server.store.store import Store


class Invitations(Feature):
    def __init__(self, store: Store, time: PlayTime, rooms: Rooms, quotas: Quotas, bots: Bots, limits: Limits) -> None:
        self._store = store
        self._time = time
        self._rooms = rooms
        self._quotas = quotas
        self._bots = bots
        self._limits = limits

    @handles(requests.Create, rate=Rate.NEW_MATCHES)
    async def create(self, caller: Caller, request: requests.Create) -> replies.Created:
        terms = resolve(request.settings or Settings(), request.bot)
        player = caller.account.key
        key = None if request.key is None else players.digest(request.key)
        async with self._quotas.waived_if_repeated(player, key):
            self._quotas.check_can_watch(caller)
            if request.bot:
                self._bots.check_not_busy()

        seats = {player: key}
        if request.bot:
            seats[KEYS[Level(request.bot)]] = None
        new = draft_match(terms, seats, await self._time.wake(), self._limits, private=request.private)
        stored = await self._store.write(self._create, player, new)
        if stored.match is new.step.after:
            self._rooms.open(stored, new.step, caller)
        else:  # The same request has made a match before.
            await self._rooms.watch(stored.match.setup.id, caller)
        return replies.Created(stored.match.setup.id)

    @handles(requests.Join)
    async def join(self, caller: Caller, request: requests.Join) -> None:
        player = caller.account.key
        self._quotas.check_can_watch(caller, request.match)
        guard = partial(self._quotas.check_can_sit, player=player)
        await self._rooms.play(request.match, commands.Join(player), guard=guard)
        await self._rooms.watch(request.match, caller)

    async def _create(self, tx: Transaction, player: int, new: match_log.NewMatch) -> match_log.Stored:
        await tx.exclude_others()
        if not await match_log.requested(tx, player, new.requests[player]):
            await self._quotas.check_can_sit(tx, player)
        return await match_log.create(tx, new)
