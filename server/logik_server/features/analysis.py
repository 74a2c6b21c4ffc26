"""Analysis and counts of codes, on a worker of their own so that they never hold up a bot."""

import asyncio
from collections.abc import Sequence
from typing import Any, TypeVar

from logik_protocol.analysis import Analysis, BoardAnalysis, RowAnalysis, summarise
from logik_protocol.errors import Refusal
from logik_protocol.judge import Played
from logik_protocol.messages import replies, requests
from logik_protocol.messages.state import Row, State
from logik_protocol.translation import _
from logik_protocol.variants import Rules
from logik_server.config.limits import Lane, Limits, Rate
from logik_server.features.feature import Caller, Feature, handles
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Viewer
from logik_server.runtime.keyed_locks import KeyedLocks
from logik_server.solver.jobs import AnalyseRow, CountCodes, Job
from logik_server.solver.worker import Worker

T = TypeVar("T")

_REMEMBERED = 4096


class Analyses(Feature):
    advertised = ("analysis",)

    def __init__(self, rooms: Rooms, limits: Limits) -> None:
        self.analyst = Analyst()
        self._rooms = rooms
        self._limits = limits

    @handles(requests.Analyse, rate=Rate.ANALYSES, slow=True)
    async def analyse(self, caller: Caller, request: requests.Analyse) -> replies.Analysed:
        self._check_not_busy()
        view = await self._look_at(caller, request.match, None)
        if view.result is None:
            raise Refusal("match_running", _("A match can be analysed only when it is over."))
        return replies.Analysed(await self.analyst.analyse(view.rules, view.boards, view.settings.seats, caller))

    @handles(requests.Count, rate=Rate.LISTS, slow=True)
    async def count(self, caller: Caller, request: requests.Count) -> replies.Counted:
        self._check_not_busy()
        view = await self._look_at(caller, request.match, caller.player)
        if view.seat is not None and view.result is None:
            raise Refusal("match_running", _("Players get no help while their match runs."))
        counts = []
        for board in view.boards:
            if board.round == request.round:
                rows = board.rows[: max(request.turn, 0)]
                left = await self.analyst.count(view.rules, rows, caller)
                counts.append(replies.CodesLeft(board.breaker, len(rows), left))
        return replies.Counted(tuple(sorted(counts, key=lambda each: each.seat)))

    async def stop(self) -> None:
        await self.analyst.worker.close()

    async def _look_at(self, caller: Caller, id: str, player: int | None) -> State:
        async with caller.turn(Lane.LISTS):
            _check_still_there(caller)
            return await self._rooms.state(id, player)

    def _check_not_busy(self) -> None:
        if self.analyst.worker.waiting >= self._limits.analysis_backlog:
            raise Refusal("server_full", _("The server is too busy for analysis just now. Try again in a moment."), 5)


class Analyst:
    """Answers depend on public rows alone, so everyone who asks about the same rows shares one job.

    Addresses take turns at the worker, and so do the connections of one address. A job whose asker has gone is dropped.
    """

    def __init__(self) -> None:
        self.worker = Worker()
        self._answers: dict[Job, asyncio.Future[Any]] = {}
        self._turns = KeyedLocks()

    async def count(self, rules: Rules, rows: tuple[Row, ...], asker: Viewer) -> int:
        return await self._ask(CountCodes(rules, rows), int, asker)

    async def analyse(
        self, rules: Rules, boards: Sequence[Played], seats: int, asker: Viewer | None = None
    ) -> Analysis:
        """A row at a time, so that a long match takes turns with everyone else's questions."""
        analysed = []
        for board in boards:
            jobs = (AnalyseRow(rules, tuple(board.rows[:turn])) for turn in range(1, len(board.rows) + 1))
            rows = [await self._ask(job, RowAnalysis, asker) for job in jobs]
            analysed.append(BoardAnalysis(board.round, board.breaker, tuple(rows)))
        return summarise(analysed, seats)

    async def _ask(self, job: Job, kind: type[T], asker: Viewer | None) -> T:
        if asker is None or job in self._answers:
            return await self._answer(job, kind)
        async with self._turns.of(asker), self._turns.of(asker.address):
            _check_still_there(asker)
            return await self._answer(job, kind)

    async def _answer(self, job: Job, kind: type[T]) -> T:
        answer = self._answers.pop(job, None)
        if answer is None or (answer.done() and answer.exception()):
            answer = asyncio.ensure_future(self.worker.run(job, kind))
            answer.add_done_callback(lambda done: done.cancelled() or done.exception())
        self._answers[job] = answer
        if len(self._answers) > _REMEMBERED:
            del self._answers[next(iter(self._answers))]
        result: T = await asyncio.shield(answer)
        return result


async def analyse(state: State) -> Analysis:
    """Analyse a match with no server. Its hints must be true."""
    analyst = Analyst()
    try:
        return await analyst.analyse(state.rules, state.boards, state.settings.seats)
    finally:
        await analyst.worker.close()


def _check_still_there(asker: Viewer) -> None:
    if asker.gone:
        raise Refusal("unavailable", _("The connection ended before the solver's answer."))
