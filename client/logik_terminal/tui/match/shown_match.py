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
from logik_protocol.messages.state import Prompt
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import rematches
from logik_terminal.controllers.awaited import is_being_played, is_same_turn
from logik_terminal.controllers.counts import Counts, keep_counting
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.tui.match.moves import Moves
from logik_terminal.tui.screens.base import LogikScreen

_LINGER_SECONDS = 6


class ShownMatch:
    """`moves`, `counts` and `earlier_round` belong to the current `match`, and a rematch resets them."""

    def __init__(
        self,
        screen: LogikScreen[Any],
        client: Client,
        match: Match,
        *,
        moves_on: bool,
        tournament: TournamentWatch | None,
    ) -> None:
        self.tournament = tournament
        self.client = client
        self.moves_on = moves_on
        self._screen = screen
        self._offering = False
        self._was_playing = is_being_played(match)
        self._begin(match)

    @property
    def has_offered_rematch(self) -> bool:
        return self._offering or rematches.has_offered(self.match.state)

    async def follow(self) -> None:
        """Returns only if it `moves_on`, a little after the result."""
        while True:
            await first_finished(self._follow_match(self.match), keep_counting(self.match, self._take_counts))
            if self.moves_on and self.match.state.result:
                await asyncio.sleep(_LINGER_SECONDS)
                return

    def offer_rematch(self) -> None:
        """If there is a rematch already, this goes to it."""

        async def offer() -> None:
            try:
                if self.match.state.rematch.next:
                    self._go_on_to(await rematches.follow(self.client, self.match))
                else:
                    self._go_on_to(await rematches.offer(self.client, self.match, self._screen.redraw))
            finally:
                self._offering = False

        self._offering = True
        self._screen.act(offer(), "rematch")

    def take_back_offer(self) -> None:
        if self._offering:
            self._screen.workers.cancel_group(self._screen, "rematch")
        if not self._offering or rematches.offer_lasts(self.match):
            self.client.post(OfferRematch(self.match.id, withdraw=True))

    def look_back(self, step: int) -> None:
        state = self.match.state
        present = state.prompt.round if state.prompt else max((board.round for board in state.boards), default=1)
        round = max((self.earlier_round or present) + step, 1)
        self.earlier_round: int | None = round if round < present else None

    def _begin(self, match: Match) -> None:
        self.match = match
        self.moves = Moves(self._screen, match)
        self.counts: Counts | None = None
        self.earlier_round = None

    def _go_on_to(self, rematch: Match) -> None:
        finished = self.match
        if rematch is not finished:
            self._begin(rematch)
            finished.leave()

    async def _follow_match(self, match: Match) -> None:
        """Until the match is left for its rematch, or if it `moves_on` until it ends."""
        rung_for: Prompt | None = None
        earlier_rematch = match.state.rematch.next
        with match.updates() as updates:
            async for _update in updates:
                state = match.state
                due = match.due
                self.moves.keep_up()
                if is_being_played(match) and not self._was_playing:
                    self._screen.post_message(self._screen.MatchBegan())
                self._was_playing = is_being_played(match)
                if due and not is_same_turn(due, rung_for):
                    rung_for = due
                    self._screen.app.bell()
                self._screen.redraw()
                if self.moves_on and state.result:
                    return
                if state.rematch.next and not earlier_rematch and not self._offering and match is self.match:
                    self._go_on_to(await rematches.follow(self.client, match))

    def _take_counts(self, counts: Counts) -> None:
        self.counts = counts
        self._screen.redraw()
