"""The listening port and all its sockets."""

import asyncio
import errno
import os
from collections.abc import Callable

from websockets.frames import CloseCode
from websockets.http11 import Request

from logik_server.clock import Clock
from logik_server.errors import CannotStart
from logik_server.limits import Limits
from logik_server.net.socket import Socket
from logik_server.tasks import Tasks

_BACKLOG = 4096


class Listener:
    def __init__(self, requested: Callable[[Socket, Request], None], clock: Clock, limits: Limits) -> None:
        self.sockets: set[Socket] = set()
        self.limits = limits
        self._requested, self._clock = requested, clock
        self._unflushed: list[Socket] = []
        self._tasks = Tasks()

    async def listen(self, host: str, port: int) -> list[tuple[str, int]]:
        """Start accepting, and give the addresses that are bound."""
        self._loop = asyncio.get_running_loop()
        try:
            self._server = await self._loop.create_server(lambda: Socket(self), host, port, backlog=_BACKLOG)
        except (OSError, UnicodeError) as error:
            raise CannotStart(_explain(error, host, port)) from None
        addresses = [socket.getsockname()[:2] for socket in self._server.sockets]
        if len({port for _, port in addresses}) > 1:
            # Port 0 on a name with several addresses gives each its own port.
            self._server.close()
            return await self.listen(host, addresses[0][1])
        self._tasks.start(self._keep_ticking())
        return addresses

    def requested(self, socket: Socket, request: Request) -> None:
        self._requested(socket, request)

    def flush_soon(self, socket: Socket) -> None:
        if not self._unflushed:
            self._loop.call_soon(self._flush)
        self._unflushed.append(socket)

    def stop_reading(self) -> None:
        self._server.close()
        for socket in self.sockets:
            socket.set_reading(False)

    async def close(self, patience: float) -> None:
        """Say that the server is going, and cut off whoever has not hung up in time."""
        await self._tasks.stop()
        for socket in list(self.sockets):
            socket.set_reading(True)
            socket.close(CloseCode.SERVICE_RESTART, "the server is stopping")
        deadline = self._loop.time() + patience
        while self.sockets:
            await asyncio.sleep(0.005)
            if self._loop.time() > deadline:
                for socket in list(self.sockets):
                    socket.abort()

    def _flush(self) -> None:
        sockets, self._unflushed = self._unflushed, []
        for socket in sockets:
            socket.flush()

    async def _keep_ticking(self) -> None:
        while True:
            await self._clock.sleep(1)
            for socket in list(self.sockets):
                socket.tick()


def _explain(error: OSError | UnicodeError, host: str, port: int) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"Port {port} is already in use, perhaps by another Logik server. Choose another with --port."
    cause = os.strerror(number) if number and number > 0 else "that is not an address of this machine"
    return f"Cannot listen on {host} port {port}: {cause}."
