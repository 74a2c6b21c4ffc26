"""The match that a screen shows, and then each of its rematches.

`follow` reads one match's updates at a time. A rematch is reached in one of two ways: the player's own offer is agreed,
or an update says that a rematch has begun. Either way the finished match is left, which ends its updates, and
`follow` goes on with the new one.
"""

import asyncio
from contextlib import suppress
from typing import NoReturn, Protocol

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.judge import has_rows
from logik_protocol.messages.replies import Day
from logik_protocol.messages.requests import OfferRematch
from logik_protocol.messages.state import Prompt
from logik_protocol.translation import _
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import rematches
from logik_terminal.controllers.awaited import is_being_played, is_played_alone, is_same_turn, until_over
from logik_terminal.controllers.counts import Counts, keep_counting
from logik_terminal.controllers.entry import EntryDriver
from logik_terminal.controllers.mistakes import Place, mistakes
from logik_terminal.text import offers


class Viewer(Protocol):
    def redraw(self) -> None: ...

    def tell(self, message: str) -> None: ...

    def ring(self) -> None: ...

    def hear_start(self, *, unasked: bool) -> None:
        """The viewer's match has begun here. It is `unasked` if it took the place of another while they waited."""


class ShownMatch:
    """`driver`, `counts` and `earlier_round` belong to the current `match`, and a rematch resets them.

    So do the `day` of a daily code and the player's `mistakes`, which are read when a game played alone is over.
    """

    def __init__(self, viewer: Viewer, client: Client, match: Match) -> None:
        self.client = client
        self._viewer = viewer
        self._offer: asyncio.Task[object] | None = None
        self._begin(match)

    @property
    def has_offered_rematch(self) -> bool:
        return self._offer is not None or rematches.has_offered(self.match.state)

    @property
    def past_round(self) -> int | None:
        """The round that is shown in place of the present one. Under a card, it is the one that has just ended."""
        entry = self.driver.entry
        return entry.place.round - 1 if entry.card and entry.place.round > 1 else self.earlier_round

    async def follow(self) -> NoReturn:
        while True:
            match = self.match
            await first_finished(
                self._follow_match(match),
                self.driver.keep_playing(),
                keep_counting(match, self._take_counts),
                self._read_afterwards(match),
            )

    async def offer_rematch(self) -> None:
        """If there is a rematch already, this goes to it."""
        opponent = offers.opponent(self.match.state)
        had_to_wait = False

        def wait() -> None:
            nonlocal had_to_wait
            had_to_wait = opponent is not None and not opponent.is_servers_bot

        self._offer = asyncio.current_task()
        try:
            if self.match.state.rematch.next:
                rematch = await rematches.follow(self.client, self.match)
            else:
                rematch = await rematches.offer(self.client, self.match, wait)
            self._go_on_to(rematch, unasked=had_to_wait)
        finally:
            self._offer = None
            self._viewer.redraw()

    def take_back_offer(self) -> None:
        if self._offer:
            self._offer.cancel()
        if not self._offer or rematches.offer_lasts(self.match):
            self.client.post(OfferRematch(self.match.id, withdraw=True))

    def look_back(self, typed: str) -> None:
        """At the round with that number, or with none at the round before the one that is shown."""
        state = self.match.state
        present = state.prompt.round if state.prompt else max((board.round for board in state.boards), default=1)
        rounds = {str(round): round for round in range(1, present + 1)}
        round = rounds.get(typed or str((self.earlier_round or present) - 1))
        if round is None:
            raise Refusal("bad_row", _("There is no board of that round."))
        self.earlier_round: int | None = round if round < present else None

    def _begin(self, match: Match) -> None:
        self.match = match
        self.driver = EntryDriver(self.client, match, self._viewer.redraw)
        self.counts: Counts | None = None
        self.day: Day | None = None
        self.mistakes: list[Place] = []
        self.earlier_round = None

    def _go_on_to(self, rematch: Match, *, unasked: bool) -> None:
        """Keys that were typed since the player asked for it are lost, so then too it begins with a card."""
        finished = self.match
        if rematch is not finished:
            unasked = unasked or bool(self.driver.entry.text)
            self._begin(rematch)
            finished.leave()
            if is_being_played(rematch):
                self._viewer.hear_start(unasked=unasked)

    async def _follow_match(self, match: Match) -> None:
        """Until the match is left for its rematch."""
        rung_for: Prompt | None = None
        earlier_rematch = match.state.rematch.next
        with match.updates() as updates:
            async for _update in updates:
                was_running = self.driver.entry.place.round > 0
                self.driver.arrive()
                if is_being_played(match) and not was_running:
                    self._viewer.hear_start(unasked=False)
                if match.state.result and was_running:
                    self._viewer.tell("")
                if match.due and not is_same_turn(match.due, rung_for):
                    rung_for = match.due
                    self._viewer.ring()
                if match.state.rematch.next and not earlier_rematch and not self._offer and match is self.match:
                    self._go_on_to(await rematches.follow(self.client, match), unasked=True)

    async def _read_afterwards(self, match: Match) -> None:
        await until_over(match)
        state = match.state
        with suppress(Refusal):
            if state.daily and state.seat is not None:
                self.day = await self.client.daily(state.daily)
                self._viewer.redraw()
            if is_played_alone(state) and has_rows(state.boards) and not state.coached:
                self.mistakes = mistakes(await match.analyse(), state.seat)
                self._viewer.redraw()
        await asyncio.Future()

    def _take_counts(self, counts: Counts) -> None:
        self.counts = counts
        self._viewer.redraw()
