"""One websocket's conversation: frames in, replies out.

Requests are carried out one at a time, in order: each stays at the front of the inbox until it is answered. A slow
request leaves the inbox as it begins, so that those behind it need not wait. Every request gets exactly one reply.

A request waits for its address's turn, and until the earlier replies have been read. No limit refuses a move, so a
request that waits is refused as soon as a move is behind it.
"""

import asyncio
import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct
from websockets.frames import CloseCode

from logik_protocol import codec
from logik_protocol.errors import Refusal
from logik_protocol.messages.notices import HeldBack
from logik_protocol.messages.replies import Error, Ok, ServerInfo
from logik_protocol.messages.requests import Guess, Hello, Ping, Request, Resign, SetCode
from logik_protocol.translation import N_, _, translate
from logik_server.config.limits import Lane
from logik_server.features.feature import Handling
from logik_server.live.viewer import Outgoing
from logik_server.net.admission import Admission
from logik_server.net.transport.socket import Socket, header
from logik_server.net.turns import Turns, every_second
from logik_server.node import Node
from logik_server.runtime.budget import Budget
from logik_server.runtime.logs import log
from logik_server.runtime.tasks import Tasks
from logik_server.store.players import Account

_BACKLOG = 16
_SLOW_SHARES = 4
_BURST_SECONDS = 5
_MOVES = Guess, SetCode, Resign
_MOVE_TYPES = frozenset(_MOVES)
_GIVE_WAY_SECONDS = 0.05
_TOO_MANY_REQUESTS = N_("Too many requests on this connection. Try again in {seconds} s.")


class _Unreadable(NamedTuple):
    id: int | None
    error: Exception


class Sessions:
    """What all sessions share. A handler sees none of it: it is given the session as a `Caller`."""

    def __init__(self, node: Node, info: ServerInfo, admission: Admission) -> None:
        self.node = node
        self.info = info
        self.admission = admission
        self.tasks = Tasks()
        self.limits = node.options.limits
        self.turns = Turns(self.limits)
        per_second = self.limits.requests_per_second
        self.by_connection = Budget(per_second, _BURST_SECONDS * per_second, node.options.clock.monotonic)
        declared = [each for feature in node.features for each in feature.handlers()]
        self.handling = {handling.request: handling for handling, _handler in declared}
        self.handlers = {handling.request: handler for handling, handler in declared}
        self.flat_tags = tuple(request.__struct_config__.tag for request, each in self.handling.items() if each.flat)
        node.metrics.connections.set_function(lambda: admission.connections)
        self.stopped = False

    async def stop(self, patience: float) -> None:
        """Lets the requests that have been read finish."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while self.tasks.running:
                    await asyncio.wait(self.tasks.running)
        self.stopped = True
        await self.tasks.stop()


@dataclass(slots=True, eq=False, repr=False)
class Session:
    _socket: Socket
    _shared: Sessions
    address: str
    watching: set[str] = field(default_factory=set)
    gone: bool = False
    device: bytes = b""
    signed_in_at: float = 0
    visible: bool | None = None
    _number: int = field(default_factory=itertools.count().__next__)
    _account: Account | None = None
    _inbox: list[Request | _Unreadable] = field(default_factory=list)
    _patience: asyncio.Timeout | None = None
    _speaks_json: bool | None = None
    _said_hello: bool = False
    _expelled: bool = False
    _slow_requests: int = 0
    _turned_away: Refusal | None = None

    def __post_init__(self) -> None:
        try:
            self._shared.admission.admit(self.address)
        except Refusal as refusal:
            self._turned_away = refusal  # It is the answer to the first request, whose encoding is not known yet.

    @property
    def backlogged(self) -> bool:
        return len(self._inbox) > _BACKLOG

    @property
    def player(self) -> int | None:
        return self._account.key if self._account else None

    @property
    def account(self) -> Account:
        if self._account is None:
            raise Refusal("not_a_player", _("A guest can only watch. Connect with a name to play."))
        return self._account

    @property
    def server_info(self) -> ServerInfo:
        return self._shared.info

    def sign_in(self, account: Account | None) -> None:
        self._account = account
        self._said_hello = True
        self._socket.admit()

    @asynccontextmanager
    async def turn(self, lane: Lane) -> AsyncIterator[None]:
        await self._shared.turns.wait(self.address, lane, self._say_held)
        with self._shared.turns.under_way(self.address, lane):
            yield

    def expel(self, why: Refusal, id: int | None = None) -> None:
        self._expelled = True
        self._refuse(id, why)
        is_final = why.code in ("banned", "bad_token")
        self._socket.close(CloseCode.POLICY_VIOLATION if is_final else CloseCode.TRY_AGAIN_LATER, why.code)

    def tell(self, outgoing: Outgoing) -> None:
        frames = outgoing.frames.get(self._speaks_json)
        if frames is None:
            frames = self._frames(*outgoing.messages)
            outgoing.frames[self._speaks_json] = frames
        self._socket.send(frames)

    def received(self, message: bytes, text: bool) -> None:
        if self._speaks_json is None:
            self._speaks_json = text
        self._inbox.append(self._read(message, text))
        if len(self._inbox) == 1:
            self._shared.tasks.start(self._work())
        else:
            self._give_way()

    def closed(self) -> None:
        self.gone = True
        if not self._inbox:
            self._finish()

    def _finish(self) -> None:
        """A connection counts against its address until its last request is done, or leaving would lift the limit."""
        if not self._turned_away:
            self._shared.admission.release(self.address)
        self._shared.node.caller_left(self)

    def _read(self, message: bytes, text: bool) -> Request | _Unreadable:
        id = None
        try:
            fields = codec.decode(message, text=text)
            id = codec.request_id(fields)
            if fields.get("type") not in self._shared.flat_tags:
                codec.check_depth(fields, self._shared.limits.frame_depth)
            return codec.read_request(fields)
        except Exception as error:  # noqa: BLE001 - even after a bug, a request is answered
            return _Unreadable(id, error)

    async def _work(self) -> None:
        """Empties the inbox. Requests are carried out even if their sender has gone."""
        shared = self._shared
        if self._turned_away:
            self.expel(self._turned_away, self._inbox[0].id)
        while self._inbox and not self._expelled and not shared.stopped:
            request = self._inbox[0]
            budget = shared.turns.moves if self._has_a_move() else shared.turns.requests
            if (wait := budget.charge(self.address)) > 0:
                with every_second(self._say_held):
                    await asyncio.sleep(wait)
                if self._expelled:
                    break
            if isinstance(request, _MOVES) and request.match in self.watching:
                await self._answer(request)  # Its match is in memory, so it is cheap, and no limit refuses it.
            elif isinstance(request, _Unreadable):
                self._answer_failure(*request)
            else:
                await self._answer_within_limits(request)
            del self._inbox[0]
        self._inbox.clear()
        if self.gone:
            self._finish()

    async def _answer_within_limits(self, request: Request) -> None:
        shared = self._shared
        handling = shared.handling[type(request)]
        try:
            self._check_allowed(request, handling)
            if not (handling.slow or type(request) is Ping):
                await self._wait_for_turn(handling.lane)
        except Exception as error:  # noqa: BLE001 - even after a bug, a request is answered
            self._answer_failure(request.id, error)
            return
        if handling.slow:
            self._slow_requests += 1
            shared.tasks.start(self._answer_slowly(request))
        elif type(request) is Ping:
            await self._answer(request)
        elif not (self.gone and handling.lane is Lane.LISTS):
            with shared.turns.under_way(self.address, handling.lane):
                await asyncio.sleep(0)  # Others run between two requests that never wait by themselves.
                await shared.turns.charged(self.address, self._answer(request))

    def _check_allowed(self, request: Request, handling: Handling) -> None:
        shared = self._shared
        if type(request) not in _MOVE_TYPES:
            shared.by_connection.spend(self._number, _TOO_MANY_REQUESTS)
        if type(request) is Hello:
            if self._said_hello:
                raise Refusal(
                    "bad_message", _("This connection has already said hello. Open another to be someone else.")
                )
            shared.admission.check_password(self.address, request.password)
        elif not self._said_hello:
            raise Refusal("hello_required", _("Send `hello` first."))
        if handling.slow and self._slow_requests >= shared.limits.analysis_backlog / _SLOW_SHARES:
            raise Refusal("rate_limited", _("Wait for the solver's earlier answers first."), 1)
        if handling.rate:
            shared.node.budgets.spend(self.address, handling.rate)

    async def _answer(self, request: Request, *, slow: bool = False) -> None:
        try:
            reply = await self._shared.handlers[type(request)](self, request) or Ok()
            reply.id = request.id
            if slow:
                await self._socket.drained()
            self._socket.send(self._frames(reply))
        except Exception as error:  # noqa: BLE001 - even after a bug, a request is answered
            self._answer_failure(request.id, error)

    async def _wait_for_turn(self, lane: Lane) -> None:
        turns = self._shared.turns
        if not (self._socket.is_jammed() or turns.must_wait(self.address, lane)):
            return
        try:
            async with asyncio.timeout(None) as patience:
                if lane is not Lane.URGENT:
                    self._patience = patience
                    self._give_way()
                    await self._socket.drained()
                await turns.wait(self.address, lane, self._say_held)
        except TimeoutError:
            raise Refusal("rate_limited", translate(_TOO_MANY_REQUESTS, seconds=1), 1) from None
        finally:
            self._patience = None

    async def _answer_slowly(self, request: Request) -> None:
        await self._shared.turns.charged(self.address, self._answer(request, slow=True))
        self._slow_requests -= 1

    def _has_a_move(self) -> bool:
        return not _MOVE_TYPES.isdisjoint(map(type, self._inbox))

    def _give_way(self) -> None:
        """Cuts short the first request's wait for its turn. Behind a full inbox, a move may lie unread."""
        if self._patience and (self._has_a_move() or (self.backlogged and self.watching)):
            self._patience.reschedule(asyncio.get_running_loop().time() + _GIVE_WAY_SECONDS)
            self._patience = None

    def _say_held(self) -> None:
        self._socket.send(self._frames(HeldBack()))

    def _answer_failure(self, id: int | None, error: Exception) -> None:
        if isinstance(error, Refusal):
            self._refuse(id, error)
        else:
            log.error("A request failed", exc_info=error)
            self._refuse(id, Refusal("internal", _("The server failed at that request. Its log says why.")))

    def _refuse(self, id: int | None, refusal: Refusal) -> None:
        self._shared.node.metrics.refusals.labels(refusal.code).inc()
        error = Error(
            id=id,
            code=refusal.code,
            message=refusal.message,
            retry_after=refusal.retry_after,
            key=refusal.key,
            parameters=refusal.parameters or None,
        )
        self._socket.send(self._frames(error))

    def _frames(self, *messages: Struct) -> bytes:
        text = bool(self._speaks_json)
        frames = b""
        for message in messages:
            payload = codec.encode(message, text=text)
            frames += header(len(payload), text) + payload
        return frames
