"""The settings for a new match, and the dialog that changes them."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace
from rich.text import Text
from textual.binding import Binding, BindingType

from logik_protocol import titles
from logik_protocol.concepts import Mode, Scoring, TimeControl
from logik_protocol.settings import MAX_ROUNDS, MAX_ROWS, Settings, resolve, with_time_control
from logik_protocol.titles import SCORING_TITLES, title_of
from logik_protocol.translation import N_, _, ngettext, pgettext, translate
from logik_protocol.variants import VARIANTS
from logik_terminal.text import wording
from logik_terminal.text.durations import write_bank, write_duration
from logik_terminal.tui.screens.menu_dialog import ChoiceDialog, MenuDialog
from logik_terminal.tui.widgets.entries import Entry, section
from logik_terminal.tui.widgets.menu import Menu

T = TypeVar("T")

_CLOCKS = 30, 60, 90, 180, 300, 600, 3600, 86400, 3 * 86400, 7 * 86400
_BANKS = (60, 0), (120, 1), (180, 0), (180, 2), (300, 0), (300, 3), (600, 0), (600, 5), (900, 10), (1800, 0)


class Setting(Generic[T]):
    """`labels` has the values that it can take. It begins at the first."""

    def __init__(self, title: str, labels: Mapping[T, str]) -> None:
        self.title = title
        self.labels = labels
        self.value = next(iter(labels))

    def step(self, by: int) -> None:
        values = list(self.labels)
        self.value = values[(values.index(self.value) + by) % len(values)]

    def entry(self, action: Callable[["Setting[T]"], object]) -> Entry:
        return Entry(self, self.title, self.labels[self.value], partial(action, self))


class ChosenSettings:
    def __init__(self) -> None:
        clocks: dict[TimeControl | None, str] = {
            None: _("default"),
            **{TimeControl(each): _("{time} a move", time=write_duration(each)) for each in _CLOCKS},
            TimeControl(None): pgettext("clock", "none"),
            **{TimeControl(None, *each): _("{bank} time bank", bank=write_bank(*each)) for each in _BANKS},
        }
        self.variant = Setting(_("Variant"), {name: titles.variant_title(name) for name in VARIANTS})
        self.mode = Setting(_("Mode"), {mode: titles.mode_title(mode) for mode in (Mode.DUEL, Mode.ALTERNATING)})
        self.rows = Setting(_("Rows"), {None: _("default")} | {rows: str(rows) for rows in range(1, MAX_ROWS + 1)})
        self.clock = Setting(_("Clock"), clocks)
        self.rounds = Setting(_("Rounds"), {rounds: str(rounds) for rounds in range(2, MAX_ROUNDS + 1, 2)})
        self.scoring = Setting(_("Scoring"), {scoring: title_of(SCORING_TITLES, scoring) for scoring in Scoring})
        self.coach = Setting(_("Coach"), {False: pgettext("coach", "off"), True: _("on, for bots and solo")})

    def settings(self, *, solo: bool = False) -> Settings:
        chosen = Settings(variant=self.variant.value, mode=Mode.SOLO if solo else self.mode.value, rows=self.rows.value)
        if chosen.mode == Mode.ALTERNATING:
            chosen = replace(chosen, rounds=self.rounds.value, scoring=self.scoring.value)
        return chosen if self.clock.value is None else with_time_control(chosen, self.clock.value)


class _SettingsMenu(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "select"),
        Binding("left", "screen.step(-1)"),
        Binding("right", "screen.step(1)"),
        Binding("enter", "screen.close"),
    ]


class SettingsDialog(MenuDialog):
    HOW = N_("↑ ↓ choose   ← → change   Space list")
    HOW_TO_CLOSE = N_("Enter done")

    def __init__(self, chosen: ChosenSettings) -> None:
        super().__init__(_("Settings for a new match"))
        self.menu = _SettingsMenu()
        self._chosen = chosen

    def entries(self) -> Iterator[Entry]:
        chosen = self._chosen
        of_rounds = (chosen.rounds, chosen.scoring) if chosen.mode.value == Mode.ALTERNATING else ()
        shown: list[Setting[Any]] = [chosen.variant, chosen.mode, chosen.rows, chosen.clock, *of_rounds, chosen.coach]
        return (setting.entry(self._list) for setting in shown)

    def remark(self) -> Text:
        terms = resolve(self._chosen.settings())
        rules = VARIANTS[terms.variant]
        rows = ngettext("{count} row by default", "{count} rows by default", rules.rows)
        mode = wording.labelled(titles.mode_title(terms.mode), translate(titles.MODE_SUMMARIES[terms.mode]))
        return Text(
            wording.joined("\n", f"{titles.board_in_brief(rules)}, {rows}.", f"{mode}.", wording.bank_rule(terms))
        )

    def action_step(self, by: int) -> None:
        if (selected := self.menu.selected) and isinstance(selected.key, Setting):
            selected.key.step(by)
            self.redraw()

    def _list(self, setting: Setting[Any]) -> None:
        def option(value: object, detail: str = "") -> Entry:
            label = setting.labels[value]
            return Entry(label, label, detail, partial(setattr, setting, "value", value))

        def by_game() -> Iterator[Entry]:
            for game, variants in titles.variants_by_game().items():
                yield section(game, game)
                yield from (option(each, titles.board_in_brief(VARIANTS[each])) for each in variants)

        entries = by_game() if setting is self._chosen.variant else map(option, setting.labels)
        self.app.push_screen(ChoiceDialog(setting.title, entries, setting.labels[setting.value]))
