"""A real server on a real port and a real database, inside the test's event loop."""

import asyncio
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

from logik_client import connect
from logik_server.embedding import Limits, Options, serve
from tests.support.clock import FakeClock
from tests.support.peer import PATIENCE, Peer
from tests.support.ports import free_port

CODES = WHITE_CODE, BLACK_CODE = [0, 3, 3, 7, 1], [6, 5, 4, 4, 2]
MISS = [0, 0, 1, 1, 2]


async def until(condition):
    """For what another thread or process does with no way to say so."""
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.005)


class Table:
    """Seats bare peers and library clients at whatever server `url` names."""

    url = None

    def __init__(self):
        self._peers = []
        self._clients = AsyncExitStack()

    async def connect(self, text=False, **options):
        self._peers.append(await Peer.connect(self.url, text, **options))
        return self._peers[-1]

    async def player(self, name="Ada", text=False, headers=None, **fields):
        return await (await self.connect(text, additional_headers=headers)).hello(name=name, **fields)

    async def again(self, peer):
        return await self.player(token=peer.token)

    async def guest(self):
        return await (await self.connect()).hello(guest=True)

    async def client(self, name=None, url=None, **options):
        return await self._clients.enter_async_context(connect(url or self.url, name=name, **options))

    async def duel(self, codes=CODES, private=False, **settings):
        """A match with both seats taken and, unless `codes` is None, both codes set."""
        white, black = await self.player("Ada"), await self.player("Bo")
        match = await white.create(settings=settings, private=private)
        await black.ok("join", match=match)
        for player, code in zip((white, black), codes or (), strict=False):
            await player.set_code(match, code)
        return match, white, black

    async def rated(self, first, second, winner, **settings):
        """A rated challenge that `winner` wins in one row. With `None` it is a draw."""
        match = await first.create(settings=settings, opponent=second.tag, rated=True)
        await second.ok("join", match=match)
        return await self._one_row(match, first, second, winner)

    async def queued(self, winner, loser):
        """A match from the queue that is won in one row."""
        for player in winner, loser:
            await player.ok("queue")
        match = (await winner.next("paired"))["match"]
        await loser.next("paired")
        return await self._one_row(match, winner, loser, winner)

    async def _one_row(self, match, first, second, winner):
        for player in first, second:
            await player.set_code(match, WHITE_CODE)
        for player in first, second:
            await player.guess(match, 1, WHITE_CODE if winner in (player, None) else MISS)
        return match

    async def get(self, path, method="GET", headers=(), host=None, version="1.1", ssl=None):
        """The status, headers and body of an HTTP request."""
        address = urlsplit(self.url)
        reader, writer = await asyncio.open_connection(address.hostname, address.port, ssl=ssl)
        lines = f"{method} {path} HTTP/{version}", f"Host: {host or address.netloc}", "Connection: close", *headers
        writer.write(("\r\n".join(lines) + "\r\n\r\n").encode())
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        status, *fields = head.decode().split("\r\n")
        return int(status.split()[1]), dict(field.split(": ", 1) for field in fields), body

    async def clear(self):
        await self._clients.aclose()
        for peer in self._peers:
            peer.drop()


class Host(Table):
    def __init__(self, db, clock=None, **options):
        super().__init__()
        self.db, self.port = db, free_port()
        self.clock = clock or FakeClock()
        self.options = {"limits": Limits().without_rates(), "time_zone": "UTC", **options}
        self._running = AsyncExitStack()

    @property
    def node(self):
        return self.server.node

    def feature(self, kind):
        return next(each for each in self.node.features if isinstance(each, kind))

    async def start(self):
        options = Options(db=self.db, port=self.port, clock=self.clock, **self.options)
        self.server = await self._running.enter_async_context(serve(options))
        self.url = self.server.url
        return self

    async def stop(self):
        await self._running.aclose()

    async def restart(self, after=0, **options):
        await self.stop()
        self.clock.jump(after)
        self.options |= options
        await self.start()

    async def close(self):
        await self.clear()
        await self.stop()


async def turn(match, white, black, number, guesses=(MISS, MISS)):
    await asyncio.gather(white.guess(match, number, guesses[0]), black.guess(match, number, guesses[1]))
