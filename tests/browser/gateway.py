"""A reverse proxy on loopback that serves a host under `/logik/`, and can fail or tamper."""

import asyncio
from contextlib import suppress

from tests.browser.chromium import LAN_NAME


class Gateway:
    """`down` alters what the server sends, and must keep its length. `strays` are requests outside the prefix.

    `turned_away` has the method and path of each request that came while the host was stopped, and `forwarded`
    those of the others. A request whose path ends with one of `losing` is lost, which takes that off the list.
    """

    def __init__(self, host):
        self.host, self.strays = host, []
        self.turned_away, self.forwarded = [], []
        self.down = lambda data: data
        self.losing = []
        self._open, self._flowing = asyncio.Event(), asyncio.Event()
        self._dead = set()
        self._writers, self._relays = set(), set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://{LAN_NAME}:{self._server.sockets[0].getsockname()[1]}/logik/"
        self.mend()
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        self.mend()
        await asyncio.gather(*self._relays)

    def cut(self):
        """Drop every connection, and keep new ones waiting."""
        self._open.clear()
        for writer in self._writers:
            writer.transport.abort()

    def stall(self):
        """Hold up all that the server sends."""
        self._flowing.clear()

    def mend(self):
        self._open.set()
        self._flowing.set()

    def silence(self):
        """The present connections stay open and bring nothing more, as when a phone has changed networks."""
        self._dead |= self._writers

    async def _relay(self, reader, writer):
        self._relays.add(asyncio.current_task())
        self._writers.add(writer)
        with suppress(OSError, asyncio.IncompleteReadError):
            line = await reader.readline()
            await self._open.wait()
            if self._loses(line):
                writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 1000\r\n\r\n")  # Or Chromium would ask again itself.
            elif line.startswith((b"GET /logik/", b"HEAD /logik/")):
                await self._forward(line, reader, writer)
            elif line:
                self.strays.append(line)
        writer.close()

    def _loses(self, line):
        path = line.decode().rpartition(" ")[0]
        ending = next((each for each in self.losing if path.endswith(each)), None)
        if ending:
            self.losing.remove(ending)
        return bool(ending)

    async def _forward(self, line, reader, writer):
        try:
            answers, requests = await asyncio.open_connection("127.0.0.1", self.host.port)
        except ConnectionRefusedError:
            self.turned_away.append(line.decode().rpartition(" ")[0])
            writer.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
            return
        self.forwarded.append(line.decode().rpartition(" ")[0])
        fields = await reader.readuntil(b"\r\n\r\n")
        requests.write(line.replace(b"/logik", b"", 1) + fields.replace(b"keep-alive", b"close"))
        await asyncio.gather(self._pass_up(reader, requests), self._pass_down(answers, writer))

    async def _pass_up(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def _pass_down(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                await self._flowing.wait()
                if writer not in self._dead:
                    writer.write(self.down(data))
        if writer not in self._dead:
            writer.close()
