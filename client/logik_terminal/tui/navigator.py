"""Which screen follows which.

A flow presents one screen after another, and each gives an outcome. A *jump* cuts across that: it ends whichever
screen is up, and the flow goes on at a match. The player makes one from a dialog, and one is made for them when
another match needs them now or the queue pairs them.

A tournament is a flow within the flow: its standings take the place of the lobby, which a match returns to.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NoReturn, TypeVar

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_protocol.words import Word
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import finders
from logik_terminal.controllers.awaited import is_being_played, is_under_a_short_clock, until_over
from logik_terminal.controllers.finders import MatchFinder
from logik_terminal.controllers.inbox import InboxWatch, Item, Kind
from logik_terminal.controllers.lesson import Lesson
from logik_terminal.controllers.public_matches import PublicMatches
from logik_terminal.controllers.queue import Queue
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import offers, results, wording
from logik_terminal.tui.app import LogikApp
from logik_terminal.tui.match.lesson import LessonScreen
from logik_terminal.tui.match.screen import MatchScreen, Preferences
from logik_terminal.tui.screens.base import LogikScreen
from logik_terminal.tui.screens.dialogs import Dialog, close_dialogs
from logik_terminal.tui.screens.lobby import LobbyPosition, LobbyScreen
from logik_terminal.tui.screens.new_match import Destination
from logik_terminal.tui.screens.replay import ReplayScreen
from logik_terminal.tui.screens.settings import ChosenSettings
from logik_terminal.tui.screens.waiting import WaitingScreen
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.tournament.screen import TournamentScreen

T = TypeVar("T")


class _Jump(Exception):
    def __init__(self, match: Match, message: str) -> None:
        self.match = match
        self.message = message


class Navigator:
    """Running `app` runs the flow. `daily` is the player's game of a daily code that was shown last."""

    def __init__(self, flow: Callable[["Navigator"], Awaitable[object]]) -> None:
        self.app = LogikApp(partial(flow, self))
        self.tournament: TournamentWatch | None = None
        self.daily: Match | None = None
        self._match_screen: MatchScreen | None = None
        self._preferences = Preferences()
        self._position = LobbyPosition()
        self._closed_announcements: set[str] = set()
        self._interrupted_for: Match | None = None
        self._jumps: asyncio.Queue[_Jump] = asyncio.Queue()
        self._has_arrived = asyncio.Event()

    @property
    def match(self) -> Match | None:
        """The one on the screen last, if it was not left."""
        return self._match_screen.match if self._match_screen else None

    async def present(self, screen: LogikScreen[T]) -> T:
        if not isinstance(screen, WaitingScreen):
            self._has_arrived.set()
        screen.closed_announcements = self._closed_announcements
        screen.session = self.app.session
        if screen.session:
            screen.session.inbox.refresh()
        if isinstance(screen, MatchScreen) and is_being_played(screen.match):
            if screen.match is self._interrupted_for or isinstance(self.app.screen, Dialog):
                screen.announce_start()
            self._interrupted_for = None
        await self.app.show(screen)
        return await first_finished(self._take_jump(), screen.outcome())

    async def play(self, client: Client, destination: Destination | None, said: Sequence[str]) -> None:
        """Goes to the destination, if there is one, and from then on by the lobby."""
        inbox = InboxWatch(client, lambda: self.match)
        queue = Queue(client, self._tell, self.app.redraw)
        session = PlayerSession(client, inbox, queue, ChosenSettings(), lambda: self.match, self._go_to)
        self.app.session = session
        client.set_visible()
        await first_finished(
            inbox.follow(self._announce),
            self._answer_calls(inbox),
            queue.run(lambda refusal: self._tell(refusal.message)),
            self._answer_pairings(queue),
            self._return_to_lobby(session, destination, said),
        )

    async def show_match(self, client: Client, match: Match, message: str = "", *, way_out: str = "") -> None:
        """A match and its sequels, until the viewer leaves. A player's match in a tournament leads to that."""
        id = match.state.tournament
        tournament = self.tournament if self.tournament and self.tournament.id == id else None
        if id and tournament is None and is_being_played(match):
            await self.show_tournament(await TournamentWatch.open(client, id), message, match)
            return
        way_out = way_out or (_("standings") if tournament else _("lobby") if client.player else _("close"))
        step = await self._stay_at(MatchScreen, client, match, message, way_out, tournament)
        if id and step == Word.STANDINGS and tournament is None:
            await self.show_tournament(await TournamentWatch.open(client, id))

    async def _stay_at(
        self,
        kind: type[MatchScreen],
        client: Client,
        match: Match,
        message: str,
        way_out: str,
        tournament: TournamentWatch | None = None,
    ) -> Word:
        """Gives the word by which the viewer left the match, or the last of its sequels."""
        while True:
            screen = kind(
                client, match, self._preferences, message, way_out, tournament if match.state.tournament else None
            )
            self._match_screen = screen
            if match.state.daily and match.state.seat is not None:
                self.daily = match
            step = await self.present(screen)
            match = screen.match
            message = ""
            if step == Word.ANALYSIS:
                seat = match.state.seat if screen.leads_on else None
                if place := await self.present(ReplayScreen(match.state, match.analyse, seat, match, client)):
                    match, message = await self._go_on(client, match, partial(finders.retry, id=match.id, place=place))
            elif isinstance(step, Word):
                self._leave(match)
                self._match_screen = None
                return step
            else:
                match, message = await self._go_on(client, match, step)

    async def _go_on(self, client: Client, finished: Match, finder: MatchFinder) -> tuple[Match, str]:
        """The match to show next, and its message. If none is found, that is the finished one again."""
        waiting = self._waiting(client, finder, ())
        try:
            found = await self.present(waiting)
        except Refusal as refusal:
            return finished, refusal.message
        if not isinstance(found, Match):
            return finished, ""
        self._leave(finished)
        return found, " ".join(waiting.notes)

    async def show_tournament(self, watch: TournamentWatch, message: str = "", first: Match | None = None) -> None:
        """Until the viewer goes to the lobby."""
        outer = self.tournament
        self.tournament = watch
        await first_finished(
            self._show_rounds(watch, message, first), watch.follow(self.app.redraw, lambda: is_being_played(self.match))
        )
        self.tournament = outer

    async def _show_rounds(self, watch: TournamentWatch, message: str, match: Match | None) -> None:
        while True:
            if match:
                await self._with_jumps(watch.client, self.show_match(watch.client, match, message))
                message = ""
            try:
                match = await self.present(TournamentScreen(watch, message))
                message = ""
            except _Jump as jump:
                match = jump.match
                message = jump.message
            if match is None:
                return

    async def show_public_matches(self, client: Client) -> None:
        public = PublicMatches(client)
        while isinstance(match := await self.present(self._waiting(client, public.next, ())), Match):
            showing = self.show_match(client, match, way_out=_("next"))
            await first_finished(showing, public.until_stalled(match), public.until_result_is_seen(match))
            match.leave()

    async def _return_to_lobby(
        self, session: PlayerSession, destination: Destination | None, said: Sequence[str]
    ) -> None:
        client = session.client
        message = " ".join(said)
        if destination:
            message = await self._with_jumps(client, self._find_and_show(session, destination, said)) or ""
        while True:
            lobby = LobbyScreen(session, self._position, message)
            message = await self._with_jumps(client, self._go_from(session, lobby)) or ""

    async def _go_from(self, session: PlayerSession, lobby: LobbyScreen) -> str:
        """Gives the reason, if what was chosen is refused."""
        destination = await self.present(lobby)
        try:
            await self._find_and_show(session, destination, ())
        except Refusal as refusal:
            return refusal.message
        return ""

    async def _with_jumps(self, client: Client, flow: Awaitable[str | None]) -> str | None:
        while True:
            try:
                return await flow
            except _Jump as jump:
                if self.match and self.match is not jump.match:
                    self._leave(self.match)
                flow = self.show_match(client, jump.match, jump.message)

    async def _take_jump(self) -> NoReturn:
        raise await self._jumps.get()

    def _go_to(self, match: Match, message: str) -> None:
        close_dialogs(self.app)
        if match is not self.match or not isinstance(self.app.screen, MatchScreen):
            self._jumps.put_nowait(_Jump(match, message))

    async def _answer_calls(self, inbox: InboxWatch) -> None:
        """What the player first asked for comes first, until it has given a match or has to wait."""
        await self._has_arrived.wait()
        while True:
            match = await inbox.next_call(lambda _id: self._point_to_inbox(_("Another match of yours needs you now.")))
            screen = self.app.screen
            if isinstance(screen, MatchScreen) and screen.match.state.rematch.next == match.id:
                continue  # The screen goes on to a rematch by itself.
            self._take_to(match)

    async def _answer_pairings(self, queue: Queue) -> None:
        """The server pairs nobody under two short clocks, but a long one may begin during a short one."""
        while True:
            match = await queue.paired.get()
            if self.match and self.match is not match and is_under_a_short_clock(self.match):
                await until_over(self.match)
            self._take_to(match, results.rating_changes(self.match.state) if self.match else "")

    def _take_to(self, match: Match, note: str = "") -> None:
        self.app.bell()
        if isinstance(self.app.screen, MatchScreen | ReplayScreen | Dialog):
            self._interrupted_for = match
        self._go_to(match, wording.joined(" ", offers.called_to(match.state), note))

    def _point_to_inbox(self, news: str) -> None:
        self.app.bell()
        self._tell(wording.joined(" ", news, _("F9 opens your inbox.")))

    def _tell(self, news: str) -> None:
        for screen in self.app.screen_stack:
            if isinstance(screen, LogikScreen):
                screen.tell(news)

    def _waiting(self, client: Client, finder: MatchFinder, said: Sequence[str]) -> WaitingScreen:
        return WaitingScreen(client, finder, said, self._has_arrived.set)

    def _leave(self, match: Match) -> None:
        if self.app.session:
            self.app.session.inbox.note_leaving(match)
        match.leave()

    def _announce(self, arrived: list[Item]) -> None:
        for item in arrived:
            if item.is_a_start or item.kind == Kind.MISSED:
                self._point_to_inbox(item.in_words)
            elif item.kind != Kind.MOVE:
                self.app.bell()
        self.app.redraw()

    async def _find_and_show(self, session: PlayerSession, destination: Destination, said: Sequence[str]) -> str:
        """Gives what has yet to be said, if it leads to the queue."""
        client = session.client
        if isinstance(destination, TournamentWatch):
            await self.show_tournament(destination, " ".join(said))
        elif isinstance(destination, Lesson):
            await self._teach(client, destination, said)
        else:
            waiting = self._waiting(client, destination, said)
            found = await self.present(waiting)
            if isinstance(found, Match):
                await self.show_match(client, found, " ".join(waiting.notes))
            elif found:
                session.queue.want(found)
                return " ".join(waiting.notes)
        return ""

    async def _teach(self, client: Client, lesson: Lesson, said: Sequence[str]) -> None:
        """Its end leads to the lobby, where a bot is selected."""
        with lesson:
            for finder in lesson.steps:
                match = await self.present(self._waiting(client, finder, said))
                if not isinstance(match, Match):
                    return
                try:
                    if await self._stay_at(LessonScreen, client, match, " ".join(said), _("lobby")) != Word.START:
                        return
                finally:
                    self._match_screen = None
                    match.leave()
                said = ()
        self._position.is_further_in = False
        self._position.selected = "even"
