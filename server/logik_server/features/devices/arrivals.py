"""Finds the device that a `hello` comes from, or makes it: for a new player, or for whoever a code belongs to."""

from typing import NamedTuple

from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_protocol.text import printable
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.devices import codes, tokens
from logik_server.features.feature import Caller, Feature
from logik_server.features.hosting.reserved_names import chosen_name
from logik_server.store import players
from logik_server.store.database import Transaction
from logik_server.store.news import Changed
from logik_server.store.players import Account, digest

_LONGEST_LABEL = 40
_SHORTEST_KEY_FOR_A_NAME = 32
"""A name is no secret, so the key alone must be beyond guessing."""
_SEEN_TO_WITHIN_SECONDS = 300


class Arrival(NamedTuple):
    account: Account
    token: str
    is_a_new_player: bool = False


class Arrivals(Feature):
    async def receive(self, caller: Caller, hello: requests.Hello) -> Arrival:
        label = printable(hello.label.strip()[:_LONGEST_LABEL])
        if hello.token is None:
            return await self._by_name(caller, hello, label)
        if tokens.is_a_token(hello.token):
            return await self._by_token(hello.token, label)
        return await self._by_token(await self._token_for(caller, codes.plain(hello.token), hello.key, label), label)

    def note_use(self, player: int, device: bytes, last_seen: float | None, new_label: str = "") -> None:
        """Nobody waits for it, so a store that cannot write keeps nobody out."""

        async def store() -> None:
            await self._store.write_chore([player], tokens.note_use, device, new_label)

        if new_label or self._clock.time() - (last_seen or 0) > _SEEN_TO_WITHIN_SECONDS:
            self._tasks.start(store())

    async def _by_token(self, token: str, label: str) -> Arrival:
        found = await self._store.read_latest(tokens.find, digest(token))
        self.note_use(found.account.key, digest(token), found.last_seen, "" if label == found.label else label)
        return Arrival(found.account, token)

    async def _by_name(self, caller: Caller, hello: requests.Hello, label: str) -> Arrival:
        if hello.name is None:
            raise Refusal("bad_message", _("`hello` needs a `name`, a `token` or `guest`."))
        name = chosen_name(hello.name, self._options.title)
        self._budgets.spend(caller.address, Rate.NEW_PLAYERS)
        request = f"{name}\n{hello.key}" if len(hello.key or "") >= _SHORTEST_KEY_FOR_A_NAME else None
        return await self._store.write([request] if request else [], _admit, name, hello.bot, label, request)

    async def _token_for(self, caller: Caller, code: str, key: str | None, label: str) -> str:
        request = f"{code}\n{key}" if key else None
        # Paid before the look, or a guesser who is over the limit would still learn when they are right.
        self._budgets.spend(caller.address, Rate.WRONG_CODES)
        player = await self._store.read_latest(codes.owner, code)
        earlier = await self._store.read_latest(tokens.requested, request)
        if earlier or player:
            self._budgets.give_back(caller.address, Rate.WRONG_CODES)
        if earlier:
            return earlier
        if player is None:
            raise codes.wrong(code)
        self._budgets.spend(caller.address, Rate.DEVICES)
        token = await self._store.write([player], self._redeem, player, code, label, request)
        self._relay.hear(Changed(player))
        return token

    async def _redeem(self, tx: Transaction, player: int, code: str, label: str, request: str | None) -> str:
        if earlier := await tokens.requested(tx, request):
            return earlier
        if await codes.owner(tx, code) != player:
            raise codes.wrong(code)
        await players.check_not_banned(tx, player)
        await tokens.make_room(tx, player, self._limits.devices_per_player)
        await codes.use(tx, code)
        return await tokens.add(tx, player, label, request)


async def _admit(tx: Transaction, name: str, bot: bool, label: str, request: str | None) -> Arrival:
    if earlier := await tokens.requested(tx, request):
        return Arrival((await tokens.find(tx, digest(earlier))).account, earlier)
    if await players.is_closed(tx):
        raise Refusal(
            "no_new_players", _("This server is closed to new players. You can watch, or ask the host to add you.")
        )
    account = await players.create(tx, name, bot)
    return Arrival(account, await tokens.add(tx, account.key, label, request), is_a_new_player=True)
