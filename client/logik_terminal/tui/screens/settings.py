"""The settings for a new match, and the dialog that changes them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from msgspec import UNSET, convert
from msgspec.structs import replace
from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Label, Select, Static

from logik_protocol import titles
from logik_protocol.concepts import Mode, Scoring, TimeControl
from logik_protocol.settings import MAX_ROUNDS, MAX_ROWS, Settings, resolve, with_time_control
from logik_protocol.titles import SCORING_TITLES, title_of
from logik_protocol.translation import N_, _, ngettext, pgettext, translate
from logik_protocol.variants import VARIANTS
from logik_terminal.text import wording
from logik_terminal.text.durations import write_bank, write_duration
from logik_terminal.tui.screens.choice import ChoiceDialog
from logik_terminal.tui.screens.dialogs import Dialog
from logik_terminal.tui.widgets.clickable_text import ClickableStatic, ClickableText
from logik_terminal.tui.widgets.entries import Entry, section

_DEFAULT = object()
_CLOCKS = 30, 60, 90, 180, 300, 600, 3600, 86400, 3 * 86400, 7 * 86400
_BANKS = (60, 0), (120, 1), (180, 0), (180, 2), (300, 0), (300, 3), (600, 0), (600, 5), (900, 10), (1800, 0)
_ALTERNATING_ONLY = "rounds", "scoring"
_TITLES = {
    "variant": N_("Variant"),
    "mode": N_("Mode"),
    "rows": N_("Rows"),
    "clock": N_("Clock"),
    "rounds": N_("Rounds"),
    "scoring": N_("Scoring"),
    "coach": N_("Coach"),
}
_OPTIONS: dict[str, Sequence[tuple[str, object]]] = {
    "variant": [(titles.variant_title(name), name) for name in VARIANTS],
    "mode": [(titles.mode_title(mode), mode.value) for mode in (Mode.DUEL, Mode.ALTERNATING)],
    "rows": [(_("default"), _DEFAULT), *((str(rows), rows) for rows in range(1, MAX_ROWS + 1))],
    "clock": [
        (_("default"), _DEFAULT),
        *((_("{time} a move", time=write_duration(each)), TimeControl(each)) for each in _CLOCKS),
        (pgettext("clock", "none"), TimeControl(None)),
        *((_("{bank} time bank", bank=write_bank(*each)), TimeControl(None, *each)) for each in _BANKS),
    ],
    "rounds": [(str(rounds), rounds) for rounds in range(2, MAX_ROUNDS + 1, 2)],
    "scoring": [(title_of(SCORING_TITLES, scoring), scoring.value) for scoring in Scoring],
    "coach": [(pgettext("coach", "off"), False), (_("on, for bots and solo"), True)],
}


class ChosenSettings:
    """`places` has, for each setting, which of its options is chosen."""

    def __init__(self) -> None:
        self.places = dict.fromkeys(_OPTIONS, 0)

    @property
    def coach(self) -> bool:
        return bool(self._value("coach"))

    def applies(self, name: str) -> bool:
        return name not in _ALTERNATING_ONLY or self._value("mode") == Mode.ALTERNATING

    def settings(self, *, solo: bool = False) -> Settings:
        chosen = {name: self._value(name) for name in _OPTIONS if name != "coach" and self.applies(name)}
        if solo:
            chosen |= {"mode": Mode.SOLO.value, "rounds": None, "scoring": None}
        clock = chosen.pop("clock")
        settings = convert({name: value for name, value in chosen.items() if value is not _DEFAULT}, Settings)
        return with_time_control(settings, clock) if isinstance(clock, TimeControl) else settings

    def with_bank(self, bank: TimeControl) -> Settings:
        return with_time_control(replace(self.settings(), clock=UNSET), bank)

    def _value(self, name: str) -> object:
        return _OPTIONS[name][self.places[name]][1]


class SettingSelect(Select[int], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "show_overlay"),
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
    ]

    def __init__(self, setting: str, chosen: ChosenSettings) -> None:
        options = [(label, place) for place, (label, _value) in enumerate(_OPTIONS[setting])]
        super().__init__(options, value=chosen.places[setting], allow_blank=False, compact=True)
        self._setting = setting
        self._chosen = chosen

    def action_step(self, by: int) -> None:
        self.value = (self._chosen.places[self._setting] + by) % len(_OPTIONS[self._setting])

    def watch_value(self) -> None:
        if self.selection is not None:
            self._chosen.places[self._setting] = self.selection


class VariantSelect(SettingSelect):
    """Its list needs more room than a drop-down has, so it is a dialog."""

    def watch_expanded(self, expanded: bool) -> None:
        if expanded:
            self.expanded = False
            self.focus()
            self.app.push_screen(ChoiceDialog(_("Variant"), self._entries(), self._chosen.settings().variant))

    def _entries(self) -> Iterator[Entry]:
        for game, variants in titles.variants_by_game().items():
            yield section(game, game)
            for each in variants:
                board = titles.board_in_brief(VARIANTS[each])
                yield Entry(each, titles.variant_title(each), board, partial(self._choose, each))

    def _choose(self, variant: str) -> None:
        self.value = list(VARIANTS).index(variant)


class SettingsDialog(Dialog):
    AUTO_FOCUS = "SettingSelect"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
        Binding("enter,escape", "close"),
    ]

    def __init__(self, chosen: ChosenSettings) -> None:
        super().__init__(_("Settings for a new match"))
        self._chosen = chosen

    def content(self) -> ComposeResult:
        width = max(cell_len(translate(title)) for title in _TITLES.values()) + 1
        for name in self._chosen.places:
            label = Label(set_cell_size(translate(_TITLES[name]), width), markup=False)
            choice = VariantSelect if name == "variant" else SettingSelect
            yield Horizontal(label, choice(name, self._chosen), id=name)
        yield Static(id="about", markup=False)
        yield ClickableStatic("how")

    def on_mount(self) -> None:
        drawn = ClickableText()
        drawn.add(_("↑ ↓ choose   ← → change   Space list") + "   ", "dim")
        drawn.add(_("Enter done"), "dim", self.action_close)
        self.query_one(ClickableStatic).show(drawn)

    def on_select_changed(self) -> None:
        for name in _ALTERNATING_ONLY:
            self.query_one(f"#{name}").display = self._chosen.applies(name)
        terms = resolve(self._chosen.settings())
        rules = VARIANTS[terms.variant]
        rows = ngettext("{count} row by default", "{count} rows by default", rules.rows)
        mode = wording.labelled(titles.mode_title(terms.mode), translate(titles.MODE_SUMMARIES[terms.mode]))
        about = f"{titles.board_in_brief(rules)}, {rows}.", f"{mode}.", wording.bank_rule(terms)
        self.query_one("#about", Static).update(wording.joined("\n", *about))
