"""What the organiser can do from the tournament's screen. All that is hard to undo asks first."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from logik_protocol.concepts import Attendance, Award, Level, Status
from logik_protocol.messages.tournaments import Pairing, Placing
from logik_protocol.translation import _, ngettext
from logik_terminal.controllers import tournament_status
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import tournaments, wording
from logik_terminal.tui.screens.base import LogikScreen
from logik_terminal.tui.screens.dialogs import Confirm
from logik_terminal.tui.screens.menu_dialog import ChoiceDialog
from logik_terminal.tui.screens.view import Work
from logik_terminal.tui.widgets.entries import Entry


class OrganiserControls:
    def __init__(self, screen: LogikScreen[Any], watch: TournamentWatch) -> None:
        self._screen = screen
        self._watch = watch
        self._tournament = watch.tournament

    @property
    def can_start(self) -> bool:
        watch = self._watch
        is_pausing = watch.next_round_in is not None and not watch.state.waiting
        return watch.is_organiser and (watch.state.status == Status.OPEN or is_pausing)

    def start(self) -> None:
        about = self._watch.state.about
        round = about.round + 1
        question: str = _("Start round {round} now?", round=round)
        if round == 1:
            question = ngettext("Start with {count} player?", "Start with {count} players?", about.entrants)
            question = wording.joined(" ", tournament_status.may_end_early(self._watch), question)
        self.ask(question, partial(self._tournament.start, round), lambda: self._watch.state.round < round)

    def open_menu(self) -> None:
        self._screen.app.push_screen(ChoiceDialog(_("Organise"), self._menu()))

    def correct(self, pairing: Pairing) -> None:
        players = wording.versus([wording.tagged(each) for each in pairing.players])

        def choose(award: Award) -> None:
            question = _("Set the result of {players}?", players=players)
            work = partial(self._tournament.correct, pairing.match or "", award)
            self.ask(f"{question} {tournaments.award(pairing, award)}", work, lambda: True)

        entries = [Entry(award, tournaments.award(pairing, award), "", partial(choose, award)) for award in Award]
        self._screen.app.push_screen(ChoiceDialog(players, entries))

    def for_player(self, placing: Placing) -> Iterator[Entry]:
        player = placing.player
        for game in placing.games:
            if game.match:
                correct = partial(self.correct, tournaments.pairing_of(player, game))
                yield Entry(("correct", game.round), _("Correct round {round}...", round=game.round), "", correct)
        if self._watch.state.about.cancelled:
            return
        if placing.attendance == Attendance.REMOVED:
            undo = partial(self._do, partial(self._tournament.remove, player.tag, False))
            yield Entry("undo", _("Let them join again"), "", undo)
        else:
            question = _(
                "Remove {name}? They are ranked last, and a match that they are playing goes to their opponent.",
                name=wording.tagged(player),
            )
            remove = partial(self.ask, question, partial(self._tournament.remove, player.tag))
            yield Entry("remove", _("Remove this player..."), "", remove)

    def ask(self, question: str, work: Callable[[], Work], still_holds: Callable[[], bool] | None = None) -> None:
        """By default a question holds until the tournament is over."""
        holds = still_holds or (lambda: not self._watch.is_over)
        lapsed = _("The tournament has moved on, so nothing was done.")
        self._screen.app.push_screen(Confirm(question, holds, partial(self._do, work), lapsed))

    def _menu(self) -> Iterator[Entry]:
        for level in Level:
            add = partial(self._do, partial(self._tournament.join, bot=level.word))
            yield Entry(level, _("Add the level {level} bot", level=level), "", add)
        if self._watch.state.round:
            yield Entry("end", _("End it now..."), _("the standings are final"), partial(self._end, cancel=False))
        yield Entry("cancel", _("Cancel it..."), _("it leaves the lists"), partial(self._end, cancel=True))

    def _end(self, *, cancel: bool) -> None:
        question = tournaments.ending_question(self._watch.state.about, cancel=cancel)
        self.ask(question, partial(self._tournament.end, cancel=cancel))

    def _do(self, work: Callable[[], Work]) -> None:
        self._screen.act(work())
