"""Each way to start a match with the chosen settings, in one step."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from msgspec import UNSET
from msgspec.structs import replace
from textual.screen import Screen

from logik_client.match import Match
from logik_protocol import titles
from logik_protocol.concepts import Level
from logik_protocol.settings import Settings, resolve, rules_for
from logik_protocol.translation import N_, _, translate
from logik_terminal.controllers import finders
from logik_terminal.controllers.lesson import Lesson
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import wording
from logik_terminal.text.durations import write_bank, write_duration
from logik_terminal.tui.people.cards import NameDialog, PlayerCard
from logik_terminal.tui.screens.settings import SettingsDialog
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.tournament.dialogs import NewTournamentDialog
from logik_terminal.tui.widgets.clickable_text import Action
from logik_terminal.tui.widgets.entries import Entry, Pick, section

Destination = finders.MatchFinder | TournamentWatch | Lesson

_USUAL_BANKS = (180, 2), (300, 3), (600, 5), (900, 10)
_STYLES = {
    Level.MEDIUM: N_("always guesses a code that fits"),
    Level.HARD: N_("close to perfect"),
}


class NewMatch:
    """`go` leaves the lobby for a destination, and `open` shows a dialog over it."""

    def __init__(
        self, session: PlayerSession, go: Callable[[Destination], None], open: Callable[[Screen[None]], object]
    ) -> None:
        self._session = session
        self._client = session.client
        self._chosen = session.chosen
        self._go = go
        self._open = open

    def entries(self) -> Iterator[Entry]:
        terms = resolve(self._chosen.settings())
        board = *wording.parts_of_board(terms), titles.board_in_brief(rules_for(terms))
        yield section("new", _("New match"), board)
        yield Entry("bot", _("Play a bot"), picks=tuple(self._bots()))
        if not self._client.address.local:
            yield Entry("friend", _("Play a friend"), picks=tuple(self._friends()))
            yield Entry("queue", _("Play anyone"), picks=tuple(self._queues()))
        yield Entry("other", _("Other"), picks=tuple(self._more()))

    def change_settings(self) -> None:
        self._open(SettingsDialog(self._chosen))

    def find_player(self) -> None:
        self._open(NameDialog(self._session))

    def _bots(self) -> Iterator[Pick]:
        for level in Level:
            settings = self._chosen.settings()
            play = self._going(finders.create, settings=settings, bot=level.word, coach=self._chosen.coach.value)
            style = translate(_STYLES.get(level, N_("makes mistakes")))
            yield Pick(level, wording.labelled(titles.bot_name(level), self._with_coach(style)), play)

    def _friends(self) -> Iterator[Pick]:
        invite = partial(self._going, finders.invite, settings=self._chosen.settings())
        yield Pick(_("by link"), _("Get a private link to send to a friend."), invite())
        yield Pick(_("by name..."), _("Challenge a player by their name or tag."), self.find_player)
        yield Pick(_("open invitation"), _("Anyone on this server can take the seat."), invite(private=False))

    def _queues(self) -> Iterator[Pick]:
        """First with the clock of the settings."""
        settings = self._chosen.settings()
        yield self._queue(settings)
        yield from (
            self._queue(replace(settings, clock=UNSET, bank=bank, increment=more)) for bank, more in _USUAL_BANKS
        )

    def _queue(self, settings: Settings) -> Pick:
        terms = resolve(settings)
        _seconds, bank, increment = terms.time_control
        label = write_bank(bank, increment) if bank else wording.clock(terms)
        about = _("A rated match against whoever is waiting.")
        if bank:
            times = {"bank": write_duration(bank), "increment": write_duration(increment)}
            about = _("A rated match, with {bank} each and {increment} more for each move.", **times)
        return Pick(label, about, partial(self._session.queue.want, settings))

    def _more(self) -> Iterator[Pick]:
        what = _("variant, mode, rows, clock, coach")
        yield Pick(_("settings..."), wording.labelled(_("Settings for a new match"), what), self.change_settings)
        solo = self._going(finders.create, settings=self._chosen.settings(solo=True), coach=self._chosen.coach.value)
        yield Pick(_("solo"), wording.labelled(_("Solo"), self._with_coach(_("crack a random code"))), solo)
        if not self._client.address.local:
            about = wording.labelled(_("New tournament"), _("a Swiss or a round robin"))
            yield Pick(_("new tournament..."), about, lambda: self._open(NewTournamentDialog(self._session, self._go)))
        yield Pick(_("learn"), _("A guided game of two minutes"), lambda: self._go(Lesson()))
        if me := self._client.player:
            about = _("Your progress, ratings and results, and whom you block.")
            yield Pick(_("your profile"), about, lambda: self._open(PlayerCard(self._session, me)))

    def _with_coach(self, about: str) -> str:
        return wording.joined(", ", _("coached") if self._chosen.coach.value else "", about)

    def _going(self, finder: Callable[..., Awaitable[Match]], **arguments: object) -> Action:
        return partial(self._go, partial(finder, **arguments))
