"""Moves for the bots' seats. A bot keeps nothing between moves, so any server can make its next one."""

from logik_protocol.pegs import random_code
from logik_server.live import randomness
from logik_server.live.play_time import PlayTime
from logik_server.live.rooms import Rooms
from logik_server.match import public
from logik_server.match.bots import LEVEL_BY_KEY, awaited_bot
from logik_server.match.commands import Guess, SetCode
from logik_server.match.state import Match
from logik_server.runtime.clock import Clock
from logik_server.runtime.tasks import Tasks
from logik_server.solver.jobs import ChooseGuess
from logik_server.solver.worker import Worker

PACE_SECONDS = 1.5
"""In `alternating` a bot plays a whole round by itself, which a person can follow only if it takes its time."""


class Bots:
    def __init__(self, rooms: Rooms, time: PlayTime, clock: Clock, tasks: Tasks) -> None:
        self._clock = clock
        self.worker = Worker()
        self._rooms, self._time, self._tasks = rooms, time, tasks
        self._thinking: set[tuple[str, int, int]] = set()

    def attend(self, match: Match) -> None:
        """Start on a bot's move, if one is due and is not already being thought about."""
        seat = awaited_bot(match)
        if seat is not None and match.prompt:
            move = match.setup.id, match.prompt.round, match.prompt.turn
            if move not in self._thinking:
                self._thinking.add(move)
                self._tasks.start(self._move(match, seat, *move))

    async def _move(self, match: Match, seat: int, id: str, round: int, turn: int) -> None:
        bot = match.seats[seat]
        view = public.state_for(match, seat, (), (), self._time.now())
        try:
            if view.settings.mode == "alternating" and view.boards and not self._against_a_program(id):
                await self._clock.sleep(PACE_SECONDS)
            if board := view.board(seat, round) if turn else None:
                job = ChooseGuess(LEVEL_BY_KEY[bot], view.rules, board.rows, f"{match.setup.seed} {round}")
                guess = await self.worker.run(job, list[int | None])
                await self._rooms.play(id, Guess(bot, round, turn, tuple(guess)))
            else:
                await self._rooms.play(id, SetCode(bot, round, random_code(view.rules), randomness.salt()))
        finally:
            self._thinking.remove((id, round, turn))

    def _against_a_program(self, id: str) -> bool:
        room = self._rooms.in_memory(id)
        return room is not None and all(player.bot for player in room.company.players)
