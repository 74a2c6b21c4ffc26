"""The requests that the solver answers, and who may make them."""

from logik_protocol.errors import Refusal
from logik_protocol.messages import replies, requests
from logik_protocol.messages.state import Board, State
from logik_protocol.pegs import check_guess
from logik_protocol.translation import _
from logik_server.config.limits import Lane, Rate
from logik_server.features.analysis.analyst import Analyst, check_still_there
from logik_server.features.analysis.positions import position_before
from logik_server.features.analysis.story import summaries_of
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.solver.jobs import CountCodes, FindContradictions, SuggestGuess


class Analyses(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.analyst = Analyst(services.new_worker())

    @handles(requests.Analyse, rate=Rate.ANALYSES, slow=True)
    async def analyse(self, caller: Caller, request: requests.Analyse) -> replies.Analysed:
        view = await self._look_at(caller, request.match)
        if view.result is None:
            raise Refusal("match_running", _("A match can be analysed only when it is over."))
        return replies.Analysed(await self.analyst.analyse(view, caller))

    @handles(requests.Count, rate=Rate.LISTS, slow=True)
    async def count(self, caller: Caller, request: requests.Count) -> replies.Counted:
        view = await self._look_at(caller, request.match)
        if view.seat is not None and view.result is None and not view.coached:
            raise Refusal("match_running", _("Players get no help while their match runs."))
        turn = max(request.turn, 0)
        counts = []
        for board in sorted(view.boards, key=lambda board: board.breaker):
            if board.round == request.round:
                rows = board.rows[:turn]
                left = await self.analyst.ask(CountCodes(view.rules, rows), int, caller)
                counts.append(replies.CodesLeft(board.breaker, len(rows), left))
        chances = await self.analyst.chances(view, turn, caller) if request.round == 1 else None
        return replies.Counted(tuple(counts), chances)

    @handles(requests.Review, rate=Rate.LISTS, slow=True)
    async def review(self, caller: Caller, request: requests.Review) -> replies.Reviewed:
        view = await self._look_at(caller, request.match)
        board = _coached_board(view, request.round, request.turn)
        check_guess(view.rules, request.guess, request.turn)
        repeats = next((number for number, row in enumerate(board.rows, 1) if row.guess == request.guess), None)
        job = FindContradictions(view.rules, board.rows, request.guess)
        return replies.Reviewed(repeats, tuple(await self.analyst.ask(job, list[int], caller)))

    @handles(requests.Suggest, rate=Rate.LISTS, slow=True)
    async def suggest(self, caller: Caller, request: requests.Suggest) -> replies.Suggested:
        view = await self._look_at(caller, request.match)
        board = _coached_board(view, request.round, request.turn)
        job = SuggestGuess(position_before(view, board, request.turn))
        return replies.Suggested(tuple(await self.analyst.ask(job, list[int | None], caller)))

    async def skill_in(self, id: str, caller: Caller) -> float:
        """The caller's, in a finished match where they played a row."""
        view = await self._look_at(caller, id)
        own = [
            await self.analyst.analyse_board(view, each, caller) for each in view.boards if each.breaker == view.seat
        ]
        return summaries_of(own)[0].skill

    async def _look_at(self, caller: Caller, id: str) -> State:
        if self.analyst.worker.waiting >= self._limits.analysis_backlog:
            raise Refusal("server_full", _("The server is too busy for analysis just now. Try again in a moment."), 5)
        async with caller.turn(Lane.LISTS):
            check_still_there(caller)
            return await self._rooms.state(id, caller.player)


def _coached_board(view: State, round: int, turn: int) -> Board:
    """The asker's own board, if that guess is theirs to make now."""
    if view.seat is None:
        raise Refusal("not_a_player", _("You have no seat in this match."))
    if not view.coached:
        raise Refusal("no_coach", _("This match has no coach. Ask for one when you start a solo or bot game."))
    if view.prompt is None:
        raise Refusal("match_over", _("This match is over."))
    board = view.board(view.seat, round)
    if board is None or turn == 0 or (view.prompt.round, view.prompt.turn) != (round, turn):
        raise Refusal("wrong_turn", _("The coach helps only with the guess that is due from you."))
    return board
