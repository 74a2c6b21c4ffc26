"""One TCP connection, as a thin adapter over the sans-I/O layer of `websockets`.

It owns what that layer leaves open: the time to say hello, keepalive, closing and back-pressure.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import lru_cache
from typing import Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from logik_server.config.limits import Limits

PING_AFTER = 20
DROP_AFTER = 40
_TEXT, _BINARY = Opcode.TEXT, Opcode.BINARY
_CLOSING_SECONDS = 5
_SLICE_BYTES = 1024
_SLICE_FRAMES = 8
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

    def read_later(self, socket: "Socket") -> None:
        """Call `socket.read_more` when its turn comes."""

    def flush_soon(self, socket: "Socket") -> None: ...


def frame(payload: bytes, text: bool) -> bytes:
    """A message as it goes on the wire. Nothing in it depends on the connection."""
    return _header(len(payload), text) + payload


@lru_cache(maxsize=1024)
def _header(length: int, text: bool) -> bytes:
    return Frame(Opcode.TEXT if text else Opcode.BINARY, bytes(length)).serialize(mask=False)[:-length]


class Socket(asyncio.Protocol):
    __slots__ = (
        *("_fragments", "_out", "_owner", "_peer", "_protocol", "_quiet", "_request_bytes", "_seconds_left"),
        *("_transport", "_unread", "peer_address"),
    )

    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self._protocol = ServerProtocol(max_size=owner.limits.frame_bytes, logger=_library_log)
        self._peer: Peer | None = None
        self._out = b""
        self._fragments: tuple[bytearray, bool] | None = None
        self._unread: bytes | None = None
        self._quiet = 0
        self._request_bytes = 0
        self._seconds_left: int | None = owner.limits.hello_seconds

    @property
    def own_port(self) -> int:
        return int(self._transport.get_extra_info("sockname")[1])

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
        elif not self._read(data):
            self.set_reading(False)
            self._owner.read_later(self)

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
        if self._protocol.state is State.CONNECTING and not self._protocol.eof_sent:
            self._protocol.send_response(self._protocol.accept(request))

    def respond(self, response: Response) -> None:
        if self._protocol.state is State.CONNECTING and not self._protocol.eof_sent:
            self._protocol.send_response(response)
            self._send_for_protocol()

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

    def _read(self, data: bytes) -> bool:
        """Returns whether that was all, and little."""
        size = _SLICE_BYTES if self._peer else 4 * _SLICE_BYTES
        self._protocol.receive_data(data[:size])
        events = self._protocol.events_received()
        for event in events:
            if isinstance(event, Frame):
                self._receive(event)
            elif isinstance(event, Request):
                self._owner.requested(self, event)
        self._send_for_protocol()
        if not self._peer:
            self._request_bytes += min(len(data), size)
            if self._request_bytes > _REQUEST_BYTES and self._protocol.state is State.CONNECTING:
                self.abort()
        little = len(data) <= size and len(events) <= _SLICE_FRAMES and not (self._peer and self._peer.backlogged)
        self._unread = None if little else data[size:]
        return little

    def _receive(self, frame: Frame) -> None:
        opcode = frame.opcode
        if opcode > _BINARY or self._peer is None:
            return
        if frame.fin and self._fragments is None:
            self._peer.received(bytes(frame.data), opcode is _TEXT)
            return
        self._fragments = self._fragments or (bytearray(), opcode is _TEXT)
        message, text = self._fragments
        message += frame.data
        if frame.fin:
            self._fragments = None
            self._peer.received(bytes(message), text)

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
            # Closing outright with input unread would reset the connection, and could lose the close frame.
            if self._transport.can_write_eof():
                self._transport.write_eof()
            else:
                self._transport.close()

    def _part(self) -> None:
        peer, self._peer = self._peer, None
        if peer:
            peer.closed()
