"""Real PostgreSQL, PgBouncer and Redis servers, started on loopback in a temporary folder, and a load balancer."""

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
from urllib.parse import urlsplit

import pytest

from tests.support.ports import free_port

both_databases = pytest.mark.parametrize("db", ["sqlite", "postgres"], indirect=True)


# PostgreSQL and PgBouncer refuse to run as root.
_USER = "postgres" if os.geteuid() == 0 else None


class Postgres:
    """Its databases belong to `logik`, an ordinary role. With a `trustme` certificate, it offers TLS."""

    program = shutil.which("pg_ctl") or max(map(str, Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")), default=None)

    def __init__(self, folder, certificate=None):
        self.folder = folder
        self.port = free_port()
        self._numbers = itertools.count()
        self._has_role = False
        self._tls = "on" if certificate else "off"
        if _USER:
            shutil.chown(folder, _USER)
        self._run("initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        if certificate:
            for name in "server.crt", "server.key":
                file = folder / "data" / name
                certificate.private_key_and_cert_chain_pem.write_to_path(file)
                file.chmod(0o600)
                if _USER:
                    shutil.chown(file, _USER)

    @property
    def pid(self):
        return int((self.folder / "data" / "postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c ssl={self._tls}"
        options += " -c deadlock_timeout=50ms"  # So that one is logged before a node gives up on its lock.
        try:
            self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)
        except subprocess.CalledProcessError as error:
            error.add_note(self.log())
            raise

    def stop(self):
        """As in a crash, with nothing flushed."""
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def log(self):
        return (self.folder / "log").read_text()

    def new_database(self):
        name = f"logik{next(self._numbers)}"
        as_superuser = "-h", "127.0.0.1", "-p", str(self.port), "-U", "postgres"
        if not self._has_role:
            self._run("createuser", *as_superuser, "logik")
            self._has_role = True
        self._run("createdb", *as_superuser, "--owner", "logik", name)
        return f"postgresql://logik:hunter2@127.0.0.1:{self.port}/{name}"

    def _run(self, tool, *arguments):
        command = [Path(self.program).resolve().with_name(tool), *arguments]
        subprocess.run(command, cwd=self.folder, user=_USER, check=True, stdout=subprocess.DEVNULL)


class _Foreground:
    """A server that is one process, and stays in the foreground."""

    def _start(self, *arguments, user=None):
        command = [self.program, *arguments]
        self._process = subprocess.Popen(command, cwd=self.folder, user=user, stdout=subprocess.DEVNULL)
        self.pid = self._process.pid
        while self._process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.01)
        raise RuntimeError(f"{type(self).__name__} did not start")

    def stop(self):
        self._process.kill()
        self._process.wait()


class Redis(_Foreground):
    program = shutil.which("redis-server")

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        self._start("--bind", "127.0.0.1", "--port", str(self.port), "--save", "")


class PgBouncer(_Foreground):
    """In transaction mode. It deals its backends out in turn, so that no client keeps one by luck."""

    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")

    def __init__(self, folder, postgres):
        self.folder = folder
        self.port = free_port()
        if _USER:
            shutil.chown(folder, _USER)
        (folder / "users").write_text('"logik" "hunter2"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\nserver_round_robin = 1\n"
        )

    def start(self):
        self._start("--quiet", "pgbouncer.ini", user=_USER)


def through(port, url):
    """The same database, by way of another port."""
    return url.replace(f":{urlsplit(url).port}/", f":{port}/")


@contextmanager
def running(kind, *arguments):
    if not kind.program:
        pytest.skip(f"{kind.__name__} is not installed")
    with tempfile.TemporaryDirectory() as folder:
        server = kind(Path(folder), *arguments)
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
