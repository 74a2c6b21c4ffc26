"""The dialog that creates a tournament."""

from collections.abc import Callable, Iterable

from textual import events

from logik_protocol.concepts import Format
from logik_protocol.messages.tournaments import DEFAULT_PAUSE, MAX_SWISS_ROUNDS
from logik_protocol.settings import resolve
from logik_protocol.text import MAX_TOURNAMENT_NAME
from logik_protocol.translation import _, pgettext
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import tournaments, wording
from logik_terminal.text.durations import write_duration
from logik_terminal.tui.people.menu_dialog import MenuDialog
from logik_terminal.tui.screens.settings import SettingsDialog
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.widgets.entries import Entry

_FORMATS_AND_CYCLES = (Format.SWISS, 1), (Format.ROUND_ROBIN, 1), (Format.ROUND_ROBIN, 2)
_PAUSES = DEFAULT_PAUSE, 60, 120, 300, 3600, 86400, 0, 10
_ROUNDS = None, *range(1, MAX_SWISS_ROUNDS + 1)


class NewTournamentDialog(MenuDialog):
    """Typing goes to the name, whichever line is selected."""

    def __init__(self, session: PlayerSession, then: Callable[[TournamentWatch], None]) -> None:
        super().__init__(_("New tournament"), session)
        self._then = then
        self._typed = ""
        self._options: dict[str, int] = dict.fromkeys(("format", "rounds", "pause", "private", "rated"), 0)

    def how(self) -> str:
        return _("Type its name. ↑ ↓ choose, and Enter changes.")

    def entries(self) -> Iterable[Entry]:
        yield Entry("create", _("Create it, with the name"), f"{self._typed}_", self.doing(self._create))
        format, cycles = self._format_and_cycles
        yield self._option("format", _("Format"), tournaments.format_title(format, cycles))
        if format == Format.SWISS:
            yield self._option(
                "rounds", pgettext("tournament", "Rounds"), str(self._rounds or _("enough for a winner"))
            )
        yield self._option("pause", _("Pause between rounds"), write_duration(self._pause))
        yield self._option("private", _("Who can find it"), _("those with the link") if self._private else _("anyone"))
        rated = pgettext("tournament", "rated") if self._rated else pgettext("tournament", "unrated")
        yield self._option("rated", _("Ratings"), rated)
        terms = wording.terms(resolve(self.session.chosen.settings()))
        yield Entry("settings", _("Settings..."), terms, self._change_settings)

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

    @property
    def _format_and_cycles(self) -> tuple[Format, int]:
        return _FORMATS_AND_CYCLES[self._options["format"] % len(_FORMATS_AND_CYCLES)]

    @property
    def _rounds(self) -> int | None:
        return _ROUNDS[self._options["rounds"] % len(_ROUNDS)]

    @property
    def _pause(self) -> int:
        return _PAUSES[self._options["pause"] % len(_PAUSES)]

    @property
    def _private(self) -> bool:
        return self._options["private"] % 2 == 1

    @property
    def _rated(self) -> bool:
        return self._options["rated"] % 2 == 1

    def _option(self, name: str, label: str, value: str) -> Entry:
        def step() -> None:
            self._options[name] += 1
            self.redraw()

        return Entry(name, label, value, step)

    def _change_settings(self) -> None:
        self.app.push_screen(SettingsDialog(self.session.chosen))

    async def _create(self) -> None:
        format, cycles = self._format_and_cycles
        created = await self.client.create_tournament(
            self._typed,
            format,
            self.session.chosen.settings(),
            rounds=self._rounds if format == Format.SWISS else None,
            pause=self._pause,
            private=self._private,
            rated=self._rated,
            cycles=cycles,
        )
        self._then(TournamentWatch(self.client, created))
        self.action_close()
