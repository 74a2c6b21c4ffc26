"""Small windows over a screen."""

from collections.abc import Sequence
from functools import partial

from msgspec import convert
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from logik_client import wording
from logik_client.durations import write_duration
from logik_client.tui.canvas import Action, Canvas, Drawing, Hit
from logik_protocol.settings import MAX_ROUNDS, MAX_ROWS, SCORINGS, Settings, Terms, rules_for
from logik_protocol.variants import VARIANTS, Rules

_MODES = {
    "duel": "Each player sets a code. Every turn both guess, and both rows appear at once. Crack the code first to "
    "win. It is a draw if both crack in the same turn, or the rows run out.",
    "solo": "The server has drawn a code. Crack it before the rows run out.",
    "alternating": "In each round one player sets a code and the other breaks it; then they swap. A round scores the "
    "rows used, and lower is better: with 'best' the lowest round wins, with 'total' the lowest sum.",
}
_EDITING = """\
Digits fill the row, ← → move, Backspace removes, Enter plays. ↑ ↓ copy an earlier row. x and then a digit crosses \
a colour off. r draws a code and h hides it. PgUp and PgDn scroll.

Mouse: click a slot and then colours, or a colour and then slots. Click an earlier peg to copy its colour, or a \
row's number to copy the row. Double-click removes a peg. Right-click crosses a colour off."""
_CLOCKS = "default", 30, 60, 90, 180, 300, 600, 3600, 86400, 3 * 86400, 7 * 86400, None


class Dialog(ModalScreen[None]):
    def __init__(self, title: str, body: Text | None = None) -> None:
        super().__init__()
        self._heading, self._body = title, body

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False) as frame:
            frame.border_title = self._heading
            if self._body:
                yield Static(self._body)
            yield Drawing("choices")

    def close(self, then: Action | None = None) -> None:
        if self.is_current:
            self.dismiss()
            if then:
                then()


class Notice(Dialog):
    def __init__(self, title: str, body: str) -> None:
        super().__init__(f"{title} (any key closes)", Text(body))

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key in ("up", "down"):
            self.query_one(VerticalScroll).scroll_relative(y=1 if event.key == "down" else -1, animate=False)
        else:
            self.close()

    def on_click(self) -> None:
        self.close()


class RulesDialog(Notice):
    def __init__(self, terms: Terms, rules: Rules | None = None) -> None:
        hints = f"{wording.HINT_RULE} They are shown as ● black and ○ white, never by slot."
        parts = _MODES.get(terms.mode, ""), f"{wording.code_rule(rules or rules_for(terms))} {hints}", _EDITING
        super().__init__("Rules", "\n\n".join(parts))


class Confirm(Dialog):
    def __init__(self, question: str, then: Action) -> None:
        super().__init__("Are you sure?", Text(f"{question}\n"))
        self._then = then

    def on_mount(self) -> None:
        canvas = Canvas()
        canvas.add(" y  Yes ", "reverse", Hit(partial(self.close, self._then)))
        canvas.add("   ")
        canvas.add(" n  No ", "reverse", Hit(self.close))
        self.query_one(Drawing).show(canvas)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.close(self._then if event.key in ("y", "Y") else None)


class Choices:
    """The settings for a new match, each one of a few values."""

    def __init__(self) -> None:
        self.options: dict[str, Sequence[object]] = {
            "variant": list(VARIANTS),
            "mode": ["duel", "alternating"],
            "rows": ["default", *range(1, MAX_ROWS + 1)],
            "clock": _CLOCKS,
            "rounds": range(2, MAX_ROUNDS + 1, 2),
            "scoring": SCORINGS,
        }
        self._at = dict.fromkeys(self.options, 0)

    @property
    def chosen(self) -> dict[str, object]:
        chosen = {name: values[self._at[name]] for name, values in self.options.items()}
        return dict(list(chosen.items())[: None if chosen["mode"] == "alternating" else -2])

    def turn(self, name: str, step: int) -> None:
        self._at[name] = (self._at[name] + step) % len(self.options[name])

    def settings(self, *, solo: bool = False) -> Settings:
        chosen = {name: value for name, value in self.chosen.items() if value != "default"}
        return convert(chosen | ({"mode": "solo", "rounds": None, "scoring": None} if solo else {}), Settings)


class SettingsDialog(Dialog):
    def __init__(self, choices: Choices, then: Action) -> None:
        super().__init__("Settings for a new match")
        self._choices, self._then, self._line = choices, then, 0

    def on_mount(self) -> None:
        self._turn("", 0)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        names = list(self._choices.chosen)
        if event.key in ("enter", "escape"):
            self.close(self._then)
        else:
            self._line = (self._line + {"up": -1, "down": 1, "tab": 1}.get(event.key, 0)) % len(names)
            self._turn(names[self._line], {"left": -1, "right": 1, "space": 1}.get(event.key, 0))

    def _turn(self, name: str, step: int) -> None:
        if step:
            self._choices.turn(name, step)
        canvas = Canvas()
        for line, (each, value) in enumerate(self._choices.chosen.items()):
            shown = write_duration(value) if each == "clock" and isinstance(value, int) else str(value).lower()
            canvas.add(f"{each.capitalize():9}")
            canvas.add(" < ", hit=Hit(partial(self._turn, each, -1)))
            canvas.add(f"{shown:^26}", "reverse" if line == self._line else "", Hit(partial(self._turn, each, 1)))
            canvas.add(" > ", hit=Hit(partial(self._turn, each, 1)))
            canvas.newline()
        rules = VARIANTS[self._choices.settings().variant]
        canvas.newline()
        canvas.add(f"{rules.pegs} pegs, {rules.colours} colours, {rules.rows} rows by default.")
        canvas.newline()
        canvas.add("↑ ↓ choose   ← → change   Enter done", "dim", Hit(partial(self.close, self._then)))
        self.query_one(Drawing).show(canvas)
