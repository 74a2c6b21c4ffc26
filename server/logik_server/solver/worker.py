"""The server's end of a worker process, which is started when it is first needed."""

import asyncio
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import msgspec

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_server.runtime.logs import log
from logik_server.solver.jobs import Job

T = TypeVar("T")

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
_SECONDS_BY_TRY = 10, 20
"""In real time, since this is about real work. Even a dear job takes under a second of CPU."""


class Worker:
    """Jobs run one at a time, in the order asked, which bounds both the CPU and the memory that they take.

    A process that dies or is late is replaced, and its job is tried once more. A new process does its first job at the
    server's own priority, so a job that starved on a busy machine does not starve again.
    """

    def __init__(self) -> None:
        self.waiting = 0
        self._thread = ThreadPoolExecutor(1, "logik-solver")
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    async def run(self, job: Job, answer: type[T]) -> T:
        self.waiting += 1
        try:
            line = await asyncio.get_running_loop().run_in_executor(self._thread, self._answer, job)
        finally:
            self.waiting -= 1
        return msgspec.json.decode(line, type=answer)

    async def close(self) -> None:
        self._closed = True
        self._kill()
        await asyncio.wrap_future(self._thread.submit(self._stop))
        self._thread.shutdown()

    def _answer(self, job: Job) -> bytes:
        for seconds in _SECONDS_BY_TRY:
            deadline = threading.Timer(seconds, self._kill_as_late, [seconds])
            deadline.start()
            line = self._exchange(job)
            deadline.cancel()
            if line.endswith(b"\n"):
                return line
            if not self._closed:
                log.warning("A solver process has stopped during %s, and is replaced", type(job).__name__)
            self._stop()
        raise Refusal("unavailable", _("The solver has stopped. Send that again in a moment."))

    def _exchange(self, job: Job) -> bytes:
        """Gives less than a line if the process has ended."""
        with suppress(OSError):
            if self._process is None and not self._closed:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "logik_server.solver"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | _ONE_THREAD,
                    start_new_session=True,
                )
            if self._process and self._process.stdin and self._process.stdout:
                self._process.stdin.write(msgspec.json.encode(job) + b"\n")
                self._process.stdin.flush()
                return self._process.stdout.readline()
        return b""

    def _kill_as_late(self, seconds: int) -> None:
        log.warning("A solver process gave no answer in %d s, and is killed", seconds)
        self._kill()

    def _kill(self) -> None:
        if process := self._process:
            process.kill()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()
