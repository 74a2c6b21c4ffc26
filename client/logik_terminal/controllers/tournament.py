"""Keeps one tournament up to date for a screen, and knows which match it has for the viewer.

To spare requests, only one page of the standings is read, and nothing is read while the viewer is playing.
"""

import asyncio
import time
from collections.abc import Callable
from typing import NoReturn

from logik_client.client import Client
from logik_client.tournament import Tournament
from logik_protocol.concepts import Attendance, Status
from logik_protocol.messages import requests
from logik_protocol.messages.notices import TournamentChanged
from logik_protocol.messages.replies import TournamentPage
from logik_protocol.messages.tournaments import Encounter
from logik_terminal.controllers.rereader import Rereader

_PAUSE_SECONDS = 0.3


class TournamentWatch:
    """`state` has the `page` of the standings that was last turned to. Requests go to `tournament`.

    Once the tournament is over, `leaders` is the first page whichever that is.
    """

    def __init__(self, client: Client, tournament: Tournament) -> None:
        self.client = client
        self.tournament = tournament
        self.id = tournament.id
        self.state = tournament.state
        self.leaders = tournament.state.standings
        self.page = 1
        self._wanted_page = 1
        self._read_at = time.monotonic()
        self._rereader = Rereader(client, lambda heard: heard == TournamentChanged(self.id), _PAUSE_SECONDS)

    @classmethod
    async def open(cls, client: Client, id: str) -> "TournamentWatch":
        return cls(client, await client.tournament(id))

    @property
    def is_over(self) -> bool:
        return self.state.status == Status.OVER

    @property
    def is_organiser(self) -> bool:
        return self.client.player is not None and self.client.player.id == self.state.about.organiser.id

    @property
    def attendance(self) -> str | None:
        return self.state.own.attendance if self.state.own else None

    @property
    def is_playing(self) -> bool:
        return self.attendance == Attendance.PLAYING and not self.is_over

    @property
    def is_sitting_out(self) -> bool:
        """Whether the viewer is left out of the rounds, and there is one to come back for."""
        return self.attendance in (Attendance.ABSENT, Attendance.LEFT) and self.state.about.has_rounds_to_come

    @property
    def can_join(self) -> bool:
        is_newcomer = self.client.player is not None and self.state.about.attendance is None
        return self.is_sitting_out or (is_newcomer and self.state.about.takes_newcomers)

    @property
    def next_round_in(self) -> float | None:
        seconds = self.state.next_round_in
        return None if seconds is None else max(seconds - (time.monotonic() - self._read_at), 0)

    @property
    def own_games(self) -> tuple[Encounter, ...]:
        return self.state.own.games if self.state.own else ()

    @property
    def own_match(self) -> str | None:
        """The id of the viewer's match that has no result yet."""
        games = () if self.is_over else self.own_games
        return next((game.match for game in games if game.match and game.points is None), None)

    def own_game(self, match: str) -> Encounter | None:
        return next((game for game in self.own_games if game.match == match), None)

    def turn_to(self, page: int) -> None:
        self._wanted_page = page
        self._rereader.refresh()

    async def join(self) -> None:
        await self.tournament.join()
        await self.read()

    async def leave(self) -> None:
        await self.tournament.leave()
        await self.read()

    async def read(self, *, follow: bool | None = None) -> None:
        page = self._wanted_page
        state = await self.client.request(requests.Tournament(self.id, follow, page), TournamentPage)
        if page > 1 and not state.standings:
            self.turn_to(page - 1)
            return
        if page == 1:
            self.leaders = state.standings
        elif state.status == Status.OVER:
            self.leaders = (await self.client.request(requests.Tournament(self.id), TournamentPage)).standings
        self.state = state
        self.page = page
        self._read_at = time.monotonic()

    async def follow(self, tell: Callable[[], object], is_busy: Callable[[], bool] = lambda: False) -> NoReturn:
        """Calls `tell` after each reading. A reading waits for as long as the viewer `is_busy`."""

        async def read() -> None:
            while is_busy():
                await asyncio.sleep(_PAUSE_SECONDS)
            await self.read(follow=True)
            tell()

        try:
            await self._rereader.run(read)
        finally:
            self.client.post(requests.Tournament(self.id, follow=False))
