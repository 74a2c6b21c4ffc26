"""The settings for a new match, and the dialog that changes them."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import convert
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Label, Select, Static

from logik_protocol.concepts import Mode, Scoring
from logik_protocol.settings import MAX_ROUNDS, MAX_ROWS, Settings
from logik_protocol.translation import N_, _, ngettext, pgettext, translate
from logik_protocol.variants import VARIANTS
from logik_terminal.text import labels
from logik_terminal.text.durations import write_duration
from logik_terminal.tui.screens.dialogs import Dialog
from logik_terminal.tui.widgets.canvas import Canvas, Drawing, Hit

_DEFAULT = object()
_CLOCKS = 30, 60, 90, 180, 300, 600, 3600, 86400, 3 * 86400, 7 * 86400
_ALTERNATING_ONLY = "rounds", "scoring"
_TITLES = {
    "variant": N_("Variant"),
    "mode": N_("Mode"),
    "rows": N_("Rows"),
    "clock": N_("Clock"),
    "rounds": N_("Rounds"),
    "scoring": N_("Scoring"),
}
_OPTIONS: dict[str, Sequence[tuple[str, object]]] = {
    "variant": [(name, name) for name in VARIANTS],
    "mode": [(labels.label(labels.MODES, mode), mode.value) for mode in (Mode.DUEL, Mode.ALTERNATING)],
    "rows": [(_("default"), _DEFAULT), *((str(rows), rows) for rows in range(1, MAX_ROWS + 1))],
    "clock": [
        (_("default"), _DEFAULT),
        *((write_duration(each), each) for each in _CLOCKS),
        (pgettext("clock", "none"), None),
    ],
    "rounds": [(str(rounds), rounds) for rounds in range(2, MAX_ROUNDS + 1, 2)],
    "scoring": [(labels.label(labels.SCORINGS, scoring), scoring.value) for scoring in Scoring],
}


class Choices:
    """`places` has, for each setting, which of its options is chosen."""

    def __init__(self) -> None:
        self.places = dict.fromkeys(_OPTIONS, 0)

    def applies(self, name: str) -> bool:
        return name not in _ALTERNATING_ONLY or self._value("mode") == Mode.ALTERNATING

    def settings(self, *, solo: bool = False) -> Settings:
        chosen = {name: self._value(name) for name in _OPTIONS if self.applies(name)}
        if solo:
            chosen |= {"mode": Mode.SOLO.value, "rounds": None, "scoring": None}
        return convert({name: value for name, value in chosen.items() if value is not _DEFAULT}, Settings)

    def _value(self, name: str) -> object:
        return _OPTIONS[name][self.places[name]][1]


class Choice(Select[int], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "show_overlay"),
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
    ]

    def __init__(self, setting: str, choices: Choices) -> None:
        options = [(label, place) for place, (label, _value) in enumerate(_OPTIONS[setting])]
        super().__init__(options, value=choices.places[setting], allow_blank=False, compact=True)
        self._setting = setting
        self._choices = choices

    def action_step(self, by: int) -> None:
        self.value = (self._choices.places[self._setting] + by) % len(_OPTIONS[self._setting])

    def watch_value(self) -> None:
        if self.selection is not None:
            self._choices.places[self._setting] = self.selection


class SettingsDialog(Dialog):
    AUTO_FOCUS = "Choice"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
        Binding("enter,escape", "close"),
    ]

    def __init__(self, choices: Choices) -> None:
        super().__init__(_("Settings for a new match"))
        self._choices = choices

    def content(self) -> ComposeResult:
        for name in _OPTIONS:
            yield Horizontal(Label(translate(_TITLES[name]), markup=False), Choice(name, self._choices), id=name)
        yield Static(id="about", markup=False)
        yield Drawing("how")

    def on_mount(self) -> None:
        canvas = Canvas()
        canvas.add(_("↑ ↓ choose   ← → change   Space list") + "   ", "dim")
        canvas.add(_("Enter done"), "dim", Hit(self.action_close))
        self.query_one(Drawing).show(canvas)

    def on_select_changed(self) -> None:
        for name in _ALTERNATING_ONLY:
            self.query_one(f"#{name}").display = self._choices.applies(name)
        rules = VARIANTS[self._choices.settings().variant]
        sizes = [
            ngettext("{count} peg", "{count} pegs", rules.pegs),
            ngettext("{count} colour", "{count} colours", rules.colours),
            ngettext("{count} row by default", "{count} rows by default", rules.rows),
        ]
        self.query_one("#about", Static).update(", ".join(sizes) + ".")
