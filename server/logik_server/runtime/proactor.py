"""The event loop for Windows.

Asyncio's own closes a listening socket for good after one failed accept, as when a client hangs up early:
https://github.com/python/cpython/issues/93821. Its selector loop does not, but has no subprocesses and few sockets.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from socket import socket
from typing import TypeVar

T = TypeVar("T")

_PAUSE_SECONDS = 0.01


async def accept_at_last(accept: Callable[[socket], Awaitable[T]], listener: socket) -> T:
    """It fails only once the listener is closed."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(_PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket) -> asyncio.Future[object]:
            return asyncio.create_task(accept_at_last(super().accept, listener))

    def new_event_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
