"""Asks the solver, on a worker of its own so that it never holds up a bot."""

import asyncio
from typing import Any, TypeVar

from msgspec.structs import replace

from logik_protocol.analysis import Analysis, BoardAnalysis, Chances, RowAnalysis
from logik_protocol.concepts import Mode
from logik_protocol.errors import Refusal
from logik_protocol.judge import JUDGED, judge
from logik_protocol.messages.state import Board, Result, State
from logik_protocol.translation import _
from logik_server.features.analysis.positions import position_before
from logik_server.features.analysis.story import story_of, summaries_of
from logik_server.live.viewer import Viewer
from logik_server.runtime.keyed_locks import KeyedLocks
from logik_server.solver.jobs import AnalyseRow, Forecast, Job
from logik_server.solver.worker import Worker

T = TypeVar("T")

_REMEMBERED = 4096


class Analyst:
    """Answers depend on public rows alone, so everyone who asks about the same rows shares one job.

    Addresses take turns at the worker, and so do the connections of one address. A job whose asker has gone is dropped.
    """

    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self._answers: dict[Job, asyncio.Future[Any]] = {}
        self._turns = KeyedLocks()

    async def chances(self, view: State, turn: int, asker: Viewer | None) -> Chances | None:
        """After that turn, if the match is a duel."""
        if view.settings.mode != Mode.DUEL:
            return None
        boards = [replace(board, rows=board.rows[:turn]) for board in view.boards]
        if result := judge(view.settings, boards):
            return _certainty(result)
        rows = {board.breaker: board.rows for board in boards}
        return await self.ask(Forecast(view.rules, rows.get(0, ()), rows.get(1, ())), Chances, asker)

    async def analyse(self, view: State, asker: Viewer | None) -> Analysis:
        """A row at a time, so that a long match takes turns with everyone else's questions."""
        boards = tuple([await self.analyse_board(view, board, asker) for board in view.boards])
        turns = max((len(board.rows) for board in boards), default=0)
        if not turns or view.result is None:
            return Analysis(boards, ())
        chances = [found for turn in range(turns + 1) if (found := await self.chances(view, turn, asker))]
        story = story_of(view, boards, chances[-1] if chances else None)
        before_result = None
        if chances and view.result.reason not in JUDGED:
            before_result = chances.pop()
            chances.append(_certainty(view.result))
        return Analysis(boards, summaries_of(boards), tuple(chances), story, before_result)

    async def ask(self, job: Job, kind: type[T], asker: Viewer | None) -> T:
        if asker is None or job in self._answers:
            return await self._answer(job, kind)
        async with self._turns.of(asker), self._turns.of(asker.address):
            check_still_there(asker)
            return await self._answer(job, kind)

    async def analyse_board(self, view: State, board: Board, asker: Viewer | None) -> BoardAnalysis:
        rival = view.board(1 - board.breaker, board.round)
        rows = []
        for turn, row in enumerate(board.rows, 1):
            job = AnalyseRow(position_before(view, board, turn), row, rival.rows[turn - 1] if rival else None)
            rows.append(await self.ask(job, RowAnalysis, asker))
        return BoardAnalysis(board.round, board.breaker, tuple(rows))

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
    analyst = Analyst(Worker())
    try:
        return await analyst.analyse(state, None)
    finally:
        await analyst.worker.close()


def check_still_there(asker: Viewer) -> None:
    if asker.gone:
        raise Refusal("unavailable", _("The connection ended before the solver's answer."))


def _certainty(result: Result) -> Chances:
    return Chances((float(result.winner == 0), float(result.winner == 1)), float(result.winner is None), exact=True)
