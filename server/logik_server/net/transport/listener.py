"""The listening port and all its sockets."""

import asyncio
import errno
import os
from collections import Counter, deque
from collections.abc import Callable
from ssl import SSLContext

from websockets.frames import CloseCode
from websockets.http11 import Request

from logik_server.config.errors import CannotStart
from logik_server.config.limits import PERIOD
from logik_server.config.options import Options
from logik_server.net.transport.addresses import address_group
from logik_server.net.transport.socket import Socket
from logik_server.runtime.budget import Budget
from logik_server.runtime.metrics import Metrics
from logik_server.runtime.tasks import Tasks

_BACKLOG = 4096
_READ_PAUSE = 0.002
_PEAK_TIMES = 5
_PEAK_BURST = 20


class Listener:
    """The limits here only stop a flood of bare sockets. Those that a client is told about are `Admission`'s."""

    def __init__(
        self, options: Options, metrics: Metrics, most_sockets: float, is_proxy: Callable[[str], bool]
    ) -> None:
        self.limits = options.limits
        self._clock = options.clock
        self._metrics = metrics
        self._most_sockets = most_sockets
        self._is_proxy = is_proxy
        self._loop = asyncio.get_running_loop()
        self._sockets: set[Socket] = set()
        self._by_address: Counter[str] = Counter()
        fetches = self.limits.fetches_per_address
        # The first has a burst for a whole room that loads the page. The second spreads it out, so that no pass of the
        # event loop is long.
        self._fetches = (
            Budget(fetches / PERIOD, fetches, self._loop.time),
            Budget(_PEAK_TIMES * fetches / PERIOD, _PEAK_BURST, self._loop.time),
        )
        self._unflushed: list[Socket] = []
        self._unread: deque[Socket] = deque()
        self._stopping = False
        self._tasks = Tasks()

    async def bind(self, host: str, port: int, tls: SSLContext | None) -> list[tuple[str, int]]:
        """Gives the addresses that are bound."""
        try:
            self._server = await self._loop.create_server(
                lambda: Socket(self),
                host,
                port,
                backlog=_BACKLOG,
                ssl=tls,
                ssl_handshake_timeout=self.limits.hello_seconds if tls else None,
                start_serving=False,
            )
        except (OSError, UnicodeError) as error:
            raise CannotStart(_explain(error, host, port)) from None
        self._asked = host, port
        addresses = [socket.getsockname()[:2] for socket in self._server.sockets]
        if len({port for _host, port in addresses}) > 1:
            # Port 0 on a name with several addresses gives each its own port.
            self._server.close()
            return await self.bind(host, addresses[0][1], tls)
        return addresses

    async def accept(self, requested: Callable[[Socket, Request], None]) -> None:
        """`requested` must lead to `socket.upgrade` or `socket.respond`."""
        self.requested = requested
        try:
            await self._server.start_serving()
        except OSError as error:
            raise CannotStart(_explain(error, *self._asked)) from None
        self._tasks.start(self._keep_ticking())

    def opened(self, socket: Socket) -> None:
        address = address_group(socket.peer_address)
        self._sockets.add(socket)
        self._by_address[address] += 1
        # A browser opens several sockets to load a page.
        greedy = self._by_address[address] > 4 * self.limits.connections_per_address + 64
        if len(self._sockets) > self._most_sockets or (greedy and not self._is_proxy(socket.peer_address)):
            self._cut_off(socket)

    def may_begin(self, socket: Socket) -> bool:
        """One fetch too many is read later. A refusal would break a page, and let a loop come straight back."""
        if self._is_proxy(socket.peer_address):
            return True
        address = address_group(socket.peer_address)
        wait = max([budget.wait(address) for budget in self._fetches])
        if wait > self.limits.hello_seconds:
            self._cut_off(socket)
            return False
        for budget in self._fetches:
            budget.charge(address)
        if wait:
            self._loop.call_later(wait, self._resume, socket)
        return wait == 0

    def lost(self, socket: Socket) -> None:
        address = address_group(socket.peer_address)
        self._sockets.discard(socket)
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]

    def read_later(self, socket: Socket) -> None:
        if not self._unread:
            self._loop.call_later(_READ_PAUSE, self._read_next)
        self._unread.append(socket)

    def flush_soon(self, socket: Socket) -> None:
        if not self._unflushed:
            self._loop.call_soon(self._flush)
        self._unflushed.append(socket)

    def stop_reading(self) -> None:
        self._stopping = True
        self._server.close()
        for socket in self._sockets:
            socket.set_reading(False)

    async def close(self, patience: float) -> None:
        """Say that the server is going, and cut off whoever has not hung up in time."""
        await self._tasks.stop()
        for socket in list(self._sockets):
            socket.set_reading(True)
            socket.close(CloseCode.SERVICE_RESTART, "the server is stopping")
        deadline = self._loop.time() + patience
        while self._sockets:
            await asyncio.sleep(0.005)
            if self._loop.time() > deadline:
                for socket in list(self._sockets):
                    socket.abort()

    def _cut_off(self, socket: Socket) -> None:
        self._metrics.refusals.labels("cut_off").inc()
        socket.abort()

    def _read_next(self) -> None:
        socket = self._unread.popleft()
        if self._unread:
            self._loop.call_later(_READ_PAUSE, self._read_next)
        self._resume(socket)

    def _resume(self, socket: Socket) -> None:
        if not self._stopping:
            socket.read_more()

    def _flush(self) -> None:
        sockets, self._unflushed = self._unflushed, []
        for socket in sockets:
            socket.flush()

    async def _keep_ticking(self) -> None:
        while True:
            due = self._clock.monotonic() + 1
            await self._clock.sleep(1)
            self._metrics.loop_lag_seconds.observe(max(self._clock.monotonic() - due, 0))
            for socket in list(self._sockets):
                socket.tick()


def _explain(error: OSError | UnicodeError, host: str, port: int) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"Port {port} is already in use, perhaps by another Logik server. Choose another with --port."
    if number and number > 0:
        return f"Cannot listen on {host} port {port}: {os.strerror(number)}."
    return f"Cannot listen on {host} port {port}: that is not an address of this machine."
