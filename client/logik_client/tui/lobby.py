"""The first screen: start a match, return to one, accept one, or watch."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from logik_client import listings, seeking, wording
from logik_client.client import Client
from logik_client.match import Match
from logik_client.tui.canvas import Drawing
from logik_client.tui.dialogs import Choices, RulesDialog, SettingsDialog
from logik_client.tui.menu import Entry, Menu
from logik_client.tui.stage import Key, Stage
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Listing
from logik_protocol.settings import resolve

Way = Callable[..., Awaitable[Match]]

_REFRESH_SECONDS = 5
_PAUSE_SECONDS = 1.5
_MOST_PAGES = 4
_BOTS = {"easy": "makes mistakes", "medium": "always guesses a code that fits", "hard": "close to perfect"}


class LobbyStage(Stage[seeking.Seek]):
    def __init__(self, client: Client, choices: Choices, message: str) -> None:
        super().__init__(client, message)
        self.client, self._choices = client, choices
        self._lobby = replies.LobbyPage((), False, ())
        self._own: Sequence[Listing] = ()
        self._finished: Sequence[Listing] = ()

    def compose(self) -> ComposeResult:
        yield Drawing("title")
        yield Menu()
        yield Static(id="status")
        yield Drawing("keys")

    async def follow(self) -> seeking.Seek:
        client = self.client
        with client.news() as news:
            try:
                while True:
                    news.skip()
                    self._lobby = await self._read_lobby()
                    self._own = (await client.request(requests.Unfinished(), replies.MatchPage)).matches
                    self._finished = (await client.request(requests.History(), replies.MatchPage)).matches[:10]
                    self.redraw()
                    with suppress(TimeoutError):
                        await asyncio.wait_for(anext(news), _REFRESH_SECONDS)
                    await asyncio.sleep(_PAUSE_SECONDS)
            finally:
                client.post(requests.Lobby(follow=False))

    async def _read_lobby(self) -> replies.LobbyPage:
        """Invitations come first, so read on until the live matches begin."""
        lobby = last = await self.client.request(requests.Lobby(follow=True), replies.LobbyPage)
        for page in range(2, _MOST_PAGES + 1):
            if last.more and last.matches[-1].status == "open":
                last = await self.client.request(requests.Lobby(page=page), replies.LobbyPage)
                lobby.matches += last.matches
        return lobby

    def heading(self) -> tuple[str, str]:
        return str(self.client.address), wording.tagged(self.client.player)

    def keys(self) -> Iterator[Key]:
        yield Key("s", "settings", self._change_settings)
        yield Key("?", "rules", lambda: self.app.push_screen(RulesDialog(resolve(self._choices.settings()))))
        yield Key("q", "quit", self.app.exit)

    def draw(self) -> None:
        self.query_one(Menu).show([*self._listed("Your matches", self._own, _own), *self._new(), *self._others()])
        self.query_one("#status", Static).update(
            Text(self.message or "↑ ↓ and Enter, or click.", "" if self.message else "dim")
        )

    def _new(self) -> Iterator[Entry]:
        settings = self._choices.settings()
        yield Entry("New match", wording.terms(resolve(settings)).rpartition(",")[0])
        if not self.client.address.local:
            clock = wording.terms(resolve(settings)).rpartition(", ")[2]
            yield Entry("Play anyone", f"rated, {clock}", self._go(seeking.queue, settings=settings))
            yield Entry("Invite a friend", "by a private link", self._go(seeking.invite, settings=settings))
            yield Entry("Invite anyone", "listed here", self._go(seeking.invite, settings=settings, private=False))
        for level, style in _BOTS.items():
            yield Entry(f"Play the {level} bot", style, self._go(seeking.create, settings=settings, bot=level))
        yield Entry("Solo", "crack a random code", self._go(seeking.create, settings=self._choices.settings(solo=True)))
        yield Entry("Settings...", "variant, mode, rows, clock", self._change_settings)

    def _others(self) -> Iterator[Entry]:
        if waiting := seeking.acceptable(self.client, self._lobby):
            yield Entry("Waiting for an opponent")
        for each in waiting:
            accept = self._go(seeking.queue, settings=each.settings.as_settings())
            yield Entry(wording.rated(each.player), wording.terms(each.settings), accept)
        others = [listing for listing in self._lobby.matches if listing.seat is None]
        yield from self._listed("Invitations", [m for m in others if m.status == "open"], listings.game)
        yield from self._listed("Live matches", [m for m in others if m.status != "open"], _live, seeking.watch)
        yield from self._listed("Your last matches", self._finished, _over, seeking.watch)

    def _listed(
        self, heading: str, matches: Sequence[Listing], detail: Callable[[Listing], str], way: Way = seeking.join
    ) -> Iterator[Entry]:
        if matches:
            yield Entry(heading)
        for each in matches:
            opponents = [player for seat, player in enumerate(each.players) if seat != each.seat]
            label = " v ".join(map(wording.rated, opponents if opponents and each.seat is not None else each.players))
            yield Entry(label if opponents else "Solo", detail(each), self._go(way, id=each.match), each.match)

    def _go(self, way: Way, **arguments: object) -> Callable[[], None]:
        return partial(self.leave, partial(way, **arguments))

    def _change_settings(self) -> None:
        self.app.push_screen(SettingsDialog(self._choices, self.redraw))


def _own(listing: Listing) -> str:
    mover = listings.mover(listing) and f"{listings.mover(listing)} to move"
    return ", ".join(
        filter(None, [mover, listings.time_left(listing), listings.progress(listing), listings.game(listing)])
    )


def _live(listing: Listing) -> str:
    return f"{listings.game(listing)}, {listings.progress(listing)}, {listing.spectators} watching"


def _over(listing: Listing) -> str:
    return f"{listings.outcome(listing)} {listings.change(listing)}".strip() + f", {listings.game(listing)}"
