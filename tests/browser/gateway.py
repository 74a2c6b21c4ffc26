"""A reverse proxy on loopback that serves a host under `/logik/`, and can fail or tamper."""

import asyncio
from contextlib import suppress

from tests.browser.chromium import LAN_NAME


class Gateway:
    """`down` alters what the server sends, and must keep its length. `strays` are requests outside the prefix."""

    def __init__(self, host):
        self.host, self.strays = host, []
        self.down = lambda data: data
        self._open = asyncio.Event()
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

    def mend(self):
        self._open.set()

    async def _relay(self, reader, writer):
        self._relays.add(asyncio.current_task())
        self._writers.add(writer)
        with suppress(OSError):
            line = await reader.readline()
            await self._open.wait()
            if line.startswith(b"GET /logik/"):
                answers, requests = await asyncio.open_connection("127.0.0.1", self.host.port)
                requests.write(line.replace(b"/logik", b"", 1))
                await asyncio.gather(_pass(reader, requests, bytes), _pass(answers, writer, lambda d: self.down(d)))
            elif line:
                self.strays.append(line)
        writer.close()


async def _pass(reader, writer, alter):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(alter(data))
    writer.close()
