"""Who is at the other end: `hello` and names, and connections kept in step with renames, bans and sign-outs."""

import asyncio
from collections.abc import Awaitable
from typing import cast

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, replies, requests
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.blocks import Blocks
from logik_server.features.devices import tokens
from logik_server.features.devices.arrivals import Arrivals
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.features.hosting.announcements import Announcements
from logik_server.features.hosting.reserved_names import chosen_name
from logik_server.live.viewer import Outgoing
from logik_server.runtime.keyed_locks import KeyedLocks
from logik_server.store import match_log, players
from logik_server.store.database import Transaction
from logik_server.store.news import EVERYONE, Changed
from logik_server.store.players import Account, PlayerChanged


class Players(Feature):
    """A player is read by one task at a time, so that news of them cannot slip past a hello that is under way."""

    def __init__(self, services: Services, announcements: Announcements, blocks: Blocks) -> None:
        super().__init__(services)
        self._arrivals = Arrivals(services)
        self._announcements = announcements
        self._blocks = blocks
        self._reading = KeyedLocks()
        self._relay.listen(Changed, self._hear_changed)
        self._relay.listen(PlayerChanged, self._hear_player_changed)

    @handles(requests.Hello, urgent=True)
    async def hello(self, caller: Caller, request: requests.Hello) -> replies.Welcome:
        if request.guest and request.token is None:
            caller.sign_in(None)
            self._announcements.greet(caller)
            return replies.Welcome(None, None, (), caller.server_info)
        account, token, is_new = await self._arrivals.receive(caller, request)
        caller.device = players.digest(token)
        caller.signed_in_at = self._clock.time()
        unfinished = await self._sign_in(caller, account, is_new=is_new)
        self._announcements.greet(caller)
        return replies.Welcome(caller.account.player, token, unfinished, caller.server_info)

    @handles(requests.Rename, rate=Rate.NEW_PLAYERS)
    async def rename(self, caller: Caller, request: requests.Rename) -> replies.Renamed:
        key = caller.account.key
        name = chosen_name(request.name, self._options.title)
        account = await self._store.write([key, EVERYONE], _rename, key, name)
        await asyncio.gather(*self._relay.hear(PlayerChanged(EVERYONE, key)))
        return replies.Renamed(account.player)

    @handles(requests.Ping, urgent=True)
    async def ping(self, caller: Caller, request: requests.Ping) -> None:
        pass

    def caller_left(self, caller: Caller) -> None:
        if caller.player is not None:
            self._connections.remove(caller.player, caller)
            if not self._connections.of(caller.player):
                self._blocks.forget(caller.player)
            self._follow_if_connected(caller.player)
            self._arrivals.note_use(caller.player, caller.device, caller.signed_in_at)

    async def _sign_in(self, caller: Caller, account: Account, *, is_new: bool) -> tuple[str, ...]:
        """Gives their unfinished matches. News for the player reaches this node from before those are read."""
        key = account.key
        unfinished: tuple[str, ...] = ()
        self._following.follow(key, self._connections.audience(key))
        try:
            await self._following.save(key)
            async with self._reading.of(key):
                if not is_new:
                    account, unfinished = await self._store.read_latest(_returning, key, caller.device)
                    await self._blocks.load(key)
                caller.sign_in(account)
                self._connections.add(key, caller)
        finally:
            self._follow_if_connected(key)  # Their last other connection may have ended meanwhile.
        return unfinished

    def _follow_if_connected(self, key: int) -> None:
        if self._connections.of(key):
            self._following.follow(key, self._connections.audience(key))
        else:
            self._following.unfollow(key)

    def _hear_changed(self, news: Changed) -> Awaitable[None] | None:
        return self._read_again(news.topic) if isinstance(news.topic, int) else None

    async def _hear_player_changed(self, news: PlayerChanged) -> None:
        await self._read_again(news.player)
        await asyncio.gather(*(self._rooms.reload(id, with_names=True) for id in self._rooms.with_seat_of(news.player)))

    async def _read_again(self, key: int) -> None:
        async with self._reading.of(key):
            if not self._connections.of(key):
                return
            await self._blocks.load(key)
            standing, devices = await self._store.read_latest(_standing_and_devices, key)
            for caller in self._connections.of(key):
                _apply(standing, devices, cast(Caller, caller))


async def _rename(tx: Transaction, key: int, name: str) -> Account:
    if await tx.run("SELECT 1 FROM players WHERE key = ? AND name_locked", key):
        raise Refusal("name_locked", _("The host gave you this name, and only the host can change it."))
    return await players.rename(tx, key, name)


async def _returning(tx: Transaction, key: int, device: bytes) -> tuple[Account, tuple[str, ...]]:
    return (await tokens.find(tx, device)).account, await match_log.unfinished(tx, key)


async def _standing_and_devices(tx: Transaction, key: int) -> tuple[players.Standing, list[bytes]]:
    return await players.standing_of(tx, key), await tokens.of_player(tx, key)


def _apply(standing: players.Standing, devices: list[bytes], caller: Caller) -> None:
    if standing.banned:
        caller.expel(players.banned())
    elif caller.device not in devices:
        caller.expel(Refusal("bad_token", _("This device has been signed out.")))
    elif standing.account != caller.account:
        caller.sign_in(standing.account)
        caller.tell(Outgoing(notices.PlayerChanged(standing.account.player)))
