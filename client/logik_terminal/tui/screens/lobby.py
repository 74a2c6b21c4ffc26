"""The first screen: start a match, return to one, accept one, or watch."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import ClassVar, Literal, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer, Static

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.concepts import Level, Status
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Listing, Waiting
from logik_protocol.settings import resolve
from logik_protocol.translation import N_, _, translate
from logik_terminal.concurrency import first_finished
from logik_terminal.finding import finders
from logik_terminal.finding.lobby import browse
from logik_terminal.text import labels, listings, wording
from logik_terminal.tui.screens.base import QUIT, LogikScreen
from logik_terminal.tui.screens.dialogs import RulesDialog
from logik_terminal.tui.screens.settings import Choices, SettingsDialog
from logik_terminal.tui.widgets.canvas import Drawing
from logik_terminal.tui.widgets.menu import Entry, Menu, section

Way = Callable[..., Awaitable[Match]]
ListName = Literal["own", "queue", "open", "live", "finished"]

_REFRESH_SECONDS = 5
_PAUSE_SECONDS = 1.5
_BOTS = {
    Level.EASY: N_("makes mistakes"),
    Level.MEDIUM: N_("always guesses a code that fits"),
    Level.HARD: N_("close to perfect"),
}
_TITLES: dict[ListName, str] = {
    "own": N_("Your matches"),
    "queue": N_("Waiting for an opponent"),
    "open": N_("Invitations"),
    "live": N_("Live matches"),
    "finished": N_("Your last matches"),
}


class Pages(defaultdict[ListName, int]):
    """The page that each list is at. It outlives the screen, so that one comes back to the same place."""

    def __init__(self) -> None:
        super().__init__(lambda: 1)


class _Page(NamedTuple):
    entries: list[Entry]
    more: bool


class LobbyScreen(LogikScreen[finders.MatchFinder]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "settings", _("settings")),
        Binding("question_mark", "rules", _("rules")),
        QUIT,
    ]

    def __init__(self, client: Client, choices: Choices, pages: Pages, message: str) -> None:
        super().__init__(client, message)
        self.client = client
        self._choices = choices
        self._pages = pages
        self._lists: dict[ListName, _Page] = {}
        self._page_turned = asyncio.Event()

    def compose(self) -> ComposeResult:
        yield Drawing("title")
        yield Menu()
        yield Static(id="status")
        yield Footer(compact=True)

    async def follow(self) -> finders.MatchFinder:
        with self.client.news() as news:

            async def until_stale() -> None:
                with suppress(TimeoutError):
                    await asyncio.wait_for(anext(news), _REFRESH_SECONDS)
                await asyncio.sleep(_PAUSE_SECONDS)

            try:
                while True:
                    news.skip()
                    self._page_turned.clear()
                    await self._read_lists()
                    self.redraw()
                    await first_finished(until_stale(), self._page_turned.wait())
            finally:
                self.client.post(requests.Lobby(follow=False))

    def heading(self) -> tuple[str, str]:
        return str(self.client.address), wording.tagged(self.client.player)

    def action_settings(self) -> None:
        self.app.push_screen(SettingsDialog(self._choices))

    def action_rules(self) -> None:
        self.app.push_screen(RulesDialog(resolve(self._choices.settings())))

    def draw(self) -> None:
        others = [entry for name in _TITLES if name != "own" for entry in self._listed(name)]
        self.query_one(Menu).show([*self._listed("own"), *self._new(), *others])
        status = Text(self.message) if self.message else Text(_("↑ ↓ and Enter, or click."), "dim")
        self.query_one("#status", Static).update(status)

    async def _read_lists(self) -> None:
        client = self.client
        pages = self._pages
        found = await browse(client, requests.Browse(True, pages["queue"], pages["open"], pages["live"]))
        own = await client.request(requests.Unfinished(pages["own"]), replies.MatchPage)
        finished = await client.request(requests.History(page=pages["finished"]), replies.MatchPage)
        self._lists = {
            "own": _Page([self._match(m, _describe_own(m), finders.join) for m in own.matches], own.more),
            "queue": _Page([self._waiting(each) for each in found.queue.entries], found.queue.more),
            "open": _Page(
                [self._match(m, listings.game(m), finders.join) for m in found.open.entries], found.open.more
            ),
            "live": _Page(
                [self._match(m, _describe_live(m), finders.watch) for m in found.live.entries], found.live.more
            ),
            "finished": _Page(
                [self._match(m, _describe_finished(m), finders.watch) for m in finished.matches], finished.more
            ),
        }
        for name, page in self._lists.items():
            if not page.entries and pages[name] > 1:
                self._turn_page(name, pages[name] - 1)

    def _new(self) -> Iterator[Entry]:
        settings = self._choices.settings()
        terms = resolve(settings)
        yield section("new", _("New match"), wording.board(terms))
        if not self.client.address.local:
            yield Entry(
                "queue",
                _("Play anyone"),
                wording.joined(", ", _("rated"), wording.clock(terms)),
                self._leave_for(finders.queue, settings=settings),
            )
            yield Entry(
                "friend",
                _("Invite a friend"),
                _("by a private link"),
                self._leave_for(finders.invite, settings=settings),
            )
            yield Entry(
                "open",
                _("Invite anyone"),
                _("listed here"),
                self._leave_for(finders.invite, settings=settings, private=False),
            )
        for level, style in _BOTS.items():
            play = self._leave_for(finders.create, settings=settings, bot=level)
            yield Entry(level, labels.label(labels.PLAY_THE_BOT, level), translate(style), play)
        solo = self._leave_for(finders.create, settings=self._choices.settings(solo=True))
        yield Entry("solo", _("Solo"), _("crack a random code"), solo)
        yield Entry("settings", _("Settings..."), _("variant, mode, rows, clock"), self.action_settings)

    def _listed(self, name: ListName) -> Iterator[Entry]:
        entries, more = self._lists.get(name, _Page([], False))
        page = self._pages[name]
        if entries or more:
            yield section(name, translate(_TITLES[name]), _("page {page}", page=page) if more or page > 1 else "")
        yield from entries
        if more or page > 1:
            # One entry that is always there, so that the selection has somewhere to stay.
            label = _("Next page") if more else _("Back to the first page")
            turn_to = page + 1 if more else 1
            yield Entry((name, "pager"), label, "", partial(self._turn_page, name, turn_to))

    def _match(self, listing: Listing, detail: str, way: Way) -> Entry:
        others = [listings.player(listing, seat) for seat in range(len(listing.players)) if seat != listing.seat]
        return Entry(
            (listing.match, way), wording.versus(others) or _("Solo"), detail, self._leave_for(way, id=listing.match)
        )

    def _waiting(self, waiting: Waiting) -> Entry:
        accept = self._leave_for(finders.queue, settings=waiting.settings.as_settings())
        key = waiting.player.id, waiting.settings
        return Entry(key, wording.rated(waiting.player), wording.terms(waiting.settings), accept)

    def _leave_for(self, way: Way, **arguments: object) -> Callable[[], None]:
        return partial(self.leave, partial(way, **arguments))

    def _turn_page(self, name: ListName, page: int) -> None:
        self._pages[name] = page
        self._page_turned.set()


def _describe_own(listing: Listing) -> str:
    if listing.status == Status.OPEN:
        return wording.joined(
            ", ", _("invitation"), listings.game(listing), "" if listing.private else _("open to anyone")
        )
    mover = _("YOU to move") if listings.is_own_move(listing) else _("{name} to move", name=listings.mover(listing))
    return wording.joined(", ", mover, listings.time_left(listing), listings.progress(listing), listings.game(listing))


def _describe_live(listing: Listing) -> str:
    return f"{listings.game(listing)}, {listings.progress(listing)}, {wording.spectators(listing.spectators)}"


def _describe_finished(listing: Listing) -> str:
    return f"{listings.outcome(listing)} {listings.change(listing)}".strip() + f", {listings.game(listing)}"
