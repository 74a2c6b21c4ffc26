"""Many small questions, answered by one piece of work."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from math import inf
from typing import Generic, TypeVar

from logik_server.runtime.tasks import Tasks

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_GAP_SECONDS = 0.004


class Gatherer(Generic[Question, Answer]):
    """`answer_all` gives an answer for each question, in order. If it raises, so does each of those questions.

    The work for a question always begins after it was asked. A lone question waits only for the rest of that pass of
    the event loop, and those that follow it closely are gathered for a few milliseconds. No batch waits for an earlier
    one to end, so one that is stuck holds up only its own questions.
    """

    def __init__(self, answer_all: Callable[[Sequence[Question]], Awaitable[Sequence[Answer]]], tasks: Tasks) -> None:
        self._answer_all = answer_all
        self._tasks = tasks
        self._loop = asyncio.get_running_loop()
        self._waiting: list[tuple[Question, asyncio.Future[Answer]]] = []
        self._began = -inf

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        if not self._waiting:
            self._tasks.start(self._gather())
        answered: asyncio.Future[Answer] = self._loop.create_future()
        self._waiting.append((question, answered))
        return answered

    async def _gather(self) -> None:
        await asyncio.sleep(self._began + _GAP_SECONDS - self._loop.time())
        self._began = self._loop.time()
        batch, self._waiting = self._waiting, []
        try:
            answers = await self._answer_all([question for question, _answered in batch])
        except Exception as error:  # noqa: BLE001 - it is raised again for everyone who asked
            for _question, answered in batch:
                if not answered.done():
                    answered.set_exception(error)
        else:
            for (_question, answered), answer in zip(batch, answers, strict=True):
                if not answered.done():
                    answered.set_result(answer)
