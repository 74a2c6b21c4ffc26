"""Stands between a client and a real server, to lose, alter or cut what passes."""

import asyncio
from contextlib import suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed, InvalidHandshake


class Cut(Exception):
    """Raised by a filter to drop the connection in place of passing a message on."""


class Proxy:
    """`up` and `down` are given each message, and return the messages to pass on in its place."""

    def __init__(self, target):
        self.target = target
        self.up = self.down = lambda message: [message]
        self.connections = 0

    async def start(self):
        self._server = await serve(self._relay, "127.0.0.1", 0, close_timeout=0)
        self.url = f"ws://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/ws"
        return self

    async def close(self):
        self._server.close()
        await self._server.wait_closed()

    def cut_once(self, direction, **fields):
        def cut(message):
            if all(message.get(key) == value for key, value in fields.items()):
                setattr(self, direction, lambda message: [message])
                raise Cut
            return [message]

        setattr(self, direction, cut)

    async def _relay(self, client):
        self.connections += 1
        with suppress(OSError, InvalidHandshake):  # The server is restarting.
            async with connect(self.target, proxy=None, close_timeout=0) as server:
                await asyncio.gather(self._pass(client, server, "up"), self._pass(server, client, "down"))

    async def _pass(self, source, sink, direction):
        with suppress(ConnectionClosed, Cut):
            async for frame in source:
                for message in getattr(self, direction)(msgpack.unpackb(frame)):
                    await sink.send(msgpack.packb(message))
        source.transport.abort()
        sink.transport.abort()
