"""Who is at the other end: `hello` and names, and connections kept in step with renames and bans made anywhere."""

from collections.abc import Callable, Mapping

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, replies, requests
from logik_protocol.text import clean_name
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, handles
from logik_server.live import randomness
from logik_server.live.connections import Connections
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Outgoing
from logik_server.store import match_log, players
from logik_server.store.store import Store

_FEW_MATCHES = 4
"""Each match's audience gets its whole state again after a rename. For more than these, that is left to the tick."""


class Players(Feature):
    """`when_changed` are given the players who have been renamed, banned or erased anywhere, by their keys."""

    def __init__(self, store: Store, rooms: Rooms, connections: Connections) -> None:
        self.when_changed: list[Callable[[Mapping[int, players.Change]], None]] = []
        self._store = store
        self._rooms = rooms
        self._connections = connections
        self._signed_in: set[Caller] = set()
        self._last_applied = 0
        self._read_after = 0

    @handles(requests.Hello, urgent=True)
    async def hello(self, caller: Caller, request: requests.Hello) -> replies.Welcome:
        token = request.token
        unfinished: tuple[str, ...] = ()
        if token is not None:
            account = await self._store.read(players.find, token)
            unfinished = await self._store.read(match_log.unfinished, account.key)
            for prepare in self._connections.when_returning:
                await prepare(account.key)
        elif request.guest:
            caller.sign_in(None)
            return replies.Welcome(None, None, (), caller.server_info)
        elif request.name is None:
            raise Refusal("bad_message", _("`hello` needs a `name`, a `token` or `guest`."))
        else:
            name = clean_name(request.name)
            caller.spend(Rate.NEW_PLAYERS)
            token = randomness.token()
            account = await self._store.write(players.admit, name, token, request.bot)
        caller.sign_in(account)
        self._signed_in.add(caller)
        self._connections.add(account.key, caller)
        return replies.Welcome(account.player, token, unfinished, caller.server_info)

    @handles(requests.Rename, rate=Rate.NEW_PLAYERS)
    async def rename(self, caller: Caller, request: requests.Rename) -> replies.Renamed:
        account = await self._store.write(players.rename, caller.account.key, clean_name(request.name))
        if len(self._rooms.with_seats_of({account.key})) <= _FEW_MATCHES:
            await self._apply_changes()
        else:
            caller.sign_in(account)
        return replies.Renamed(account.player)

    @handles(requests.Ping, urgent=True)
    async def ping(self, caller: Caller, request: requests.Ping) -> None:
        pass

    async def start(self) -> None:
        self._last_applied = await self._store.read(players.last_change)
        self._read_after = self._last_applied

    async def tick(self) -> None:
        await self._apply_changes()

    def caller_left(self, caller: Caller) -> None:
        self._signed_in.discard(caller)
        if caller.player is not None:
            self._connections.remove(caller.player, caller)

    async def _apply_changes(self) -> None:
        """Each change is read twice, since a hello that was under way may have read the player just before it."""
        changes = {each.account.key: each for each in await self._store.read(players.changed, self._read_after)}
        for caller in list(self._signed_in) if changes else ():
            if change := changes.get(caller.account.key):
                _apply(change, caller)
        for listener in self.when_changed if changes else ():
            listener(changes)
        new = {key: change.number for key, change in changes.items() if change.number > self._last_applied}
        for id in self._rooms.with_seats_of(new.keys()) if new else ():
            await self._rooms.reload(id)
        self._read_after = self._last_applied
        self._last_applied = max([self._last_applied, *new.values()])


def _apply(change: players.Change, caller: Caller) -> None:
    if change.banned:
        caller.expel(players.banned())
    elif change.account != caller.account:
        caller.sign_in(change.account)
        caller.tell(Outgoing(notices.PlayerChanged(change.account.player)))
