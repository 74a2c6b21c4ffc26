"""A clock that moves only when a test says so."""

import asyncio

from logik_server.runtime.clock import Clock


class FakeClock(Clock):
    def __init__(self):
        self.elapsed = 0.0
        self._sleepers = {}
        self._woken = set()
        self._settled = asyncio.Event()

    def time(self):
        return 1_800_000_000 + self.elapsed

    def monotonic(self):
        return self.elapsed

    async def sleep(self, seconds):
        task = asyncio.current_task()
        alarm = asyncio.get_running_loop().create_future()
        self._sleepers[task] = self.elapsed + seconds, alarm
        self._rest(task)
        try:
            await alarm
        finally:
            self._sleepers.pop(task, None)

    async def advance(self, seconds):
        """Let time pass. Each sleeper wakes in turn, and finishes its work before the next. Ties keep their order."""
        await asyncio.sleep(0)  # so that a task that has only just been started reaches its first sleep
        end = self.elapsed + seconds
        while due := {task: when for task, (when, _) in self._sleepers.items() if when <= end}:
            task = min(due, key=due.get)
            self.elapsed = max(self.elapsed, due[task])
            await self._wake(task)
        self.elapsed = end

    def is_asleep(self, task):
        return task in self._sleepers

    def jump(self, seconds):
        """Time passes while nothing runs, as for a suspended process."""
        self.elapsed += seconds

    async def _wake(self, task):
        _, alarm = self._sleepers.pop(task)
        self._woken.add(task)
        task.add_done_callback(self._rest)
        if not alarm.done():
            alarm.set_result(None)
        while task in self._woken:
            self._settled.clear()
            await self._settled.wait()
        task.remove_done_callback(self._rest)

    def _rest(self, task):
        self._woken.discard(task)
        self._settled.set()
