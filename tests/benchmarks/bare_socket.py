"""A client so light that thousands of them time the server rather than themselves."""

import asyncio

import msgpack
from websockets.frames import Frame, Opcode

UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def frame(**request):
    return Frame(Opcode.BINARY, msgpack.packb(request)).serialize(mask=True)


class BareSocket(asyncio.Protocol):
    """Sends `first` once it is connected. It decodes nothing, but looks for words in what it is sent.

    `watching` is set by a match's state, and `on_reveal` is called for each reveal.
    """

    def __init__(self, first, on_reveal):
        self._first, self._on_reveal = first, on_reveal
        self.watching, self.refused = asyncio.Event(), 0

    @classmethod
    async def watch(cls, port, hello, match, on_reveal):
        socket = cls(frame(type="hello", protocol=1, **hello) + frame(type="watch", match=match), on_reveal)
        await asyncio.get_running_loop().create_connection(lambda: socket, "127.0.0.1", port)
        await socket.watching.wait()
        return socket

    def send(self, frames):
        if not self.transport.is_closing():
            self.transport.write(frames)

    def connection_made(self, transport):
        self.transport = transport
        transport.write(UPGRADE)

    def data_received(self, data):
        if b"revealed" in data:
            self._on_reveal()
        elif data.startswith(b"HTTP/1.1 101"):
            self.transport.write(self._first)
        elif b"boards" in data:
            self.watching.set()
        self.refused += b"\xa5error" in data
