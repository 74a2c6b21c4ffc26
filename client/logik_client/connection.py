"""A connection that heals itself: it reconnects, says hello again, and resends what was not answered.

One task reads the socket and, when that closes, connects again after growing pauses. A request waits until there is
a socket, and is sent with a fresh id. If the socket closes first, the request wakes with no reply and starts over.
What no retry can cure, such as a ban or an impossible message, is kept as the failure, and every later call raises it.
"""

import asyncio
import itertools
import logging
import random
import secrets
import socket
import ssl
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import inf
from typing import Any, TypeVar

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import CloseCode

from logik_client.address import Address
from logik_client.refusals import harmless, refusal_from
from logik_protocol import codec, validation
from logik_protocol.errors import Refusal
from logik_protocol.messages.notices import HeldBack
from logik_protocol.messages.replies import Error, Ok, Welcome
from logik_protocol.messages.requests import Chat, Create, CreateTournament, Hello, Queue, Request
from logik_protocol.messages.state import State
from logik_protocol.text import printable
from logik_protocol.translation import _, ngettext

Reply = TypeVar("Reply", bound=Ok)

_CONNECT_SECONDS = 10
_LOST_WELCOME_SECONDS = 30
_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 5.0
_BEAT_SECONDS = 1
_SUSPENDED_SECONDS = 5  # A shorter gap may be a busy machine.
_PONG_SECONDS = 3
_RELEASE_SECONDS = 2
PASSING_REFUSALS = "unavailable", "rate_limited", "server_full"
_LARGEST_FRAME = 2**22
_TOO_OLD = "0", "1"
"""The major versions of servers that lack what this client relies on."""

# At lower levels the library logs every frame, with its tokens and codes.
_library_log = logging.getLogger("logik.websockets")
_library_log.setLevel(logging.WARNING)


class Unreachable(Exception):
    """No Logik server answers. The message names the cause."""


@dataclass(frozen=True)
class Disconnected:
    """The connection is lost, and is being made again."""


@dataclass(frozen=True)
class Connected:
    """The connection is back."""


@dataclass(frozen=True)
class Resumed:
    """This process or its machine stood still, so any time that the server has told since is out of date."""


@dataclass(frozen=True)
class Released:
    """Since `HeldBack`, the server's limits have stopped holding requests back."""


Heard = codec.Push | Connected | Disconnected | Resumed | Released


def pauses() -> Iterator[float]:
    """Doubling and jittered, so that a restarted server's players do not all come back at once."""
    longest = _FIRST_PAUSE
    while True:
        yield random.uniform(longest / 2, longest)
        longest = min(2 * longest, _LONGEST_PAUSE)


@contextmanager
def distrust() -> Iterator[None]:
    """Around all reading of what a server says. What is malformed or impossible ends the connection."""
    try:
        yield
    except (Refusal, validation.Impossible) as error:
        complaint = _("The server sent something that cannot be right.")
        raise Refusal("bad_server", f"{complaint} {error}") from None


class Connection:
    """`hear` gets all that is not a reply, and last of all the exception that ended the connection."""

    def __init__(self, address: Address, hear: Callable[[Heard | Exception], None], patience: float | None) -> None:
        self.address = address
        self._hear = hear
        self._patience = inf if patience is None else patience
        self._ids = itertools.count(1)
        self._replies: dict[int, asyncio.Future[codec.Fields | None]] = {}
        self._up = asyncio.Event()
        self._has_said_hello = False
        self._failure: Exception | None = None
        self._release: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def connected(self) -> bool:
        return self._up.is_set() and self._failure is None

    @property
    def held_back(self) -> bool:
        return self._release is not None

    async def open(self, hello: Hello) -> None:
        """An unanswered hello may have spent a code or made a player. Its key gets the same answer again."""
        try:
            await self._connect(hello)
        except (Unreachable, Refusal) as error:
            if not (hello.key and self._has_said_hello and _may_have_been_carried_out(error)):
                raise
            await self._reconnect(hello, pauses(), min(self._patience, _LOST_WELCOME_SECONDS))
        self.start(self._stay_connected(replace(hello, token=self.welcome.token, key=None)))
        self.start(self._notice_suspensions())

    async def close(self) -> None:
        self._fail(Unreachable(_("The connection has been closed.")))
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._socket.close()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something for as long as the connection lasts."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def post(self, request: Request) -> None:
        """Send now if there is a connection, and wait for nothing."""
        if self.connected:
            broadcast([self._socket], codec.encode(request))

    def deliver(self, request: Request) -> None:
        """Like `post`, but with no connection it is sent once there is one."""

        async def send() -> None:
            with suppress(Refusal):
                await self.request(request, Ok)

        if self.connected:
            self.post(request)
        elif self._failure is None:
            self.start(send())

    async def request(self, request: Request, reply: type[Reply], about: State | None = None) -> Reply:
        """Send until it is answered, or for as long as patience lasts after the first try has failed.

        That is safe because a repeated request, chat apart, changes nothing. `about` is the match that the reply has to
        fit.
        """
        if isinstance(request, Create | CreateTournament | Queue) and request.key is None:
            request = replace(request, key=secrets.token_hex(16))
        clock = asyncio.get_running_loop().time
        waits = pauses()
        give_up_at = inf
        while True:
            fields = await self._send(request)
            if fields is None and isinstance(request, Chat):
                raise Refusal("unavailable", _("The connection dropped, so that may not have been said."))
            if fields is None and clock() > give_up_at:
                raise self._failure or Unreachable(_why_unreachable(str(self.address), ConnectionResetError()))
            give_up_at = min(give_up_at, clock() + self._patience)
            if fields is None:
                continue
            try:
                return _read_reply(fields, reply, about)
            except Refusal as refusal:
                if refusal.code == "bad_server":
                    self._fail(refusal)
                wait = (refusal.retry_after or 0) + next(waits)
                if not _may_resend(request, refusal) or clock() + wait > give_up_at:
                    raise
                if refusal.code == "rate_limited":
                    self._note_held_back(wait)
                await asyncio.sleep(wait)

    async def _send(self, request: Request) -> codec.Fields | None:
        """Gives `None` if the connection dropped first."""
        while not self._up.is_set():
            await self._up.wait()
        if self._failure:
            raise self._failure
        id = next(self._ids)
        answered: asyncio.Future[codec.Fields | None] = asyncio.get_running_loop().create_future()
        self._replies[id] = answered
        try:
            with suppress(ConnectionClosed):
                await self._socket.send(codec.encode(replace(request, id=id)))
            return await answered
        finally:
            del self._replies[id]

    async def _connect(self, hello: Hello) -> None:
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                self._socket: ClientConnection = await connect(
                    self.address.socket_url,
                    proxy=None if self.address.on_this_machine else True,
                    compression=None,
                    max_size=_LARGEST_FRAME,
                    ping_interval=15,
                    ping_timeout=10,
                    close_timeout=1,
                    logger=_library_log,
                )
                try:
                    self.welcome = await self._greet(hello)
                    _check_version(self.address, self.welcome.server.version)
                except BaseException:
                    self._socket.transport.abort()
                    raise
        except (OSError, EOFError, ValueError, ImportError, WebSocketException) as error:
            raise Unreachable(_why_unreachable(str(self.address), error)) from error
        self._up.set()

    async def _greet(self, hello: Hello) -> Welcome:
        """The password is shown only to a server that asks for one."""
        try:
            return await self._say_hello(replace(hello, password=None))
        except Refusal as refusal:
            if refusal.code != "password_required" or hello.password is None:
                raise
        return await self._say_hello(hello)

    async def _say_hello(self, hello: Hello) -> Welcome:
        await self._socket.send(codec.encode(replace(hello, id=0)))
        self._has_said_hello = True
        while True:
            try:
                fields = codec.decode(await self._socket.recv())
            except Refusal:
                raise ValueError("not Logik") from None
            if fields.get("type") in ("ok", "error"):
                return _read_reply(fields, Welcome)
            if fields.get("type") == "held_back":
                self._note_held_back()

    async def _stay_connected(self, hello: Hello) -> None:
        clock = asyncio.get_running_loop().time
        waits = pauses()
        while True:
            connected_at = clock()
            with suppress(ConnectionClosed):
                async for frame in self._socket:
                    self._receive(frame)
            self._up.clear()
            if self._socket.close_code == CloseCode.MESSAGE_TOO_BIG:
                self._give_up_replies(
                    {"type": "error", "code": "bad_message", "message": _("That is too long to send.")}
                )
            else:
                self._give_up_replies()
            self._hear(Disconnected())
            # A server that accepts and hangs up at once earns no fresh start.
            if clock() - connected_at > _LONGEST_PAUSE:
                waits = pauses()
            await self._reconnect(hello, waits, self._patience)
            self._hear(Connected())

    async def _notice_suspensions(self) -> None:
        """It reads the wall clock, since the other stops while a machine sleeps. Setting that costs only a ping."""
        while True:
            before = time.time()
            await asyncio.sleep(_BEAT_SECONDS)
            if time.time() - before > _SUSPENDED_SECONDS and self.connected:
                with suppress(ConnectionClosed):
                    await self._resume(self._socket)

    async def _resume(self, socket: ClientConnection) -> None:
        """The pong comes after all that was sent in the meantime. A socket that died then gives none."""
        pong = asyncio.ensure_future(await socket.ping())
        await asyncio.wait([pong], timeout=_PONG_SECONDS)
        if pong.cancel():
            socket.transport.abort()
        else:
            await pong
            self._hear(Resumed())

    async def _reconnect(self, hello: Hello, waits: Iterator[float], patience: float) -> None:
        clock = asyncio.get_running_loop().time
        give_up_at = clock() + patience
        for wait in waits:
            await asyncio.sleep(min(wait, max(give_up_at - clock(), _FIRST_PAUSE)))
            try:
                return await self._connect(hello)
            except (Unreachable, Refusal) as error:
                lasting = isinstance(error, Refusal) and error.code not in PASSING_REFUSALS
                if lasting or clock() >= give_up_at:
                    raise
        return None

    def _receive(self, frame: bytes | str) -> None:
        with distrust():
            fields = codec.decode(frame)
            is_reply = fields.get("type") in ("ok", "error")
            push = None if is_reply else codec.read_push(fields)
        if is_reply and fields.get("code") == "bad_token":
            raise Refusal("bad_token", _("This device has been signed out."))
        if is_reply:
            answered = self._replies.get(codec.request_id(fields) or 0)
            if answered and not answered.done():
                answered.set_result(fields)
        elif isinstance(push, HeldBack):
            self._note_held_back()
        elif push:
            self._hear(push)

    def _note_held_back(self, seconds: float = 0) -> None:
        """Waits that follow each other closely are told as one."""

        def release() -> None:
            self._release = None
            self._hear(Released())

        earlier = self._release
        self._release = asyncio.get_running_loop().call_later(seconds + _RELEASE_SECONDS, release)
        if earlier:
            earlier.cancel()
        else:
            self._hear(HeldBack())

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        if self._failure is None:
            self._failure = error
            self._up.set()
            self._give_up_replies()
            self._hear(error)

    def _give_up_replies(self, reply: codec.Fields | None = None) -> None:
        for answered in self._replies.values():
            if not answered.done():
                answered.set_result(reply)


def _check_version(address: Address, version: str) -> None:
    if version.partition(".")[0] in _TOO_OLD:
        raise Refusal(
            "unsupported",
            _(
                "The server at {address} runs Logik {version}, which is too old. Ask its host to upgrade it.",
                address=str(address),
                version=harmless(version),
            ),
        )


def _may_have_been_carried_out(error: Unreachable | Refusal) -> bool:
    if isinstance(error, Refusal):
        return error.code == "unavailable"
    return isinstance(error.__cause__, ConnectionClosed | TimeoutError)


def _may_resend(request: Request, refusal: Refusal) -> bool:
    """What is `unavailable` may have been carried out all the same, and what is `rate_limited` has not."""
    if refusal.code == "unavailable":
        return not isinstance(request, Chat)
    return refusal.code == "rate_limited" and (refusal.retry_after or 0) <= _LONGEST_PAUSE


def _read_reply(fields: codec.Fields, reply: type[Reply], about: State | None = None) -> Reply:
    with distrust():
        if fields["type"] == "ok":
            answer = codec.read_as(reply, fields)
            validation.check(answer, about)
            return answer
        error = codec.read_as(Error, fields)
        error.message = harmless(error.message)
        validation.check(error)
    raise refusal_from(error)


def _why_unreachable(address: str, error: Exception) -> str:
    match error:
        case ConnectionRefusedError():
            return _("No Logik server answers at {address}: nothing is listening there.", address=address)
        case TimeoutError():
            return ngettext(
                "No Logik server answers at {address}: no answer came within {count} second.",
                "No Logik server answers at {address}: no answer came within {count} seconds.",
                _CONNECT_SECONDS,
                address=address,
            )
        case socket.gaierror() | UnicodeError():
            return _("No Logik server answers at {address}: that host name is unknown.", address=address)
        case ssl.SSLCertVerificationError():
            return _(
                "No Logik server answers at {address}: its certificate is not trusted ({cause}).",
                address=address,
                cause=error.verify_message,
            )
        case ssl.SSLError():
            return _("No Logik server answers at {address}: the TLS handshake failed.", address=address)
        case InvalidStatus():
            return _(
                "No Logik server answers at {address}: a web server there answered {status}.",
                address=address,
                status=str(error.response.status_code),
            )
        case OSError() | ImportError():
            if cause := getattr(error, "strerror", None) or str(error):
                return _("No Logik server answers at {address}: {cause}.", address=address, cause=printable(cause))
            return _("No Logik server answers at {address}: the connection was cut.", address=address)
        case _:
            return _(
                "No Logik server answers at {address}: what is there hung up, or speaks another protocol.",
                address=address,
            )
