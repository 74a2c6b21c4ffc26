"""Real PostgreSQL and Redis servers, started on loopback in a temporary folder, and a load balancer."""

import asyncio
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.ports import free_port

both_databases = pytest.mark.parametrize("db", ["sqlite", "postgres"], indirect=True)


class Postgres:
    program = shutil.which("pg_ctl") or max(map(str, Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")), default=None)

    def __init__(self, folder):
        self.folder, self.port, self._numbers = folder, free_port(), itertools.count()
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-D", "data", "-U", "logik", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    @property
    def pid(self):
        return int((self.folder / "data" / "postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        try:
            self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)
        except subprocess.CalledProcessError as error:
            error.add_note((self.folder / "log").read_text())
            raise

    def stop(self):
        """As in a crash, with nothing flushed."""
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def new_database(self):
        name = f"logik{next(self._numbers)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "logik", name)
        return f"postgresql://logik:hunter2@127.0.0.1:{self.port}/{name}"

    def _run(self, tool, *arguments):
        command = [Path(self.program).resolve().with_name(tool), *arguments]
        subprocess.run(command, cwd=self.folder, user=self._user, check=True, stdout=subprocess.DEVNULL)


class Redis:
    program = shutil.which("redis-server")

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        self.pid = self._process.pid
        while self._process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.01)
        raise RuntimeError("Redis did not start")

    def stop(self):
        self._process.kill()
        self._process.wait()


@contextmanager
def running(kind):
    if not kind.program:
        pytest.skip(f"{kind.__name__} is not installed")
    with tempfile.TemporaryDirectory() as folder:
        server = kind(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()


class Balancer:
    """Gives each new connection to the next node that takes it."""

    def __init__(self, nodes):
        self._nodes, self._turns = nodes, itertools.count()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"ws://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/ws"
        return self

    async def __aexit__(self, *_):
        self._server.close()

    async def _relay(self, reader, writer):
        first = next(self._turns)
        for turn in range(first, first + len(self._nodes)):
            with suppress(OSError):
                back, onward = await asyncio.open_connection("127.0.0.1", self._nodes[turn % len(self._nodes)].port)
                await asyncio.gather(self._pass(reader, onward), self._pass(back, writer))
                break
        writer.close()

    async def _pass(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()
