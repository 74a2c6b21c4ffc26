"""The server's end of a worker process, which is started when it is first needed."""

import asyncio
import logging
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import msgspec

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_server.solver.jobs import Job

log = logging.getLogger("logik")
T = TypeVar("T")

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


class Worker:
    """Jobs run one at a time, in the order asked, which bounds both the CPU and the memory that they take."""

    def __init__(self) -> None:
        self.waiting = 0
        self._thread = ThreadPoolExecutor(1, "logik-solver")
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    async def run(self, job: Job, answer: type[T]) -> T:
        self.waiting += 1
        try:
            line = await asyncio.get_running_loop().run_in_executor(self._thread, self._exchange, job)
        finally:
            self.waiting -= 1
        return msgspec.json.decode(line, type=answer)

    async def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()
        await asyncio.wrap_future(self._thread.submit(self._stop))
        self._thread.shutdown()

    def _exchange(self, job: Job) -> bytes:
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
                if line := self._process.stdout.readline():
                    return line
        if not self._closed:
            log.warning("A solver process has stopped; the next job starts another")
        self._stop()
        raise Refusal("unavailable", _("The solver has stopped. Send that again in a moment."))

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()
