"""Work that nobody waits for, kept so that its bugs are logged and shutdown can end it."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from logik_protocol.errors import Refusal
from logik_server.runtime.logs import log


class Tasks:
    def __init__(self) -> None:
        self.running: set[asyncio.Task[object]] = set()
        self._loop = asyncio.get_running_loop()

    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        """A refusal ends the work quietly: whatever must be retried is found again on a later tick."""
        task = self._loop.create_task(work)
        self.running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def stop(self, patience: float = 0) -> None:
        if self.running and patience:
            await asyncio.wait(self.running, timeout=patience)
        while self.running:
            for task in self.running:
                task.cancel()
            await asyncio.wait(self.running)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self.running.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refusal):
            log.error("A background task failed", exc_info=error)
