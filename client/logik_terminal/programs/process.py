"""A command that answers each question with one line, and that can be ended with all that it has started."""

import asyncio
import os
import secrets
import signal
import subprocess
from contextlib import suppress
from typing import IO, cast

import psutil

from logik_protocol.translation import _

_LONGEST_ANSWER = 4096
_ERRORS_KEPT = 2048
_PIPE_BYTES = 2**16
_SECONDS_TO_EXIT = 1
_MARK = "LOGIK_PROGRAM"
"""A variable that is inherited, by which we find the children that have left the process group."""


class Misbehaved(Exception):
    """Its text says how."""


class Process:
    """It reads the pipes itself, because asyncio's streams take twice as long over a move."""

    def __init__(self, command: str) -> None:
        self.errors = b""
        """The end of its standard error."""
        self._loop = asyncio.get_running_loop()
        self._mark = secrets.token_hex(8)
        self._process = subprocess.Popen(
            command,
            shell=True,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {_MARK: self._mark},
            start_new_session=True,
        )
        self._pipes = cast(list[IO[bytes]], [self._process.stdin, self._process.stdout, self._process.stderr])
        self._stdin, self._stdout, self._stderr = self._pipes
        for pipe in self._pipes:
            os.set_blocking(pipe.fileno(), False)
        self._output = b""
        self._has_ended = False
        self._answered: asyncio.Future[None] = self._loop.create_future()
        self._loop.add_reader(self._stdout.fileno(), self._read_output)
        self._loop.add_reader(self._stderr.fileno(), self._read_errors)

    async def ask(self, question: str, seconds: float | None) -> str:
        """Blank lines are skipped. Raises `Misbehaved` unless exactly one other comes in time."""
        was_unasked = bool(self._output.strip())
        self._tell(question)
        if not self._has_spoken():
            self._answered = self._loop.create_future()
            deadline = self._loop.call_later(seconds, self._stop_waiting) if seconds else None
            await self._answered
            if deadline:
                deadline.cancel()
        answer, newline, rest = self._output.lstrip().partition(b"\n")
        if was_unasked or rest.strip() or len(self._output) > _LONGEST_ANSWER:
            raise Misbehaved(_("It wrote more than it was asked for. Notes belong on standard error."))
        if not newline and self._has_ended:
            raise Misbehaved(await self._how_it_ended())
        if not newline:
            raise Misbehaved(_("It gave no row in {seconds} s. Does it flush each line?", seconds=seconds or 0))
        self._output = b""
        return answer.decode(errors="replace")

    @property
    def unread(self) -> bytes:
        """What it wrote in place of an answer."""
        return self._output

    async def finish(self, last_words: str) -> None:
        """Gives it a moment to exit by itself, as it may have something to save."""
        with suppress(Misbehaved):
            self._tell(last_words)
        self._stdin.close()
        await self._exit_code()

    def kill(self) -> None:
        with suppress(OSError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get(_MARK) == self._mark:
                    process.kill()
        self._read_errors()
        self._loop.remove_reader(self._stdout.fileno())
        self._loop.remove_reader(self._stderr.fileno())
        for pipe in self._pipes:
            pipe.close()

    def _tell(self, text: str) -> None:
        """A program that has closed its input is found out by its answer."""
        try:
            if self._stdin.write(text.encode()) is None:
                raise Misbehaved(_("It does not read its input."))
        except BrokenPipeError:
            pass

    def _read_output(self) -> None:
        data = self._stdout.read(_PIPE_BYTES)
        self._output += data or b""
        if data == b"" or len(self._output) > _LONGEST_ANSWER:
            self._has_ended = True
            self._loop.remove_reader(self._stdout.fileno())
        if self._has_spoken() and not self._answered.done():
            self._answered.set_result(None)

    def _has_spoken(self) -> bool:
        return self._has_ended or b"\n" in self._output.lstrip()

    def _stop_waiting(self) -> None:
        self._read_output()  # It may have answered while we were suspended.
        if not self._answered.done():
            self._answered.set_result(None)

    def _read_errors(self) -> None:
        data = self._stderr.read(_PIPE_BYTES)
        self.errors = (self.errors + (data or b""))[-_ERRORS_KEPT:]
        if data == b"":
            self._loop.remove_reader(self._stderr.fileno())

    async def _how_it_ended(self) -> str:
        code = await self._exit_code()
        if code is None:
            return _("It closed its output.")
        return _("It exited with status {status}.", status=str(code if code >= 0 else 128 - code))

    async def _exit_code(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return await asyncio.to_thread(self._process.wait, _SECONDS_TO_EXIT)
        return None
