"""Moves for the seats of the server's bots. A bot keeps nothing between moves, so any node can make its next one."""

from logik_protocol.concepts import Mode
from logik_protocol.errors import Refusal
from logik_protocol.pegs import random_code
from logik_protocol.translation import _
from logik_server.features.feature import Feature, Services
from logik_server.live import randomness
from logik_server.live.viewer import Viewer
from logik_server.match import commands, public
from logik_server.match.bots import LEVEL_BY_KEY, awaited_bot, has_bot
from logik_server.match.state import Match, Step
from logik_server.runtime.keyed_locks import KeyedLocks
from logik_server.solver.jobs import ChooseGuess

_PACE_SECONDS = 1.5
"""In `alternating` a bot plays a whole round by itself, which a person can follow only if it takes its time."""


class Bots(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.worker = services.new_worker()
        self._turns = KeyedLocks()
        self._thinking: set[tuple[int, str, int, int]] = set()
        self._rooms.when_committed.append(self._note_step)
        services.deadlines.when_due.append(self._attend)  # in case the node that was thinking has died

    def check_not_busy(self) -> None:
        if self.worker.waiting >= self._limits.bot_backlog:
            raise Refusal(
                "server_full", _("The server is too busy for another bot just now. Try again in a moment."), 5
            )

    def _note_step(self, step: Step) -> None:
        if has_bot(step.after.seats):
            self._attend(step.after)

    def _attend(self, match: Match) -> None:
        """Start on a bot's move, if one is due and is not already being thought about."""
        seat = awaited_bot(match)
        if seat is not None and match.prompt:
            move = seat, match.setup.id, match.prompt.round, match.prompt.turn
            if move not in self._thinking:
                self._thinking.add(move)
                self._tasks.start(self._move(match, *move))

    async def _move(self, match: Match, seat: int, id: str, round: int, turn: int) -> None:
        bot = match.seats[seat]
        view = public.state_for(match, seat, (), (), self._time.now())
        board = view.board(seat, round)
        try:
            if view.settings.mode == Mode.ALTERNATING and view.boards and not self._against_a_program(id):
                await self._clock.sleep(_PACE_SECONDS)
            if turn and board:
                rival = view.board(1 - seat, round)
                seed = f"{match.setup.seed} {round}"
                job = ChooseGuess(LEVEL_BY_KEY[bot], view.rules, board.rows, seed, rival.rows if rival else None)
                guess = await self._think(id, job)
                await self._rooms.play(id, commands.Guess(bot, round, turn, tuple(guess)))
            else:
                await self._rooms.play(id, commands.SetCode(bot, round, random_code(view.rules), randomness.salt()))
        finally:
            self._thinking.remove((seat, id, round, turn))

    async def _think(self, id: str, job: ChooseGuess) -> list[int | None]:
        """Addresses take turns at the worker, and so do the connections of one address.

        All the matches that nobody is waiting in share a single turn.
        """
        while opponent := self._opponent(id):
            async with self._turns.of(opponent), self._turns.of(opponent.address):
                if self._opponent(id):
                    return await self.worker.run(job, list[int | None])
        async with self._turns.of(None):
            return await self.worker.run(job, list[int | None])

    def _opponent(self, id: str) -> Viewer | None:
        room = self._rooms.in_memory(id)
        return next(iter(room.players), None) if room else None

    def _against_a_program(self, id: str) -> bool:
        room = self._rooms.in_memory(id)
        return room is not None and all(player.bot for player in room.lineup.players)
