"""The dialog that creates a tournament."""

from collections.abc import Callable, Iterable
from typing import Any

from textual import events

from logik_protocol.concepts import Format
from logik_protocol.messages.tournaments import DEFAULT_PAUSE, MAX_SWISS_ROUNDS
from logik_protocol.settings import resolve
from logik_protocol.text import MAX_TOURNAMENT_NAME
from logik_protocol.translation import N_, _, pgettext
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import tournaments, wording
from logik_terminal.text.durations import write_duration
from logik_terminal.tui.people.server_dialog import ServerDialog
from logik_terminal.tui.screens.settings import Setting
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.widgets.entries import Entry

_FORMATS_AND_CYCLES = (Format.SWISS, 1), (Format.ROUND_ROBIN, 1), (Format.ROUND_ROBIN, 2)
_PAUSES = DEFAULT_PAUSE, 60, 120, 300, 3600, 86400, 0, 10


class NewTournamentDialog(ServerDialog):
    """Typing goes to the name, whichever line is selected."""

    HOW = N_("Type its name. ↑ ↓ choose, and Enter changes.")

    def __init__(self, session: PlayerSession, then: Callable[[TournamentWatch], None]) -> None:
        super().__init__(_("New tournament"), session)
        self._then = then
        self._typed = ""
        rounds = {None: _("enough for a winner")} | {each: str(each) for each in range(1, MAX_SWISS_ROUNDS + 1)}
        rated = {False: pgettext("tournament", "unrated"), True: pgettext("tournament", "rated")}
        self._format = Setting(_("Format"), {each: tournaments.format_title(*each) for each in _FORMATS_AND_CYCLES})
        self._rounds = Setting(pgettext("tournament", "Rounds"), rounds)
        self._pause = Setting(_("Pause between rounds"), {each: write_duration(each) for each in _PAUSES})
        self._private = Setting(_("Who can find it"), {False: _("anyone"), True: _("those with the link")})
        self._rated = Setting(_("Ratings"), rated)

    def entries(self) -> Iterable[Entry]:
        yield Entry("create", _("Create it, with the name"), f"{self._typed}_", self.doing(self._create))
        yield self._format.entry(self._step)
        if Format.SWISS in self._format.value:
            yield self._rounds.entry(self._step)
        yield from (setting.entry(self._step) for setting in (self._pause, self._private, self._rated))
        terms = wording.terms(resolve(self.session.chosen.settings()))
        yield Entry("settings", _("Settings..."), terms, self.change_settings)

    def on_key(self, event: events.Key) -> None:
        if event.key == "backspace":
            self._typed = self._typed[:-1]
            self.redraw()

    def on_paste(self, event: events.Paste) -> None:
        self.type(event.text)

    def type(self, text: str) -> None:
        shown = "".join(filter(str.isprintable, " ".join(text.splitlines())))
        self._typed = (self._typed + shown)[:MAX_TOURNAMENT_NAME]
        self.redraw()

    def _step(self, setting: Setting[Any]) -> None:
        setting.step(1)
        self.redraw()

    async def _create(self) -> None:
        format, cycles = self._format.value
        created = await self.client.create_tournament(
            self._typed,
            format,
            self.session.chosen.settings(),
            rounds=self._rounds.value if format == Format.SWISS else None,
            pause=self._pause.value,
            private=self._private.value,
            rated=self._rated.value,
            cycles=cycles,
        )
        self._then(TournamentWatch(self.client, created))
        self.action_close()
