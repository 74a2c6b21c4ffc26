"""Plays a program's moves on a server."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial

from logik_client.client import Client, News
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.hints import Hint
from logik_protocol.messages.notices import InboxChanged
from logik_protocol.messages.requests import OfferRematch
from logik_protocol.messages.state import Prompt
from logik_protocol.pegs import Pegs
from logik_terminal.concurrency import first_finished, task_group
from logik_terminal.controllers.awaited import until_over
from logik_terminal.controllers.rereader import Rereader
from logik_terminal.programs.program import Program

_MOST_MATCHES = 20
_PAUSE_SECONDS = 0.5


class Seat:
    """A program in one match, where each round is a game."""

    def __init__(self, program: Program, match: Match) -> None:
        self._program = program
        self._thread = ThreadPoolExecutor(1)
        self._in_thread = partial(asyncio.get_running_loop().run_in_executor, self._thread)
        self._match = match
        self._round: int | None = None
        self._guess: Pegs | None = None
        self._unseen: dict[Pegs, Hint] = {}

    async def play(self) -> None:
        """Until the match ends or is left, and then the program is closed. Raises `Fault`."""
        with closing(self._program), self._thread:
            try:
                async for prompt in self._match.prompts():
                    pegs = await first_finished(self._move(prompt), until_over(self._match))
                    if pegs is None:
                        return
                    await self._match.try_play(prompt, pegs)
                self._end_game()
                await self._in_thread(self._program.finish)
            finally:
                self._program.kill()  # The thread may be waiting for it.

    async def _move(self, prompt: Prompt) -> Pegs:
        """No line can tell a program of rows from before its start. It gets their hints if it guesses them anew."""
        rules = self._match.state.rules
        if prompt.round != self._round:
            self._end_game()
            self._round = prompt.round
            self._unseen = self._hints()
            self._program.begin(rules, secrets.token_hex())
        self._tell_hint()
        while (pegs := await self._in_thread(self._program.move, rules, prompt.turn, self._unseen)) in self._unseen:
            self._program.hint(*self._unseen.pop(pegs))
        self._guess = pegs if prompt.turn else None
        return pegs

    def _hints(self) -> dict[Pegs, Hint]:
        state = self._match.state
        board = state.board(state.seat, self._round)
        return {row.guess: Hint(row.black, row.white) for row in board.rows} if board else {}

    def _tell_hint(self) -> None:
        guess, self._guess = self._guess, None
        if guess and (hint := self._hints().get(guess)):
            self._program.hint(*hint)

    def _end_game(self) -> None:
        if self._round is not None:
            self._tell_hint()
            self._program.end()


async def take_challenges(client: Client, play: Callable[[Match], Coroutine[None, None, object]]) -> None:
    """And rematches, and whatever else waits for a move. Each match takes a process, so only so many run at once."""
    playing: list[Match] = []

    def make_room() -> bool:
        """A long match that waits for the opponent is left, and the inbox brings it back when they move."""
        playing[:] = [match for match in playing if not match.state.result]
        idle = [match for match in playing if not match.due and not match.state.settings.time_control.is_one_sitting]
        if len(playing) == _MOST_MATCHES and idle:
            emptiest = min(idle, key=lambda match: len(match.state.online))
            playing.remove(emptiest)
            emptiest.leave()
        return len(playing) < _MOST_MATCHES

    def may_bring_a_match(heard: News) -> bool:
        return isinstance(heard, InboxChanged) or len(playing) == _MOST_MATCHES

    async def read_inbox() -> None:
        waits = await client.inbox()
        for listing in filter(None, [waits.now, *waits.due, *reversed(waits.challenges)]):
            if not client.follows(listing.match) and make_room():
                with suppress(Refusal):  # It may just have been withdrawn.
                    playing.append(await client.join(listing.match))
                    tasks.create_task(play(playing[-1]))
        for listing in waits.rematches:
            if make_room():
                client.post(OfferRematch(listing.match))

    async with task_group() as tasks:
        await Rereader(client, may_bring_a_match, _PAUSE_SECONDS).run(read_inbox)
