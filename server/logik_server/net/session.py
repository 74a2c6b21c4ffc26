"""One websocket's conversation: frames in, replies out, one request at a time."""

import itertools
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct
from websockets.frames import CloseCode

from logik_protocol import codec
from logik_protocol.errors import Refusal
from logik_protocol.messages.notices import PlayerChanged
from logik_protocol.messages.replies import Error, Ok, ServerInfo
from logik_protocol.messages.requests import Analyse, Count, Hello, Request
from logik_server.live.hall import Hall
from logik_server.live.viewer import News
from logik_server.net.rate_limits import RateLimits
from logik_server.net.transport.socket import Socket, frame
from logik_server.runtime.tasks import Tasks
from logik_server.store.players import Account

log = logging.getLogger("logik")

Handler = Callable[["Session", Any], Awaitable[Ok | None]]

_numbers = itertools.count()
_BACKLOG = 16
_SLOW = Analyse, Count
_SLOW_SHARES = 4
_FLAT = "guess", "set_code"  # the busiest requests, whose fields leave no room to nest


class Service(NamedTuple):
    """What all sessions share."""

    hall: Hall
    info: ServerInfo
    handlers: Mapping[type[Request], Handler]
    tasks: Tasks
    guard: RateLimits


class Session:
    __slots__ = (
        "_account",
        "_expelled",
        "_greeted",
        "_inbox",
        "_number",
        "_slow",
        "_socket",
        "_text",
        "_unwelcome",
        "address",
        "gone",
        "hall",
        "muted",
        "service",
        "watching",
    )

    def __init__(self, socket: Socket, service: Service, address: str) -> None:
        self.service, self.hall, self.address = service, service.hall, address
        self.watching: set[str] = set()
        self._socket, self._number = socket, next(_numbers)
        self._account: Account | None = None
        self._inbox: list[tuple[bytes, bool]] = []
        self._text: bool | None = None
        self.muted = self._greeted = self.gone = self._expelled = False
        self._slow = 0
        self._unwelcome: Refusal | None = None
        try:
            service.guard.enter(address)
        except Refusal as refusal:
            self._unwelcome = refusal

    @property
    def backlogged(self) -> bool:
        return len(self._inbox) > _BACKLOG

    @property
    def player(self) -> int | None:
        return self._account.key if self._account else None

    @property
    def account(self) -> Account:
        if self._account is None:
            raise Refusal("not_a_player", "A guest can only watch. Connect with a name to play.")
        return self._account

    def greet(self, account: Account | None) -> None:
        if account and self._account and account != self._account:
            self.tell(News(PlayerChanged(account.player)))
        self._account, self._greeted = account, True
        self._socket.admit()
        if account:
            self.hall.roster.viewers.add(self)

    def expel(self, why: Refusal, id: int | None = None) -> None:
        self._expelled = True
        self._refuse(id, why)
        self._socket.close(CloseCode.POLICY_VIOLATION if why.code == "banned" else CloseCode.TRY_AGAIN_LATER, why.code)

    def tell(self, news: News) -> None:
        frames = news.frames.get(self._text)
        if frames is None:
            frames = news.frames[self._text] = b"".join(map(self._frame, news.messages))
        self._socket.send(frames)

    def received(self, message: bytes, text: bool) -> None:
        if self._text is None:
            self._text = text
        self._inbox.append((message, text))
        if len(self._inbox) == 1:
            self.service.tasks.start(self._work())

    def closed(self) -> None:
        self.gone = True
        if not self._unwelcome:
            self.service.guard.leave(self.address)
        if not self._inbox:
            self.hall.dismiss(self)

    async def _work(self) -> None:
        """Requests that have arrived are carried out even if their sender has gone."""
        while self._inbox:
            request = None if self._expelled else self._read(*self._inbox[0])
            if isinstance(request, _SLOW):
                self._slow += 1
                self.service.tasks.start(self._answer_slowly(request))
            elif request:
                await self._answer(request)
            del self._inbox[0]
        if self.gone:
            self.hall.dismiss(self)

    def _read(self, message: bytes, text: bool) -> Request | None:
        """Gives `None` for a request that is refused unseen."""
        id, guard, now = None, self.service.guard, self.hall.clock.monotonic()
        try:
            fields = codec.decode(message, text=text)
            id = codec.request_id(fields)
            if self._unwelcome:
                self.expel(self._unwelcome, id)
                return None
            guard.requests.spend(self._number, now)
            if fields.get("type") not in _FLAT:
                codec.check_depth(fields, self.hall.limits.frame_depth)
            request = codec.read_request(fields)
            if self._greeted is isinstance(request, Hello):
                raise _out_of_order(self._greeted)
            if self._slow >= self.hall.limits.analysis_backlog / _SLOW_SHARES and isinstance(request, _SLOW):
                raise Refusal("rate_limited", "Wait for the solver's earlier answers first.", 1)
            if rates := guard.by_request.get(type(request)):
                rates.spend(self.address, now)
        except Refusal as refusal:
            self._refuse(id, refusal)
            return None
        return request

    async def _answer(self, request: Request) -> None:
        try:
            reply = await self.service.handlers[type(request)](self, request) or Ok()
        except Refusal as refusal:
            self._refuse(request.id, refusal)
        except Exception:
            log.exception("A request failed")
            self._refuse(request.id, Refusal("internal", "The server failed at that request. Its log says why."))
        else:
            reply.id = request.id
            self._socket.send(self._frame(reply))

    async def _answer_slowly(self, request: Request) -> None:
        await self._answer(request)
        self._slow -= 1

    def _refuse(self, id: int | None, refusal: Refusal) -> None:
        self.hall.metrics.refusals[refusal.code] += 1
        error = Error(id=id, code=refusal.code, message=refusal.message, retry_after=refusal.retry_after)
        error.key = refusal.key
        error.parameters = refusal.parameters or None
        self._socket.send(self._frame(error))

    def _frame(self, message: Struct) -> bytes:
        text = bool(self._text)
        return frame(codec.encode(message, text=text), text)


def _out_of_order(greeted: bool) -> Refusal:
    if greeted:
        return Refusal("bad_message", "This connection has already said hello. Open another to be someone else.")
    return Refusal("hello_required", "Send `hello` first.")
