"""Silences a busy node at a chosen byte of its talk with PostgreSQL, and times how long that stops another node."""

import asyncio
import itertools
import signal
import time
from contextlib import suppress
from math import inf
from urllib.parse import urlsplit

from tests.support.host import MISS, WHITE_CODE
from tests.support.services import through

LONGEST_STALL = 15
FAULTS = "cut", "cut one connection", "freeze"

_PLAYERS = 8
_CLOCK = 3


class Cable:
    """Carries a node's connections. A cut one passes nothing more: no byte, no FIN and no RST.

    `carried` counts the bytes, both ways.
    """

    def __init__(self, url):
        self._far_url = url
        self.carried = 0
        self._strike_at = inf
        self._links = set()
        self._cut = set()
        self._all_cut = False
        self._carriers = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = through(self._server.sockets[0].getsockname()[1], self._far_url)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self._hang_up(self._links)
        await asyncio.gather(*self._carriers)

    def strike_after(self, count, fault, process=None):
        """Gives a future, which is done once the fault has struck."""
        self._strike_at = self.carried + count
        self._fault = fault
        self._process = process
        self._struck = asyncio.get_running_loop().create_future()
        return self._struck

    def mend(self):
        self._hang_up(self._links if self._all_cut else self._cut)
        self._all_cut = False
        if self._fault == "freeze":
            self._process.send_signal(signal.SIGCONT)

    def _hang_up(self, links):
        for link in list(links):
            for writer in link.writers:
                writer.transport.abort()
            self._links.discard(link)
        self._cut.clear()

    def _strike(self, link):
        self._strike_at = inf
        if self._fault == "freeze":
            self._process.send_signal(signal.SIGSTOP)
        else:
            self._cut.add(link)
            self._all_cut = self._fault == "cut"
        self._struck.set_result(time.monotonic())

    def _is_cut(self, link):
        return self._all_cut or link in self._cut

    async def _connect(self, reader, writer):
        self._carriers.append(asyncio.current_task())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", urlsplit(self._far_url).port)
        link = _Link(writer, far_writer)
        self._links.add(link)
        if not self._server.is_serving():
            self._hang_up([link])
        await asyncio.gather(self._pass(link, reader, far_writer), self._pass(link, far_reader, writer))

    async def _pass(self, link, reader, writer):
        with suppress(OSError):
            while chunk := await reader.read(65536):
                if not self._is_cut(link):
                    writer.write(self._let_through(link, chunk))
        if not self._is_cut(link):
            writer.close()
            self._links.discard(link)

    def _let_through(self, link, chunk):
        room = self._strike_at - self.carried
        self.carried += len(chunk)
        if room >= len(chunk):
            return chunk
        self._strike(link)
        return chunk[:room] if self._is_cut(link) else chunk


class _Link:
    def __init__(self, *writers):
        self.writers = writers


class Partition:
    """`victim` reaches the database by `cable`. To be frozen, it must be a process."""

    def __init__(self, cable, victim, healthy):
        self._cable = cable
        self._victim = victim
        self._healthy = healthy
        self._round_bytes = None

    async def stall(self, fault, random):
        """The seconds from the fault until the healthy node has done everything that the victim's locks could stop."""
        await _recovered(self._victim)
        players = [await self._victim.player() for _ in range(_PLAYERS)]
        if self._round_bytes is None:
            await _play_a_round(players)  # The first one also prepares the statements.
            before = self._cable.carried
            await _play_a_round(players)
            self._round_bytes = self._cable.carried - before

        timed = await self._healthy.duel(clock=_CLOCK, rows=30)
        process = self._victim.program.process if fault == "freeze" else None
        struck = self._cable.strike_after(random.randrange(self._round_bytes), fault, process)
        over = asyncio.Event()
        bystanders = asyncio.create_task(_keep_moving(*timed, over))
        busy = asyncio.create_task(_keep_playing(players))
        try:
            async with asyncio.timeout(60):
                await asyncio.wait([struck, busy], return_when=asyncio.FIRST_COMPLETED)
                assert struck.done(), busy.result()
                busy.cancel()
                await self._take_over(players)
                stall = time.monotonic() - struck.result()
                over.set()
                await bystanders
        finally:
            busy.cancel()
            bystanders.cancel()
            await asyncio.gather(busy, bystanders, return_exceptions=True)
            self._cable.mend()
        for node in self._victim, self._healthy:
            await node.clear()
        return stall

    async def _take_over(self, players):
        """The victim's players come over and end their matches. Then two others are paired, play, and are rated."""
        for player in players:
            returned = await self._healthy.again(player)
            for match in returned.welcome["matches"]:
                reply = await resent(returned, "resign", match=match)
                assert reply["type"] == "ok" or reply["code"] == "match_over", reply
        newcomers = [await self._healthy.connect() for _ in range(2)]
        for newcomer in newcomers:
            await _succeeds(newcomer, "hello", protocol=1, name="Cy")
        await _play_a_round(newcomers, rows=9)  # Other terms than those of the victim's queue entries.


async def resent(peer, kind, **fields):
    """The first answer that is not `unavailable`."""
    while (reply := await peer.ask(kind, **fields)).get("code") == "unavailable":
        await asyncio.sleep(0.1)
    return reply


async def _succeeds(peer, kind, **fields):
    reply = await resent(peer, kind, **fields)
    assert reply["type"] == "ok", reply


async def _recovered(node):
    async with asyncio.timeout(60):
        while (await node.get("/healthz"))[0] != 200:
            await asyncio.sleep(0.1)


async def _play_a_round(players, **settings):
    async def play(player):
        await _succeeds(player, "queue", settings=settings)
        match = (await player.next("paired"))["match"]
        await _succeeds(player, "set_code", match=match, round=1, code=WHITE_CODE)
        for turn, guess in (1, MISS), (2, WHITE_CODE):
            await player.next("prompt", match=match, turn=turn)
            await _succeeds(player, "guess", match=match, round=1, turn=turn, guess=guess)
        await player.next("ended", match=match)

    async with asyncio.TaskGroup() as group:
        for player in players:
            group.create_task(play(player))


async def _keep_playing(players):
    while True:
        await _play_a_round(players)


async def _keep_moving(match, white, black, over):
    """Their clock is shorter than a stall, so a move is refused if they are charged for one."""
    for turn in itertools.count(1):
        last = over.is_set()
        for player in white, black:
            await _succeeds(player, "guess", match=match, round=1, turn=turn, guess=MISS)
        if last:
            await _succeeds(white, "resign", match=match)
            return
        with suppress(TimeoutError):
            await asyncio.wait_for(over.wait(), 0.6)
