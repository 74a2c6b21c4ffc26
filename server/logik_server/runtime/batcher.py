"""Many small questions, answered by one piece of work."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from logik_server.runtime.pace import Pace
from logik_server.runtime.tasks import Tasks

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_BUSY_QUESTIONS_A_SECOND = 600


class Batcher(Generic[Question, Answer]):
    """`answer_all` gives an answer for each question, in order. If it raises, so does each of those questions.

    The work for a question always begins after it was asked. A lone question waits only for the rest of that pass of
    the event loop, and many are gathered for a few milliseconds. No batch waits for an earlier one to end, so one that
    is stuck holds up only its own questions.
    """

    def __init__(self, answer_all: Callable[[Sequence[Question]], Awaitable[Sequence[Answer]]], tasks: Tasks) -> None:
        self._answer_all = answer_all
        self._tasks = tasks
        self._loop = asyncio.get_running_loop()
        self._waiting: list[tuple[Question, asyncio.Future[Answer]]] = []
        self._pace = Pace(self._loop.time, busy=_BUSY_QUESTIONS_A_SECOND)

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        if not self._waiting:
            self._tasks.start(self._gather())
        answered: asyncio.Future[Answer] = self._loop.create_future()
        self._waiting.append((question, answered))
        return answered

    async def _gather(self) -> None:
        await asyncio.sleep(self._pace.seconds_to_wait())
        batch, self._waiting = self._waiting, []
        self._pace.begin_batch(len(batch))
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
