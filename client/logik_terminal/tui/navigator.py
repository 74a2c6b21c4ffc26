"""The ways through the screens.

A flow presents one screen after another, and each gives an outcome. A *detour* cuts across that: it ends whichever
screen is up, and the flow goes on at a match. The player takes one from a dialog, and is taken on one when a match of
theirs starts elsewhere.

A tournament is a flow within the flow: its standings take the place of the lobby, which a match returns to.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NoReturn, TypeVar

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers.inbox import InboxWatch, Item, Kind, is_being_played
from logik_terminal.controllers.lesson import Lesson
from logik_terminal.controllers.public_matches import PublicMatches
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import offers
from logik_terminal.tui.app import LogikApp
from logik_terminal.tui.match import status
from logik_terminal.tui.match.key_dispatcher import Preferences
from logik_terminal.tui.match.lesson import LessonScreen
from logik_terminal.tui.match.screen import MatchScreen
from logik_terminal.tui.screens.base import LogikScreen
from logik_terminal.tui.screens.lobby import LobbyPosition, LobbyScreen
from logik_terminal.tui.screens.new_match import Destination
from logik_terminal.tui.screens.replay import ReplayScreen
from logik_terminal.tui.screens.settings import ChosenSettings
from logik_terminal.tui.screens.waiting import IdleScreen, WaitingScreen
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.tournament.screen import TournamentScreen

T = TypeVar("T")
Flow = Callable[["Navigator"], Awaitable[object]]


class _Detour(Exception):
    def __init__(self, match: Match, message: str) -> None:
        self.match = match
        self.message = message


class Navigator:
    """Running `app` runs the flow."""

    def __init__(self, flow: Flow) -> None:
        self.app = LogikApp(partial(flow, self))
        self.tournament: TournamentWatch | None = None
        self._match_screen: MatchScreen | None = None
        self._left_running: str | None = None
        self._preferences = Preferences()
        self._position = LobbyPosition()
        self._detours: asyncio.Queue[_Detour] = asyncio.Queue()

    @property
    def match(self) -> Match | None:
        """The one on the screen last, if it was not left."""
        return self._match_screen.match if self._match_screen else None

    async def present(self, screen: LogikScreen[T]) -> T:
        if session := self.app.session:
            screen.badge = session.badge
            session.inbox.refresh()
        if isinstance(screen, MatchScreen):
            self.app.make_way()
        await self.app.show(screen)
        return await first_finished(self._take_detour(), screen.outcome())

    async def play(self, client: Client, way: Destination | None, said: Sequence[str]) -> None:
        """Go one way into a match or a tournament, if one is given, and from then on by the lobby."""
        session = PlayerSession(client, InboxWatch(client), ChosenSettings(), lambda: self.match, self._go_to)
        self.app.session = session
        await first_finished(
            session.inbox.follow(self._announce), self._answer_starts(session), self._wander(session, way, said)
        )

    async def show_match(self, client: Client, match: Match, message: str = "", *, moves_on: bool = False) -> None:
        """A match and its rematches, until the viewer leaves. A player's match in a tournament leads to that."""
        id = match.state.tournament
        tournament = self.tournament if self.tournament and self.tournament.id == id else None
        if id and tournament is None and is_being_played(match):
            await self.show_tournament(await TournamentWatch.open(client, id), message, match)
            return
        while True:
            self._match_screen = MatchScreen(
                client,
                match,
                self._preferences,
                message,
                moves_on=moves_on,
                session=self.app.session,
                tournament=tournament,
            )
            wants_replay = await self.present(self._match_screen)
            match = self._match_screen.match
            message = ""
            if not wants_replay:
                match.leave()
                self._left_running = match.id if is_being_played(match) else None
                self._match_screen = None
                return
            await self.present(ReplayScreen(match.state, match.analyse, partial(status.rematch, match)))

    async def show_tournament(self, watch: TournamentWatch, message: str = "", first: Match | None = None) -> None:
        """Until the viewer goes to the lobby. Each round takes a player to their match, once."""
        client = watch.client
        taken = {first.id} if first else set()
        rounds: asyncio.Queue[str] = asyncio.Queue()

        def look() -> None:
            if watch.own_match and watch.own_match not in taken:
                taken.add(watch.own_match)
                rounds.put_nowait(watch.own_match)
            self.app.redraw()

        async def answer_rounds() -> None:
            while True:
                await self._answer_start(client, await rounds.get())

        outer = self.tournament
        self.tournament = watch
        await first_finished(
            self._tour(watch, message, first),
            watch.follow(look, lambda: is_being_played(self.match)),
            answer_rounds(),
        )
        self.tournament = outer

    async def _tour(self, watch: TournamentWatch, message: str, match: Match | None) -> None:
        while True:
            if match:
                await self._with_detours(watch.client, self.show_match(watch.client, match, message))
                message = ""
            try:
                match = await self.present(TournamentScreen(watch, message))
                message = ""
            except _Detour as detour:
                match = detour.match
                message = detour.message
            if match is None:
                return

    async def show_public_matches(self, client: Client) -> None:
        channel = PublicMatches(client)
        while True:
            match = await channel.live() or await self.present(IdleScreen(client, channel.next()))
            await first_finished(self.show_match(client, match, moves_on=True), channel.until_stalled(match))
            match.leave()

    async def _wander(self, session: PlayerSession, way: Destination | None, said: Sequence[str]) -> None:
        client = session.client
        if way:
            await self._with_detours(client, self._find_and_show(client, way, said))
        message = "" if way else " ".join(said)
        while True:
            lobby = LobbyScreen(session, self._position, message)
            message = await self._with_detours(client, self._go_from(lobby)) or ""

    async def _go_from(self, lobby: LobbyScreen) -> str:
        """Gives the reason, if the way that was chosen is refused."""
        way = await self.present(lobby)
        try:
            await self._find_and_show(lobby.client, way, ())
        except Refusal as refusal:
            return refusal.message
        return ""

    async def _with_detours(self, client: Client, way: Awaitable[str | None]) -> str | None:
        while True:
            try:
                return await way
            except _Detour as detour:
                if self.match and self.match is not detour.match:
                    self.match.leave()
                way = self.show_match(client, detour.match, detour.message)

    async def _take_detour(self) -> NoReturn:
        raise await self._detours.get()

    def _go_to(self, match: Match, message: str) -> None:
        self.app.close_dialogs()
        if match is not self.match or not isinstance(self.app.screen, MatchScreen):
            self._detours.put_nowait(_Detour(match, message))

    async def _answer_starts(self, session: PlayerSession) -> None:
        while True:
            id = await session.inbox.next_start()
            # News of a start comes late, and must not fetch back a player who has already been there and left.
            if id != self._left_running:
                await self._answer_start(session.client, id)

    async def _answer_start(self, client: Client, id: str) -> None:
        if self.match and self.match.id == id:
            return
        self.app.bell()
        if not is_being_played(self.match):
            with suppress(Refusal):
                self._take_to(await client.watch(id))
        elif isinstance(self.app.screen, LogikScreen):
            self.app.screen.message = _("Another match of yours has started. Tab opens your inbox.")

    def _take_to(self, started: Match) -> None:
        """The screen may have changed while the match was fetched."""
        if started is self.match:
            return
        if is_being_played(self.match) or started.state.result:
            started.leave()
        else:
            self.app.input_router.ignore_until_pause()
            self._go_to(started, offers.started(started.state))

    def _announce(self, arrived: list[Item]) -> None:
        if any(item.kind != Kind.MOVE for item in arrived):
            self.app.bell()
        self.app.redraw()

    async def _find_and_show(self, client: Client, way: Destination, said: Sequence[str]) -> None:
        if isinstance(way, TournamentWatch):
            await self.show_tournament(way, " ".join(said))
            return
        if isinstance(way, Lesson):
            await self._teach(client, way, said)
            return
        waiting = WaitingScreen(client, way, said)
        outcome = await self.present(waiting)
        if isinstance(outcome, Match):
            await self.show_match(client, outcome, " ".join(waiting.notes))
        elif outcome:
            await self._find_and_show(client, outcome, ())

    async def _teach(self, client: Client, lesson: Lesson, said: Sequence[str]) -> None:
        """Its end leads to the lobby, where a bot is selected."""
        with lesson:
            for finder in lesson.steps:
                match = await self.present(WaitingScreen(client, finder, said))
                if not isinstance(match, Match):
                    return
                self._match_screen = LessonScreen(client, match, self._preferences, " ".join(said))
                said = ()
                try:
                    if not await self.present(self._match_screen):
                        return
                finally:
                    self._match_screen = None
                    match.leave()
        self._position.selected = "bot"
