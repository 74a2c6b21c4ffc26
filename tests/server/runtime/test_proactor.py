"""Asyncio's code for serving on Windows runs anywhere. Only the system's own accept is stood in for."""

import asyncio
import runpy
import socket
import sys
from asyncio.proactor_events import BaseProactorEventLoop

import pytest

from logik_server.runtime import proactor
from tests.support.peer import PATIENCE


class IocpProactor:
    """Its first client hangs up before it is accepted."""

    def __init__(self):
        self._has_failed = False

    def accept(self, listener):
        return asyncio.create_task(self._accept(listener))

    async def _accept(self, listener):
        if not self._has_failed:
            self._has_failed = True
            raise OSError(22, "The specified network name is no longer available")
        return await asyncio.get_running_loop().sock_accept(listener)


class ProactorEventLoop(asyncio.SelectorEventLoop):
    _start_serving = BaseProactorEventLoop._start_serving

    def __init__(self, proactor):
        super().__init__()
        self._proactor, self._accept_futures = proactor, {}


@pytest.fixture
def windows_loop(monkeypatch):
    for stand_in in IocpProactor, ProactorEventLoop:
        monkeypatch.setattr(asyncio, stand_in.__name__, stand_in, raising=False)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        return runpy.run_path(proactor.__file__)["new_event_loop"]


def test_a_server_on_windows_goes_on_listening_after_a_failed_accept(windows_loop):
    def greet(_reader, writer):
        writer.write(b"hello")
        writer.close()

    async def visit():
        async with await asyncio.start_server(greet, "127.0.0.1", 0) as server, asyncio.timeout(PATIENCE):
            reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
            greeting = await reader.read()
            writer.close()
            return greeting

    with asyncio.Runner(loop_factory=windows_loop) as runner:
        assert runner.run(visit()) == b"hello"


async def test_accepting_ends_once_the_listener_is_closed():
    with socket.socket() as listener:
        pass
    with pytest.raises(OSError, match="no longer available"):
        await proactor.accept_at_last(IocpProactor().accept, listener)
