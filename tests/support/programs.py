"""The installed `logik` command, as real processes."""

import asyncio
import os
import re
import shutil
import sysconfig
import tempfile
from asyncio.subprocess import PIPE
from contextlib import suppress
from pathlib import Path

from tests.support.host import Table
from tests.support.peer import PATIENCE
from tests.support.ports import free_port

# The command prints its own path in its advice. Through a link, screens are the same wherever the checkout is.
_FOLDER = tempfile.TemporaryDirectory(dir="/tmp")
LOGIK = f"{_FOLDER.name}/logik"
Path(LOGIK).symlink_to(shutil.which("logik", path=sysconfig.get_path("scripts")))

_OWN_TRACEBACK = re.compile(r"(?<!! )Traceback")  # After "! ", the arena quotes a solver's errors.


class Program:
    """`out` and `err` hold all that it has written so far."""

    def __init__(self, process, out=None, keys=None):
        self.process = process
        self.out = self.err = ""
        self._seen = 0
        self._keys = keys or process.stdin
        self._written = asyncio.Event()
        streams = {"out": out or process.stdout, "err": process.stderr}
        self._readers = asyncio.gather(*(self._read(name, stream) for name, stream in streams.items() if stream))

    @classmethod
    async def start(cls, *arguments, env=None, program=LOGIK):
        command = program, *map(str, arguments)
        streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
        return cls(await asyncio.create_subprocess_exec(*command, env=os.environ | (env or {}), **streams))

    @classmethod
    async def start_at_terminal(cls, *arguments, env=None, program=LOGIK):
        outside, inside = os.openpty()
        streams = {"stdin": inside, "stdout": inside, "stderr": inside}
        # In a session of its own, a prompt for a password cannot reach the developer's terminal.
        options = {"env": os.environ | (env or {}), "start_new_session": True}
        process = await asyncio.create_subprocess_exec(program, *arguments, **options, **streams)
        os.close(inside)
        terminal, out = os.fdopen(outside, "r+b", buffering=0), asyncio.StreamReader()
        await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(out), terminal)
        return cls(process, out, terminal)

    def children(self):
        """Their folders in /proc."""
        found = []
        for status in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):
                found += [status.parent] * (f"PPid:\t{self.process.pid}\n" in status.read_text())
        return found

    def type(self, text):
        self._keys.write(text.encode() if isinstance(text, str) else text)

    def end_input(self):
        self._keys.close()

    async def says(self, pattern):
        """Wait for a pattern to appear after the last one that was waited for."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not (found := re.compile(pattern).search(self.out, self._seen)):
                    assert not self._readers.done(), f"ended without saying {pattern!r}:\n{self.out}\n{self.err}"
                    self._written.clear()
                    await self._written.wait()
        except TimeoutError:
            raise AssertionError(f"never said {pattern!r}:\n{self.out}\n{self.err}") from None
        self._seen = found.end()
        return found

    async def exit_code(self):
        try:
            await asyncio.wait_for(asyncio.gather(self.process.wait(), asyncio.shield(self._readers)), 3 * PATIENCE)
        except TimeoutError:
            raise AssertionError(f"did not exit:\n{self.out}\n{self.err}") from None
        assert not _OWN_TRACEBACK.search(self.out + self.err), self.out + self.err
        return self.process.returncode

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()
        await self._readers

    async def _read(self, name, stream):
        data = b""
        try:
            while chunk := await stream.read(65536):
                data += chunk
                setattr(self, name, data.decode(errors="replace"))
                self._written.set()
        except OSError:
            pass  # This is how a terminal ends.
        finally:
            asyncio.get_running_loop().call_later(0.01, self._written.set)


class ServerProcess(Table):
    def __init__(self, *flags, env=None):
        super().__init__()
        self.flags, self.env, self.port = flags, env, free_port()

    async def start(self):
        self.program = await Program.start("serve", "--port", self.port, *self.flags, env=self.env)
        self.url = (await self.program.says(r"wss?://127\.0\.0\.1:\d+/ws"))[0]
        return self

    async def kill(self):
        await self.program.kill()

    async def close(self):
        await self.clear()
        await self.kill()
