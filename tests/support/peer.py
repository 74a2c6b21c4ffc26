"""A bare connection that shares no code with the client library, so that tests see the wire itself."""

import asyncio
import itertools
import json
import socket
from contextlib import suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

PATIENCE = 20


class Peer:
    """`log` keeps every message. `next` hands each one out once."""

    def __init__(self, socket, text):
        self.socket, self.text = socket, text
        self.log, self._unread = [], []
        self._ids = itertools.count(1)
        self._arrived = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, url, text=False, **options):
        return cls(await connect(url, proxy=None, ping_interval=None, max_size=None, **options), text)

    async def hello(self, **fields):
        self.welcome = await self.ok("hello", protocol=1, **fields)
        self.token, self.id = self.welcome["token"], (self.welcome["player"] or {}).get("id")
        self.tag = (self.welcome["player"] or {}).get("tag")
        return self

    async def send(self, kind, **fields):
        request = {"type": kind, "id": next(self._ids), **fields}
        await self.socket.send(json.dumps(request) if self.text else msgpack.packb(request))
        return request["id"]

    async def ask(self, kind, **fields):
        return await self.next("ok", "error", id=await self.send(kind, **fields))

    async def ok(self, kind, **fields):
        reply = await self.ask(kind, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def refused(self, kind, **fields):
        reply = await self.ask(kind, **fields)
        assert reply["type"] == "error" and reply["message"], reply
        return reply["code"]

    async def next(self, *kinds, **fields):
        async with asyncio.timeout(PATIENCE):
            while True:
                for message in self._unread:
                    if message["type"] in kinds and all(message.get(k) == v for k, v in fields.items()):
                        self._unread.remove(message)
                        return message
                if self._reader.done():
                    raise ConnectionError(f"closed while waiting for {kinds} {fields}")
                self._arrived.clear()
                await self._arrived.wait()

    async def heard(self, *kinds):
        """Every message of these kinds that the server has sent so far."""
        await self.ok("ping")
        return [message for message in self.log if message["type"] in kinds]

    async def state(self, match):
        await self.ok("ping")
        self._unread = [message for message in self._unread if message["type"] != "state"]
        await self.ok("watch", match=match)
        return await self.next("state", match=match)

    async def comes_to_see(self, match, condition):
        """A server that hears of another process's change reads the match again in the background."""
        async with asyncio.timeout(PATIENCE):
            while not condition(await self.state(match)):
                await asyncio.sleep(0.02)

    async def create(self, **fields):
        return (await self.ok("create", **fields))["match"]

    async def set_code(self, match, code, round=1):
        await self.ok("set_code", match=match, round=round, code=code)

    async def guess(self, match, turn, guess, round=1):
        await self.ok("guess", match=match, round=round, turn=turn, guess=guess)

    async def result(self, match):
        ended = await self.next("ended", match=match)
        return ended["outcome"], ended["winner"], ended["reason"]

    def events(self):
        return [message for message in self.log if "seq" in message and message["type"] != "state"]

    def forget(self):
        """For a long run, in which unread messages would pile up."""
        self.log.clear()
        self._unread.clear()

    def drop(self):
        self.socket.transport.abort()

    async def closed(self):
        """Wait for the server to hang up, and give its close code."""
        await asyncio.wait_for(asyncio.shield(self._reader), PATIENCE)
        return self.socket.close_code

    async def _read(self):
        with suppress(ConnectionClosed):
            async for frame in self.socket:
                assert isinstance(frame, str) == self.text
                message = json.loads(frame) if self.text else msgpack.unpackb(frame)
                self.log.append(message)
                self._unread.append(message)
                self._arrived.set()
        self._arrived.set()


def board(state, breaker, round=1):
    return next(each for each in state["boards"] if (each["breaker"], each["round"]) == (breaker, round))


async def page_connects(port, site, headers=None):
    """Whether a page at `http://site` may open a socket, if that address leads to this port on loopback."""
    way = {"sock": socket.create_connection(("127.0.0.1", port)), "additional_headers": headers}
    try:
        peer = await Peer.connect(f"ws://{site}/ws", origin=f"http://{site}", **way)
    except InvalidStatus as refusal:
        assert refusal.response.status_code == 403
        return False
    peer.drop()
    return True
