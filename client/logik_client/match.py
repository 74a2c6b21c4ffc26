"""One match as this client sees it: kept up to date, and checked against the server's own commitments."""

import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractContextManager
from typing import Literal, NamedTuple

from logik_client.connection import Connected, Connection, Heard, Resumed
from logik_client.feed import Feed, Reader
from logik_protocol import validation, view
from logik_protocol.analysis import Analysis
from logik_protocol.audit import audit_step
from logik_protocol.errors import Refusal
from logik_protocol.judge import breaker_of
from logik_protocol.messages import events, requests
from logik_protocol.messages.notices import Claimable, Notice
from logik_protocol.messages.replies import Analysed, Counted, Ok, Reviewed, Suggested
from logik_protocol.messages.state import Prompt, State
from logik_protocol.notation import write_keys
from logik_protocol.pegs import Pegs
from logik_protocol.translation import _

log = logging.getLogger("logik")


class Update(NamedTuple):
    """`cause` is an event, a notice, a fresh `State`, `Connected`, `Disconnected`, or `None` for one's own move.

    `faults` are what this update showed to be wrong with the server's account of the match.
    """

    cause: Heard | None
    state: State
    faults: tuple[str, ...] = ()


class Match:
    """`state` is always the latest view. `faults` lists every mismatch found so far."""

    def __init__(self, link: Connection, state: State, forget: Callable[[str], None]) -> None:
        self.id = state.match
        self.state = state
        self.faults: list[str] = []
        self._connection = link
        self._forget = forget
        self._feed: Feed[Update] = Feed()
        self._prompted_at = time.monotonic()
        self._claimable_at = self._prompted_at
        self._accepted: dict[tuple[int, int], Pegs] = {}
        self._sending = 0
        self._resyncing = False
        self._report(list(audit_step(None, state)))

    @property
    def link(self) -> str:
        return self._connection.address.link(self.id)

    @property
    def due(self) -> Prompt | None:
        """The prompt, if it is waiting for this player."""
        prompt = self.state.prompt
        if prompt and self.state.seat in prompt.seats and (prompt.round, prompt.turn) not in self._accepted:
            return prompt
        return None

    @property
    def seconds_left(self) -> float | None:
        """For this move. With time banks it is this player's own while they are awaited, and otherwise the least."""
        prompt = self.state.prompt
        seconds = prompt.seconds_for(self.state.seat) if prompt else None
        return None if seconds is None else _counted_down(seconds, self._prompted_at)

    @property
    def banks(self) -> tuple[float, ...] | None:
        """The seconds that each seat has left now, while a match with time banks runs."""
        prompt = self.state.prompt
        if prompt is None or prompt.banks is None:
            return None
        return tuple(
            min(bank, _counted_down(prompt.seconds_for(seat) or 0, self._prompted_at)) if seat in prompt.seats else bank
            for seat, bank in enumerate(prompt.banks)
        )

    @property
    def claim_in(self) -> float | None:
        """While the opponent is disconnected, the seconds until `claim` will work."""
        seconds = self.state.claim_in
        return None if seconds is None else _counted_down(seconds, self._claimable_at)

    def updates(self) -> AbstractContextManager[Reader[Update]]:
        """`with match.updates() as updates: async for update in updates: ...` starts with the current state."""
        return self._feed.read(Update(self.state, self.state, tuple(self.faults)))

    async def prompts(self) -> AsyncIterator[Prompt]:
        """Each move that is asked of this player, until the match ends."""
        asked = None
        with self.updates() as updates:
            async for _update in updates:
                if self.state.result:
                    return
                if (prompt := self.due) and (prompt.round, prompt.turn) != asked:
                    asked = prompt.round, prompt.turn
                    yield prompt

    async def play(self, prompt: Prompt, pegs: Sequence[int | None]) -> None:
        """Answer a prompt with a code (turn 0) or a guess. Returns once the server has stored the move."""
        row = tuple(pegs)
        self._sending += 1
        try:
            if prompt.turn:
                await self._connection.request(requests.Guess(self.id, prompt.round, prompt.turn, row), Ok)
            else:
                await self._connection.request(requests.SetCode(self.id, prompt.round, row), Ok)
        except Refusal as refusal:
            if refusal.code == "already_played":
                self._resync()
            raise
        finally:
            self._sending -= 1
        self._accepted[prompt.round, prompt.turn] = row
        self._change(None, self.state)

    async def try_play(self, prompt: Prompt, pegs: Sequence[int | None]) -> bool:
        """As `play`, but gives False if the match has ended meanwhile, or this player has moved from elsewhere."""
        try:
            await self.play(prompt, pegs)
        except Refusal as refusal:
            if refusal.code in ("match_over", "already_played"):
                return False
            raise
        return True

    async def resign(self, *, before: Literal["start", "reveal"] | None = None) -> None:
        """With `before`, it is refused with `too_late` if the match has come that far."""
        await self._connection.request(requests.Resign(self.id, before), Ok)

    async def claim(self) -> None:
        """End the match as if the opponent had resigned. It is refused with `too_early` until `claim_in` is 0."""
        await self._connection.request(requests.Claim(self.id), Ok)

    async def say(self, text: str) -> None:
        await self._connection.request(requests.Chat(self.id, text), Ok)

    async def rematched(self) -> str:
        """Wait until the players have agreed on a rematch, and give its id."""
        with self.updates() as updates:
            while True:
                update = await anext(updates)
                if update.state.rematch.next:
                    return update.state.rematch.next

    async def analyse(self) -> Analysis:
        """Only once the match is over."""
        return (await self._connection.request(requests.Analyse(self.id), Analysed, self.state)).analysis

    async def codes_left(self, round: int, turn: int) -> dict[int, int]:
        """By seat, how many codes fit the hints up to that turn."""
        return {each.seat: each.codes for each in (await self.count(round, turn)).counts}

    async def count(self, round: int, turn: int) -> Counted:
        """The codes left after that turn, and in a duel the chances. While it runs, only a coached player may ask."""
        return await self._connection.request(requests.Count(self.id, round, turn), Counted, self.state)

    async def review(self, prompt: Prompt, pegs: Sequence[int | None]) -> Reviewed:
        """Ask the coach which earlier rows a guess repeats or contradicts. It is not played."""
        request = requests.Review(self.id, prompt.round, prompt.turn, tuple(pegs))
        return await self._connection.request(request, Reviewed, self.state)

    async def suggest(self, prompt: Prompt) -> Pegs:
        """Ask the coach for a guess. It is not played."""
        request = requests.Suggest(self.id, prompt.round, prompt.turn)
        return (await self._connection.request(request, Suggested, self.state)).guess

    def leave(self) -> None:
        """Stop following. The match goes on."""
        self._forget(self.id)
        self._feed.publish(StopAsyncIteration())

    def _hear(self, heard: Heard | Exception) -> None:
        if isinstance(heard, Exception):
            self._feed.publish(heard)
        elif isinstance(heard, State):
            self._resyncing = False
            self._change(heard, view.renew(self.state, heard))
        elif isinstance(heard, events.Event):
            self._fold(heard)
        elif isinstance(heard, Resumed):
            if self.seconds_left is not None:
                self._resync()
        elif isinstance(heard, Notice):
            self._change(heard, view.note(self.state, heard))
        else:
            if isinstance(heard, Connected):
                self._resync()
            self._change(heard, self.state)

    def _fold(self, event: events.Event) -> None:
        if event.seq > self.state.seq + 1:
            self._resync()
        elif event.seq == self.state.seq + 1:
            # Events hold no secrets, so the pegs of a move made on another device come only with a state.
            if not self._sending and self._is_unknown_own_move(event):
                self._resync()
            state = view.fold(self.state, event)
            validation.check_boards(state)
            self._change(event, state)

    def _is_unknown_own_move(self, event: events.Event) -> bool:
        match event:
            case events.CodeSet(maker=seat) if seat is not None:
                return seat == self.state.seat and (event.round, 0) not in self._accepted
            case events.Guessed(seat=seat):
                return seat == self.state.seat and (event.round, event.turn) not in self._accepted
        return False

    def _change(self, cause: Heard | None, state: State) -> None:
        if isinstance(cause, State | events.Prompted) or getattr(cause, "banks", None):
            self._prompted_at = time.monotonic()
        if isinstance(cause, State | Claimable):
            self._claimable_at = time.monotonic()
        faults = list(audit_step(self.state, state))
        self.state = state
        for (round, turn), pegs in list(self._accepted.items()):
            faults += self._place(round, turn, pegs)
        self._feed.publish(Update(cause, self.state, self._report(faults)))

    def _place(self, round: int, turn: int, pegs: Pegs) -> list[str]:
        """Put an accepted move into the view, once the event that announces it has come."""
        state = self.state
        seat = self.state.seat
        board = state.board(seat if turn else breaker_of(seat), round)
        prompt = state.prompt
        if board is None or (prompt and (prompt.round, prompt.turn) == (round, turn) and seat in prompt.seats):
            return []
        del self._accepted[round, turn]
        if turn == 0:
            if board.code is None:
                self.state = view.amend(state, round, board.breaker, code=pegs)
            elif board.code != pegs:
                return [_("You played {row}, but the server shows another code.", row=write_keys(pegs))]
            return []
        shown = board.rows[turn - 1].guess if turn <= len(board.rows) else board.pending
        if shown is None:
            self.state = view.amend(state, round, board.breaker, pending=pegs)
        elif shown != pegs:
            return [_("You played {row}, but the server shows another guess.", row=write_keys(pegs))]
        return []

    def _report(self, faults: list[str]) -> tuple[str, ...]:
        new = tuple(fault for fault in dict.fromkeys(faults) if fault not in self.faults)
        for fault in new:
            log.warning("The server's account of match %s is false: %s", self.id, fault)
        self.faults += new
        return new

    def _resync(self) -> None:
        async def watch() -> None:
            try:
                await self._connection.request(requests.Watch(self.id), Ok)
            except Refusal as refusal:
                self._feed.publish(refusal)
            finally:
                self._resyncing = False

        if not self._resyncing:
            self._resyncing = True
            self._connection.start(watch())


def _counted_down(seconds: float, told_at: float) -> float:
    return max(seconds - (time.monotonic() - told_at), 0)
