"""A command that answers each question with one line, and that can be ended with all that it has started."""

import os
import re
import secrets
import select
import signal
import subprocess
from contextlib import suppress
from time import monotonic
from typing import IO, cast

import psutil

from logik_protocol.translation import _

_ONE_LINE = re.compile(rb"\s*+([^\n]+)\n\s*")
_LONGEST_ANSWER = 4096
_ERRORS_KEPT = 2048
_PIPE_BYTES = 2**16
_SECONDS_TO_EXIT = 1
_SECONDS_TO_SAVE = 3


class Misbehaved(Exception):
    """Its text says how."""


def new_mark() -> str:
    """The name of a variable. Children inherit it, even those that leave their process group."""
    return f"LOGIK_PROGRAM_{secrets.token_hex(8)}"


def kill_marked(mark: str) -> None:
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if mark in process.environ():
                process.kill()


def _poll_for(*pipes: IO[bytes]) -> "select.poll":
    poll = select.poll()
    for pipe in pipes:
        poll.register(pipe, select.POLLIN)
    return poll


class Process:
    """It blocks, because an event loop would take as long over a move as all the rest does."""

    def __init__(self, command: str) -> None:
        self.output = b""
        """What it has written since the last question."""
        self._errors = b""
        self._mark = new_mark()
        self._process = subprocess.Popen(
            command,
            shell=True,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {self._mark: "1"},
            start_new_session=True,
        )
        self._pipes = cast(list[IO[bytes]], [self._process.stdin, self._process.stdout, self._process.stderr])
        self._stdin, self._stdout, self._stderr = self._pipes
        for pipe in self._pipes:
            os.set_blocking(pipe.fileno(), False)
        self._readable = _poll_for(self._stdout, self._stderr)

    def ask(self, question: str, seconds: float) -> str:
        """Blank lines are skipped. Raises `Misbehaved` unless exactly one other comes in time."""
        self.output = b""
        self._tell(question)
        deadline = monotonic() + seconds
        left = seconds
        while True:
            if data := self._stdout.read(256):
                self.output += data
                if answer := _ONE_LINE.fullmatch(self.output):
                    return answer[1].decode("utf-8", "replace")
                if b"\n" in self.output.lstrip() or len(self.output) > _LONGEST_ANSWER:
                    raise Misbehaved(_("It wrote more than it was asked for. Notes belong on standard error."))
            elif data == b"":
                raise Misbehaved(self._how_it_ended())
            elif not left:  # Only after a last look, since it may have answered while we were suspended.
                raise Misbehaved(
                    _("It gave no row in {seconds} s. Is it stuck, or not flushing its lines?", seconds=seconds)
                )
            else:
                left = max(deadline - monotonic(), 0)
                self._wait_for_output(min(left, _SECONDS_TO_EXIT))

    def last_errors(self) -> bytes:
        self._read_errors()
        return self._errors

    def finish(self, last_words: str) -> None:
        """Gives it a moment to exit by itself, as it may have something to save."""
        with suppress(Misbehaved):
            self._tell(last_words)
        self._stdin.close()
        self._exit_code(_SECONDS_TO_SAVE)

    def kill(self) -> None:
        """Any thread may call this, to end another's wait for an answer."""
        with suppress(OSError):
            os.killpg(self._process.pid, signal.SIGKILL)
        kill_marked(self._mark)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in self._pipes:
            pipe.close()

    def _tell(self, text: str) -> None:
        """A program that has closed its input is found out by its answer."""
        with suppress(BrokenPipeError):
            if self._stdin.write(text.encode()) is None:
                raise Misbehaved(_("It does not read its input."))

    def _wait_for_output(self, seconds: float) -> None:
        ready = dict(self._readable.poll(seconds * 1000))
        if self._stderr.fileno() in ready:
            self._read_errors()
        elif not ready and self._process.poll() is not None:  # A child of its own is keeping the pipe open.
            raise Misbehaved(self._how_it_ended())

    def _read_errors(self) -> None:
        data = self._stderr.read(_PIPE_BYTES)
        self._errors = (self._errors + (data or b""))[-_ERRORS_KEPT:]
        if data == b"":
            self._readable = _poll_for(self._stdout)

    def _how_it_ended(self) -> str:
        code = self._exit_code(_SECONDS_TO_EXIT)
        if code is None:
            return _("It closed its output.")
        return _("It exited with status {status}.", status=str(code if code >= 0 else 128 - code))

    def _exit_code(self, seconds: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(seconds)
        return None
