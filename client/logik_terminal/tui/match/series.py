"""The match that the screen shows, and then each of its rematches.

`follow` reads one match's updates at a time. A rematch is reached in one of two ways: the player's own offer is agreed,
or an update says that a rematch has begun. Either way the finished match is left, which ends its updates, and
`follow` goes on with the new one.
"""

import asyncio
from typing import Any

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.messages.requests import OfferRematch
from logik_terminal.tui.match.moves import Moves
from logik_terminal.tui.screens.base import LogikScreen

_LINGER_SECONDS = 6


class Series:
    """`moves`, `codes_left` and `earlier_round` belong to the current `match`, and start afresh with a rematch."""

    def __init__(self, screen: LogikScreen[Any], client: Client, match: Match, *, on_channel: bool) -> None:
        self.client = client
        self.on_channel = on_channel
        self._screen = screen
        self._offering = False
        self._begin(match)

    @property
    def has_offered_rematch(self) -> bool:
        state = self.match.state
        return self._offering or (state.seat in state.rematch.offers and not state.rematch.next)

    async def follow(self) -> None:
        """Returns only on a channel, a little after the result."""
        while True:
            await self._follow_match(self.match)
            if self.on_channel and self.match.state.result:
                await asyncio.sleep(_LINGER_SECONDS)
                return

    def offer_rematch(self) -> None:
        """If there is a rematch already, this goes to it."""

        async def offer() -> None:
            try:
                if agreed := self.match.state.rematch.next:
                    self._go_on_to(await self.client.watch(agreed))
                else:
                    self._go_on_to(await self.client.rematch(self.match))
            finally:
                self._offering = False

        self._offering = True
        self._screen.act(offer(), "rematch")

    def take_back_offer(self) -> None:
        if self._offering:
            self._screen.workers.cancel_group(self._screen, "rematch")
        else:
            self.client.post(OfferRematch(self.match.id, withdraw=True))

    def look_back(self, step: int) -> None:
        state = self.match.state
        present = state.prompt.round if state.prompt else max((board.round for board in state.boards), default=1)
        round = max((self.earlier_round or present) + step, 1)
        self.earlier_round: int | None = round if round < present else None

    def _begin(self, match: Match) -> None:
        self.match = match
        self.moves = Moves(self._screen, match)
        self.codes_left: dict[int, int] = {}
        self.earlier_round = None

    def _go_on_to(self, rematch: Match) -> None:
        finished = self.match
        if rematch is not finished:
            self._begin(rematch)
            finished.leave()

    async def _follow_match(self, match: Match) -> None:
        """Until the match is left for its rematch, or on a channel until it ends."""
        rung_for = None
        counted = None
        earlier_rematch = match.state.rematch.next
        with match.updates() as updates:
            async for _update in updates:
                state = match.state
                due = match.due
                self.moves.keep_up()
                if due and rung_for != (due.round, due.turn):
                    rung_for = due.round, due.turn
                    self._screen.app.bell()
                if state.seat is None and state.prompt and counted != (state.prompt.round, state.prompt.turn):
                    counted = state.prompt.round, state.prompt.turn
                    self._screen.act(self._count(*counted))
                self._screen.redraw()
                if self.on_channel and state.result:
                    return
                if state.rematch.next and not earlier_rematch and not self._offering and match is self.match:
                    self._go_on_to(await self.client.watch(state.rematch.next))

    async def _count(self, round: int, turn: int) -> None:
        self.codes_left = await self.match.codes_left(round, turn - 1) if turn else {}
