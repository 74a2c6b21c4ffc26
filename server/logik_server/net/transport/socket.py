"""One TCP connection, as a thin adapter over sans-I/O libraries: `httptools` until the upgrade, and then `websockets`.

It owns what they leave open: the time to say hello, keepalive, closing and back-pressure.

An HTTP request either makes a socket a websocket, with a peer who gets its messages, or it is answered and the socket
is closed. Only after one of the page's files does it stay open for another request. A proxy takes silence for a dead
server, so even a malformed request gets an answer.
"""

import asyncio
import logging
from functools import lru_cache
from http import HTTPStatus
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from logik_server.net.transport.request_reader import RequestReader

if TYPE_CHECKING:
    from logik_server.net.transport.listener import Listener

PING_AFTER = 20
DROP_AFTER = 40
_TEXT, _BINARY = Opcode.TEXT, Opcode.BINARY
_CLOSING_SECONDS = 5
_SLICE_BYTES = 1024
_SLICE_FRAMES = 8
_READS_A_SECOND = 10
"""Of those that bring no message, such as pings and parts of frames. The peer paces the others."""
_REQUEST_SLICE_BYTES = 4096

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


@lru_cache(maxsize=1024)
def header(length: int, text: bool) -> bytes:
    """What goes on the wire before a message. Nothing in it depends on the connection."""
    return Frame(Opcode.TEXT if text else Opcode.BINARY, bytes(length)).serialize(mask=False)[:-length]


class _Jam(NamedTuple):
    """The peer reads more slowly than it is sent to."""

    cleared: asyncio.Event
    most_bytes: int


class Socket(asyncio.Protocol):
    __slots__ = (
        *("_fragments", "_half_closed", "_answered", "_out", "_listener", "_peer", "_protocol", "_quiet"),
        *("_empty_reads", "_request", "_seconds_left", "_transport", "_unread", "_jam", "peer_address"),
    )

    def __init__(self, listener: "Listener") -> None:
        self._listener = listener
        self._peer: Peer | None = None
        self._out = b""
        self._jam: _Jam | None = None
        self._fragments: tuple[bytearray, bool] | None = None
        self._unread: bytes | None = None
        self._quiet = 0
        self._empty_reads = 0
        self._half_closed = False
        self._answered = False
        self._request: RequestReader | None  # A websocket has none.
        self._seconds_left: int | None
        self._expect_request()

    @property
    def own_port(self) -> int:
        return int(self._transport.get_extra_info("sockname")[1])

    @property
    def _is_open_websocket(self) -> bool:
        return self._request is None and self._protocol.state is State.OPEN

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.peer_address: str = (transport.get_extra_info("peername") or ("",))[0]
        self._listener.opened(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._listener.lost(self)
        self._part()

    def data_received(self, data: bytes) -> None:
        """A little is read at once. Whoever sends more takes turns with others like them, so a flood is slow."""
        self._quiet = 0
        if self._unread is not None:
            self._unread += data
        elif self._request and not self._request.received and not self._listener.may_begin(self):
            self._unread = data
            self.set_reading(False)
        elif not self._read(data):
            self.set_reading(False)
            self._listener.read_later(self)

    def eof_received(self) -> bool:
        """Gives whether to stay open, for a client that has finished sending and still waits for its answer."""
        if self._answered or not (self._request and self._request.received and self._transport.can_write_eof()):
            return False
        self._half_closed = True
        if self._request.lacks_head:
            self._reject(HTTPStatus.BAD_REQUEST, "The request ended too soon.")
        return True

    def read_more(self) -> None:
        if self._transport.is_closing():
            return
        self._quiet = 0
        if not (self._peer and self._peer.backlogged) and self._read(self._unread or b""):
            self.set_reading(True)
        else:
            self._listener.read_later(self)

    def upgrade(self, request: Request, peer: Peer) -> None:
        limits = self._listener.limits
        self._protocol = ServerProtocol(state=State.OPEN, max_size=limits.frame_bytes, logger=_library_log)
        self._peer = peer
        response = self._protocol.accept(request)
        if self._request and self._request.has_body:
            self._reject(HTTPStatus.BAD_REQUEST, "A request for a websocket cannot have a body.")
        elif response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            self._request = None
            self._transport.write(response.serialize())
        else:
            self.respond(response)

    def respond(self, response: Response, *, stay: bool = False) -> None:
        """To `stay` is for an answer that is given at once. It still closes if anything has come after the request."""
        if self._answered or self._request is None or self._transport.is_closing():
            return
        if stay and self._request.allows_another and not self._jam:
            del response.headers["Connection"]
            self._transport.write(response.serialize())
            self._expect_request()
            return
        self._transport.write(response.serialize())
        self._answered = True
        self._seconds_left = _CLOSING_SECONDS
        self._part()
        self._end_output()

    def admit(self) -> None:
        """The peer has said hello in time."""
        if self._is_open_websocket:
            self._seconds_left = None

    def send(self, frames: bytes) -> None:
        """All that is sent in one pass of the event loop leaves in one write."""
        if self._peer:
            if not self._out:
                self._listener.flush_soon(self)
            self._out += frames

    def flush(self) -> None:
        data, self._out = self._out, b""
        if data and not self._transport.is_closing():
            self._transport.write(data)
            if self._jam and self._transport.get_write_buffer_size() > self._jam.most_bytes:
                self.abort()

    def is_jammed(self) -> bool:
        self.flush()
        return self._jam is not None

    async def drained(self) -> None:
        """Waits until the peer has read nearly all that it was sent, or has gone."""
        while self.is_jammed() and self._jam and self._peer:
            await self._jam.cleared.wait()

    def pause_writing(self) -> None:
        """The write that filled the buffer is let through, however large. The limit is on what piles up behind it."""
        self._jam = _Jam(asyncio.Event(), self._transport.get_write_buffer_size() + self._listener.limits.buffer_bytes)

    def resume_writing(self) -> None:
        jam, self._jam = self._jam, None
        if jam:
            jam.cleared.set()

    def set_reading(self, reading: bool) -> None:
        if not self._transport.is_closing() and reading != self._transport.is_reading():
            if reading:
                self._transport.resume_reading()
            else:
                self._transport.pause_reading()

    def close(self, code: int, reason: str) -> None:
        if self._is_open_websocket:
            self._protocol.send_close(code, reason)
            self._send_for_protocol()
        elif self._request:
            self.abort()

    def abort(self) -> None:
        self._transport.abort()

    def tick(self) -> None:
        """Called once a second. Counting ticks means that a suspended server blames nobody when it wakes."""
        self._quiet += 1
        self._empty_reads = 0
        if self._seconds_left is not None:
            self._seconds_left -= 1
            if self._seconds_left < 0 and self._is_open_websocket:
                self.close(CloseCode.POLICY_VIOLATION, "no hello in time")
            elif self._seconds_left < 0:
                self.abort()
        elif self._quiet >= DROP_AFTER:
            self.abort()
        elif self._quiet == PING_AFTER:
            self._protocol.send_ping(b"")
            self._send_for_protocol()

    def _expect_request(self) -> None:
        self._request = RequestReader()
        self._seconds_left = self._listener.limits.hello_seconds

    def _read(self, data: bytes) -> bool:
        """Returns whether that was all, and little."""
        if self._request:
            return self._read_request(self._request, data)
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

    def _read_request(self, reader: RequestReader, data: bytes) -> bool:
        """A body is thrown away, and so is a second request that does not wait for the first one's answer."""
        unread = b""
        if data and reader.lacks_head and not self._answered:
            unread = data[_REQUEST_SLICE_BYTES:]
            received = reader.receive(data[:_REQUEST_SLICE_BYTES])
            if isinstance(received, Request):
                self._listener.requested(self, received)
            elif received:
                self._reject(received, "That is not an HTTP request that Logik can read.")
        if self._request is None:
            return self._read(reader.unparsed + unread)
        little = len(data) <= _REQUEST_SLICE_BYTES
        self._unread = None if little else unread
        return little

    def _reject(self, status: HTTPStatus, why: str) -> None:
        self.respond(ServerProtocol().reject(status, f"{why}\n"))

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
        try:
            if text:
                message.decode()
        except UnicodeDecodeError:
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
        if self._half_closed:
            self._transport.close()
        elif self._transport.can_write_eof():
            try:
                self._transport.write_eof()
            except OSError:  # The client has reset the connection, as HAProxy does to end a check.
                self.abort()
        elif not (self._request and self._request.has_body):
            self._transport.close()

    def _part(self) -> None:
        peer, self._peer = self._peer, None
        if self._jam:
            self._jam.cleared.set()
        if peer:
            peer.closed()
