"""One TCP connection, as a thin adapter over the sans-I/O layer of `websockets`.

It owns what that layer leaves open: the time to say hello, keepalive, closing and back-pressure.

An HTTP request either makes a socket a websocket, with a peer who gets its messages, or it is answered and the socket
is closed. Only after one of the page's files does it stay open for another request. A proxy takes silence for a dead
server, so even a malformed request gets an answer.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus
from typing import Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from logik_server.config.limits import Limits
from logik_server.net.transport.request_head import RequestHead

PING_AFTER = 20
DROP_AFTER = 40
_TEXT, _BINARY = Opcode.TEXT, Opcode.BINARY
_CLOSING_SECONDS = 5
_SLICE_BYTES = 1024
_SLICE_FRAMES = 8
_READS_A_SECOND = 10
"""Of those that bring no message, such as pings and parts of frames. The peer paces the others."""
_REQUEST_SLICE_BYTES = 4096
_REQUEST_BYTES = 32 * 1024

# At lower levels the library logs every request, and then every frame with its secrets.
_library_log = logging.getLogger("logik.websockets")
_library_log.setLevel(logging.WARNING)


class Peer(Protocol):
    """Whatever reads a websocket's messages."""

    @property
    def backlogged(self) -> bool:
        """Whether it has enough to do for now."""

    def received(self, message: bytes, text: bool) -> None: ...

    def closed(self) -> None: ...


class Owner(Protocol):
    limits: Limits
    requested: Callable[["Socket", Request], None]
    """Must lead to `socket.upgrade` or `socket.respond`."""

    def opened(self, socket: "Socket") -> None: ...

    def lost(self, socket: "Socket") -> None: ...

    def may_begin(self, socket: "Socket") -> bool:
        """Whether its request may be read now. If not, call `socket.read_more` when it may, or abort it."""

    def read_later(self, socket: "Socket") -> None:
        """Call `socket.read_more` when its turn comes."""

    def flush_soon(self, socket: "Socket") -> None: ...


def frame(payload: bytes, text: bool) -> bytes:
    """A message as it goes on the wire. Nothing in it depends on the connection."""
    return _header(len(payload), text) + payload


@lru_cache(maxsize=1024)
def _header(length: int, text: bool) -> bytes:
    return Frame(Opcode.TEXT if text else Opcode.BINARY, bytes(length)).serialize(mask=False)[:-length]


def _is_utf8(message: bytes) -> bool:
    try:
        message.decode()
    except UnicodeDecodeError:
        return False
    return True


class Socket(asyncio.Protocol):
    __slots__ = (
        *("_fragments", "_half_closed", "_head", "_out", "_owner", "_peer", "_protocol", "_quiet"),
        *("_empty_reads", "_seconds_left", "_transport", "_unread", "peer_address"),
    )

    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self._peer: Peer | None = None
        self._out = b""
        self._fragments: tuple[bytearray, bool] | None = None
        self._unread: bytes | None = None
        self._quiet = 0
        self._empty_reads = 0
        self._half_closed = False
        self._head: RequestHead | None  # A websocket has none.
        self._seconds_left: int | None
        self._expect_request()

    @property
    def own_port(self) -> int:
        return int(self._transport.get_extra_info("sockname")[1])

    @property
    def _unanswered(self) -> bool:
        return self._protocol.state is State.CONNECTING and not self._protocol.eof_sent

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.peer_address: str = (transport.get_extra_info("peername") or ("",))[0]
        self._transport.set_write_buffer_limits(self._owner.limits.buffer_bytes)
        self._owner.opened(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._owner.lost(self)
        self._part()

    def data_received(self, data: bytes) -> None:
        """A little is read at once. Whoever sends more takes turns with others like them, so a flood is slow."""
        self._quiet = 0
        if self._unread is not None:
            self._unread += data
        elif self._head and not self._head.size and not self._owner.may_begin(self):
            self._unread = data
            self.set_reading(False)
        elif not self._read(data):
            self.set_reading(False)
            self._owner.read_later(self)

    def eof_received(self) -> bool:
        """Gives whether to stay open, for a client that has finished sending and still waits for its answer."""
        if not (self._head and self._head.size and self._unanswered and self._transport.can_write_eof()):
            return False
        self._half_closed = True
        if not self._head.complete:
            self._reject(HTTPStatus.BAD_REQUEST, "The request ended too soon.")
        return True

    def read_more(self) -> None:
        if self._transport.is_closing():
            return
        self._quiet = 0
        if not (self._peer and self._peer.backlogged) and self._read(self._unread or b""):
            self.set_reading(True)
        else:
            self._owner.read_later(self)

    def upgrade(self, request: Request, peer: Peer) -> None:
        self._peer = peer
        if self._head and self._head.has_body:
            self._reject(HTTPStatus.BAD_REQUEST, "A request for a websocket cannot have a body.")
        else:
            self.respond(self._protocol.accept(request))

    def respond(self, response: Response) -> None:
        if self._unanswered:
            self._protocol.send_response(response)
            self._send_for_protocol()

    def respond_and_stay(self, response: Response) -> None:
        """For an answer that is given at once. It still closes if anything has come after the request's head."""
        if self._head is None or self._head.has_body or self._head.rest:
            self.respond(response)
        else:
            del response.headers["Connection"]
            self._transport.write(response.serialize())
            self._expect_request()

    def admit(self) -> None:
        """The peer has said hello in time."""
        if self._protocol.state is State.OPEN:
            self._seconds_left = None

    def send(self, frames: bytes) -> None:
        """All that is sent in one pass of the event loop leaves in one write."""
        if self._peer:
            if not self._out:
                self._owner.flush_soon(self)
            self._out += frames

    def flush(self) -> None:
        data, self._out = self._out, b""
        if data and not self._transport.is_closing():
            self._transport.write(data)

    def pause_writing(self) -> None:
        """The peer has left more unread than the limit allows."""
        self.abort()

    def set_reading(self, reading: bool) -> None:
        if not self._transport.is_closing() and reading != self._transport.is_reading():
            if reading:
                self._transport.resume_reading()
            else:
                self._transport.pause_reading()

    def close(self, code: int, reason: str) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
            self._send_for_protocol()
        elif self._protocol.state is State.CONNECTING:
            self.abort()

    def abort(self) -> None:
        self._transport.abort()

    def tick(self) -> None:
        """Called once a second. Counting ticks means that a suspended server blames nobody when it wakes."""
        self._quiet += 1
        self._empty_reads = 0
        if self._seconds_left is not None:
            self._seconds_left -= 1
            if self._seconds_left < 0 and self._protocol.state is State.OPEN:
                self.close(CloseCode.POLICY_VIOLATION, "no hello in time")
            elif self._seconds_left < 0:
                self.abort()
        elif self._quiet >= DROP_AFTER:
            self.abort()
        elif self._quiet == PING_AFTER:
            self._protocol.send_ping(b"")
            self._send_for_protocol()

    def _expect_request(self) -> None:
        limits = self._owner.limits
        self._protocol = ServerProtocol(max_size=limits.frame_bytes, logger=_library_log)
        self._head = RequestHead()
        self._seconds_left = limits.hello_seconds

    def _read(self, data: bytes) -> bool:
        """Returns whether that was all, and little."""
        if self._head:
            return self._read_request(self._head, data)
        self._protocol.receive_data(data[:_SLICE_BYTES])
        events = self._protocol.events_received()
        self._empty_reads += 1
        for event in events:
            if isinstance(event, Frame):
                self._receive(event)
        self._send_for_protocol()
        backlogged = self._peer and self._peer.backlogged
        little = len(data) <= _SLICE_BYTES and len(events) <= _SLICE_FRAMES and not backlogged
        little = little and (not data or self._empty_reads <= _READS_A_SECOND)
        self._unread = None if little else data[_SLICE_BYTES:]
        return little

    def _read_request(self, head: RequestHead, data: bytes) -> bool:
        little = len(data) <= _REQUEST_SLICE_BYTES
        if head.complete or not self._unanswered:
            self._unread = None if little else b""  # A body or a second request, which is thrown away.
            return little
        self._parse(head, data[:_REQUEST_SLICE_BYTES])
        unread = data[_REQUEST_SLICE_BYTES:]
        if self._protocol.state is State.OPEN:
            self._head = None
            return self._read(head.rest + unread)
        self._unread = None if little else unread
        return little

    def _parse(self, head: RequestHead, data: bytes) -> None:
        self._protocol.receive_data(head.lines_to_parse(data))
        if self._protocol.eof_sent:
            # The library has given up. It has an answer of its own only for a head that is too long.
            answer = b"".join(self._protocol.data_to_send())
            malformed = self._protocol.reject(HTTPStatus.BAD_REQUEST, "That is not an HTTP request." + "\n")
            self._transport.write(answer or malformed.serialize())
            self._end_output()
        elif head.complete:
            (request,) = self._protocol.events_received()
            self._owner.requested(self, cast(Request, request))
        elif head.size > _REQUEST_BYTES:
            self._reject(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The request's headers are too long.")

    def _reject(self, status: HTTPStatus, why: str) -> None:
        self.respond(self._protocol.reject(status, f"{why}\n"))

    def _receive(self, frame: Frame) -> None:
        opcode = frame.opcode
        if opcode > _BINARY or self._peer is None:
            return
        if frame.fin and self._fragments is None:
            self._deliver(self._peer, bytes(frame.data), opcode is _TEXT)
            return
        self._fragments = self._fragments or (bytearray(), opcode is _TEXT)
        message, text = self._fragments
        message += frame.data
        if frame.fin:
            self._fragments = None
            self._deliver(self._peer, bytes(message), text)

    def _deliver(self, peer: Peer, message: bytes, text: bool) -> None:
        if text and not _is_utf8(message):
            self._protocol.fail(CloseCode.INVALID_DATA, "a text frame is not UTF-8")
            self._send_for_protocol()
        else:
            self._empty_reads -= 1
            peer.received(message, text)

    def _send_for_protocol(self) -> None:
        """Send what the library has to say: a response, a ping or pong, a close, the end of the stream."""
        chunks = self._protocol.data_to_send()
        if not chunks:
            return
        self._out += b"".join(chunks)
        self.flush()
        if self._protocol.state is not State.OPEN:
            self._seconds_left = _CLOSING_SECONDS
            self._part()
        if chunks[-1] == b"" and not self._transport.is_closing():
            self._end_output()

    def _end_output(self) -> None:
        """Closing outright with input unread would reset the connection, and could lose what was last sent."""
        body_may_come = self._head and self._head.has_body
        if self._half_closed:
            self._transport.close()
        elif self._transport.can_write_eof():
            try:
                self._transport.write_eof()
            except OSError:  # The client has reset the connection, as HAProxy does to end a check.
                self.abort()
        elif not body_may_come:
            self._transport.close()

    def _part(self) -> None:
        peer, self._peer = self._peer, None
        if peer:
            peer.closed()
