"""The first screen. Its front page has what a player most likely came for, and the rest is a step further in."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import ClassVar, Literal, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from logik_client.match import Match
from logik_protocol.concepts import Level, Status
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Ladder, Listing, Waiting
from logik_protocol.messages.tournaments import TournamentListing
from logik_protocol.settings import resolve
from logik_protocol.text import printable
from logik_protocol.titles import TAGLINE
from logik_protocol.translation import N_, _, translate
from logik_terminal.controllers import finders
from logik_terminal.controllers.pages import unfinished_tournaments
from logik_terminal.controllers.players import with_cards
from logik_terminal.controllers.rereader import Rereader
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import listings, tournaments, wording
from logik_terminal.tui.people.cards import card_of
from logik_terminal.tui.screens import front_page
from logik_terminal.tui.screens.base import QUIT, ShortcutScreen
from logik_terminal.tui.screens.dialogs import Notice, rules_in_words
from logik_terminal.tui.screens.new_match import Destination, NewMatch
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.widgets.clickable_text import ClickableStatic, Paragraph
from logik_terminal.tui.widgets.entries import Density, Entry, Layout, cut, section
from logik_terminal.tui.widgets.menu import Menu

Finder = Callable[..., Awaitable[Match]]
ListName = Literal["own", "tournaments", "queue", "open", "live", "finished"]

_REFRESH_SECONDS = 5
_PAUSE_SECONDS = 1.5
_NAME_WIDTH = 36
_TITLES: dict[ListName, str] = {
    "queue": N_("Waiting for an opponent"),
    "own": N_("Your matches"),
    "tournaments": N_("Tournaments"),
    "open": N_("Invitations"),
    "live": N_("Live matches"),
    "finished": N_("Your last matches"),
}
_FURTHER_IN: tuple[ListName, ...] = "tournaments", "open", "live"


@dataclass
class LobbyPosition:
    """Where the player is in the lobby. It outlives the screen, so that one comes back to the same place."""

    pages: defaultdict[ListName, int] = field(default_factory=lambda: defaultdict(lambda: 1))
    unfolded: set[ListName] = field(default_factory=set)
    picked: dict[Hashable, int] = field(default_factory=dict)
    selected: Hashable = None
    is_further_in: bool = False
    standing: front_page.Standing | None = None


class _Page(NamedTuple):
    entries: list[Entry]
    more: bool


_NO_PAGE = _Page([], False)


class LobbyScreen(ShortcutScreen[Destination]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "pick(-1)", show=False),
        Binding("right", "pick(1)", show=False),
        Binding("escape", "back", _("back")),
        Binding("s", "settings", _("settings")),
        Binding("p,at", "player", _("profile")),
        Binding("f", "find_player", _("find a player")),
        Binding("question_mark,f1", "rules", _("rules")),
        QUIT,
    ]

    def __init__(self, session: PlayerSession, position: LobbyPosition, message: str) -> None:
        super().__init__(session.client, message)
        self.client = session.client
        self._session = session
        self._chosen = session.chosen
        self._position = position
        self._pages = position.pages
        self._new_match = NewMatch(session, self.leave, lambda dialog: self.app.push_screen(dialog))
        self._lists: dict[ListName, _Page] = {}
        self._ladder: Ladder | None = None
        self._rereader = Rereader(self.client, lambda _heard: True, _PAUSE_SECONDS, _REFRESH_SECONDS)

    def compose(self) -> ComposeResult:
        yield ClickableStatic("title")
        yield Paragraph("tagline")
        menu = Menu()
        menu.picked = self._position.picked
        yield menu
        yield Paragraph("status")
        yield ClickableStatic("keys")

    async def follow(self) -> finders.MatchFinder:
        try:
            await self._rereader.run(self._read_lists)
        finally:
            self.client.post(requests.Lobby(follow=False))

    def heading(self) -> tuple[list[str], str]:
        return [printable(self.client.server.title or ""), str(self.client.address)], wording.tagged(self.client.player)

    def conditions(self) -> Mapping[str, object]:
        return {"back": self._position.is_further_in, "find_player": self._session.has_players}

    def leave(self, outcome: Destination) -> None:
        selected = self.query_one(Menu).selected
        self._position.selected = selected and selected.key
        super().leave(outcome)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def action_pick(self, by: int) -> None:
        self.query_one(Menu).step_pick(by)
        self.redraw()

    def action_player(self) -> None:
        selected = self.query_one(Menu).selected
        named = selected.players if selected else ()
        self.app.push_screen(card_of(self._session, named or with_cards([self.client.player])))

    def action_find_player(self) -> None:
        self._new_match.find_player()

    def action_back(self) -> None:
        self._position.is_further_in = False
        self._select("more")

    def action_settings(self) -> None:
        self._go_further_in()
        self._new_match.change_settings()

    def action_rules(self) -> None:
        self.app.push_screen(Notice(_("Rules"), Text(rules_in_words(resolve(self._chosen.settings())))))

    def draw(self) -> None:
        menu = self.query_one(Menu)
        standing = self._position.standing
        for_a_newcomer = translate(TAGLINE) if standing and standing.is_newcomer else ""
        introduction = wording.joined("\n", printable(self.client.server.about or ""), for_a_newcomer)
        tagline = self.query_one("#tagline", Paragraph)
        tagline.say(Text(introduction))
        tagline.display = bool(introduction) and not self._position.is_further_in
        entries, density = self._fitted(menu)
        is_day_done = standing and standing.day.others
        menu.show(entries, start_at=self._position.selected or ("even" if is_day_done else None), density=density)
        status = Text(self.message) if self.message else Text(menu.pick.about if menu.pick else self._how(), "dim")
        self.query_one("#status", Paragraph).say(status)

    def _how(self) -> str:
        return wording.joined(" ", _("Arrows and Enter, or click."), _("F9 opens your inbox."))

    async def _read_lists(self) -> None:
        client = self.client
        pages = self._pages
        found = await client.request(
            requests.Browse(True, pages["queue"], pages["open"], pages["live"]), replies.Browsed
        )
        own = await client.request(requests.Unfinished(pages["own"]), replies.MatchPage)
        known = self._position.standing
        finished = replies.MatchPage((), False)
        if known is None or self._position.is_further_in:
            finished = await client.request(requests.History(page=pages["finished"]), replies.MatchPage)
        day = await client.daily()
        self._ladder = self._ladder or await client.ladder()
        events = await unfinished_tournaments(client, pages["tournaments"])
        unfinished = [each for each in own.matches if each.match != day.match]
        is_newcomer = known.is_newcomer if known else not (own.matches or finished.matches)
        self._position.standing = front_page.Standing(is_newcomer, day, self._ladder)
        self._lists = {
            "tournaments": _Page([self._tournament(each) for each in events.tournaments], events.more),
            "own": _Page([self._match(m, _describe_own(m), finders.join) for m in unfinished], own.more),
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
        self.redraw()

    def _fitted(self, menu: Menu) -> tuple[list[Entry], Density]:
        """Long lists are folded, and then details are shortened, so that each list has a part in view."""
        is_further_in = self._position.is_further_in
        new = list(self._new_match.entries() if is_further_in else self._front_page())

        def above_the_last(most: int | None) -> list[Entry]:
            names: tuple[ListName, ...] = ("own", *_FURTHER_IN) if is_further_in else ("queue", "own")
            return [*new, *chain(*(self._listed(name, most, menu.selected) for name in names))]

        def fits(most: int | None, density: Density) -> bool:
            entries = above_the_last(most)
            height = menu.size.height
            return not height or (len(entries) <= height and Layout(entries, menu.room, density).height <= height)

        whole = [(None, density) for density in (Density.AIRY, Density.NO_BLANK_LINES)]
        folded = [(most, Density.NO_BLANK_LINES) for most in range(menu.size.height, 1, -1)]
        most, density = next((each for each in [*whole, *folded] if fits(*each)), (2, Density.BRIEF_DETAILS))
        return [*above_the_last(most), *(self._listed("finished", None, None) if is_further_in else ())], density

    def _front_page(self) -> Iterator[Entry]:
        if self._position.standing:
            yield from front_page.entries(self._session, self._position.standing, self.leave)
            lists = [translate(_TITLES[name]) for name in _FURTHER_IN if self._lists.get(name, _NO_PAGE).entries]
            detail = wording.joined(". ", ", ".join(lists), _("Any level or board, solo, your profile"))
            yield Entry("more", _("More ways to play"), detail, self._go_further_in)

    def _go_further_in(self) -> None:
        if not self._position.is_further_in:
            self._position.is_further_in = True
            if self._ladder and self._ladder.level in list(Level):
                self._position.picked["bot"] = list(Level).index(Level(self._ladder.level))
            self._rereader.refresh()
            self._select(None)

    def _listed(self, name: ListName, most: int | None, selected: Entry | None) -> Iterator[Entry]:
        """With more than `most` entries, the last of those unfolds the rest."""
        entries, more = self._lists.get(name, _NO_PAGE)
        page = self._pages[name]
        if entries or more:
            yield section(name, translate(_TITLES[name]), _("page {page}", page=page) if more or page > 1 else "")
        if most and len(entries) > most and name not in self._position.unfolded:
            kept = selected.key if selected else self._position.selected
            yield from (entry for at, entry in enumerate(entries) if at < most - 1 or entry.key == kept)
            hidden = next(entry for entry in entries[most - 1 :] if entry.key != kept)
            yield Entry((name, "fold"), _("Show all"), "", partial(self._unfold, name, hidden.key))
            return
        yield from entries
        if more or page > 1:
            # One entry that is always there, so that the selection has somewhere to stay.
            label = _("Next page") if more else _("Back to the first page")
            turn_to = page + 1 if more else 1
            yield Entry((name, "pager"), label, "", partial(self._turn_page, name, turn_to))

    def _unfold(self, name: ListName, first_hidden: Hashable) -> None:
        self._position.unfolded.add(name)
        self._select(first_hidden)

    def _select(self, key: Hashable) -> None:
        self._position.selected = key
        self.query_one(Menu).highlighted = None
        self.redraw()

    def _match(self, listing: Listing, detail: str | tuple[str, ...], finder: Finder) -> Entry:
        seats = [seat for seat in range(len(listing.players)) if seat != listing.seat]
        taken = [seat for seat in seats if listing.players[seat]]
        others = [listings.player(listing, seat) for seat in taken or seats]
        label = wording.rated(listing.invited) if listing.invited else wording.versus(others) or _("Solo")
        named = [player for seat, player in enumerate(listing.players) if seat != listing.seat]
        players = with_cards([*named, listing.invited])
        go = partial(self.leave, partial(finder, id=listing.match))
        return Entry((listing.match, finder), label, detail, go, players)

    def _tournament(self, about: TournamentListing) -> Entry:
        async def open() -> None:
            self.leave(await TournamentWatch.open(self.client, about.tournament))

        own_part = tournaments.own_part(about, self.client.player)
        detail = own_part, tournaments.stage(about), tournaments.entrants(about), *tournaments.parts_of_terms(about)
        return Entry(about.tournament, cut(printable(about.name), _NAME_WIDTH), detail, lambda: self.act(open()))

    def _waiting(self, waiting: Waiting) -> Entry:
        def accept() -> None:
            self.act(self._session.queue.accept(waiting))

        label = _("Accept {name}", name=wording.rated(waiting.player))
        key = waiting.player.id, waiting.settings
        return Entry(key, label, wording.terms(waiting.settings), accept, (waiting.player,))

    def _turn_page(self, name: ListName, page: int) -> None:
        self._pages[name] = page
        self._rereader.refresh()


def _describe_own(listing: Listing) -> str | tuple[str, ...]:
    if listing.invited:
        return wording.joined(", ", _("your challenge"), _("rated") if listing.rated else "", listings.game(listing))
    if listing.status == Status.OPEN:
        return wording.joined(
            ", ", _("invitation"), listings.game(listing), "" if listing.private else _("open to anyone")
        )
    mover = _("YOU to move") if listings.is_own_move(listing) else _("{name} to move", name=listings.mover(listing))
    return mover, listings.time_left(listing), listings.progress(listing), listings.game(listing)


def _describe_live(listing: Listing) -> tuple[str, ...]:
    watching = wording.spectators(listing.spectators) if listing.spectators else ""
    return listings.game(listing), listings.progress(listing), watching


def _describe_finished(listing: Listing) -> str:
    return f"{listings.outcome(listing)} {listings.change(listing)}".strip() + f", {listings.game(listing)}"
