"""Small windows over a screen."""

import asyncio
from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.screen import ModalScreen
from textual.timer import Timer
from textual.widgets import Static

from logik_protocol import rulebook
from logik_protocol.concepts import Mode
from logik_protocol.settings import Terms, rules_for
from logik_protocol.translation import N_, _, translate
from logik_protocol.variants import Rules
from logik_terminal.text import wording
from logik_terminal.text.spellings import begins_yes, yes_and_no_keys
from logik_terminal.tui.input_routing import KeyOwner
from logik_terminal.tui.widgets.clickable_text import Action, ClickableStatic, ClickableText, Hit

_KEYS = N_(
    "Digits fill the row, ← → move, Backspace removes, Enter plays. ↑ ↓ copy an earlier row. x and then a digit "
    "crosses a colour off. r draws a code and h hides it. PgUp and PgDn scroll. t opens chat, s mutes it, and l shows "
    "the link."
)
_MOUSE = N_(
    "Mouse: click a slot and then colours, or a colour and then slots. Click an earlier peg to copy its colour, or a "
    "row's number to copy the row. Double-click removes a peg. Right-click crosses a colour off."
)
YES_PAUSE_SECONDS = 0.3


class Dialog(ModalScreen[None], KeyOwner):
    """One that `gives_way` is closed when the match under it begins. The others are about that match, and stay."""

    gives_way = False

    class Failed(Message):
        """Ends the application, with an error that is no refusal."""

        def __init__(self, error: Exception) -> None:
            super().__init__()
            self.error = error

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title
        self.closed = asyncio.Event()

    def compose(self) -> ComposeResult:
        with Vertical() as frame:
            frame.border_title = Text(self._heading)
            yield from self.content()

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()
            self.closed.set()


class Notice(Dialog):
    def __init__(self, title: str, body: str) -> None:
        super().__init__(_("{title} (any key closes)", title=title))
        self._body = body

    def content(self) -> ComposeResult:
        yield Static(Text(self._body))

    def take_key(self, event: events.Key, *, bound: bool) -> bool:
        if event.key in ("up", "down"):
            for frame in self.query(Vertical):
                frame.scroll_relative(y=1 if event.key == "down" else -1, animate=False)
        else:
            self.action_close()
        return True

    def on_click(self) -> None:
        self.action_close()


class RulesDialog(Notice):
    def __init__(self, terms: Terms, rules: Rules | None = None, *, has_players: bool, coached: bool = False) -> None:
        mode = translate(rulebook.MODES[terms.mode]) if terms.mode in rulebook.MODES else ""
        looking_back = _("< and > look back at earlier rounds.") if terms.mode == Mode.ALTERNATING else ""
        paragraphs = [
            wording.joined(" ", mode, looking_back, wording.scoring_rule(terms), wording.bank_rule(terms)),
            wording.joined(
                " ", wording.code_rule(rules or rules_for(terms)), wording.hint_rule(), translate(rulebook.HINT_ORDER)
            ),
            wording.joined(
                " ",
                translate(_KEYS),
                _("Tab opens the inbox, and @ your opponent's card.") if has_players else "",
                _("e explains the last hint."),
                _("c asks the coach for a guess.") if coached else "",
            ),
            translate(_MOUSE),
        ]
        super().__init__(_("Rules"), "\n\n".join(paragraphs))


class Confirm(Dialog):
    """A question holds only as long as its premise. Once that has changed, the dialog says so and takes no yes."""

    def __init__(self, question: str, still_holds: Callable[[], bool], then: Action, lapsed: str = "") -> None:
        super().__init__(_("Are you sure?"))
        self._question = question
        self._still_holds = still_holds
        self._then = then
        self._lapsed = lapsed or _("The match has moved on, so nothing was done.")
        self._text = Static()
        self._answers = ClickableStatic("answers")
        self._typed = ""
        self._pause: Timer | None = None

    def content(self) -> ComposeResult:
        yield self._text
        yield self._answers

    def on_mount(self) -> None:
        self.redraw()
        self.set_interval(0.1, self.redraw)

    def redraw(self) -> None:
        drawn = ClickableText()
        drawn.newline()
        if self._still_holds():
            self._text.update(Text(self._question))
            yes, no = yes_and_no_keys()
            drawn.add(f" {yes}  " + _("Yes") + " ", "reverse", Hit(self._agree))
            drawn.add("   ")
            drawn.add(f" {no}  " + _("No") + " ", "reverse", Hit(self.action_close))
        else:
            self._text.update(Text(self._lapsed))
            drawn.add(" " + _("Any key closes") + " ", "reverse", Hit(self.action_close))
        self._answers.show(drawn)

    def take_key(self, event: events.Key, *, bound: bool) -> bool:
        """A `y` counts once the typing stops, so that a word such as "fyi" resigns nothing."""
        if self._pause:
            self._pause.stop()
        if event.key == "enter" and self._typed:
            self._agree()
        elif event.is_printable and event.key != "space" and begins_yes(typed := f"{self._typed}{event.character}"):
            self._typed = typed
            self._pause = self.set_timer(YES_PAUSE_SECONDS, self._agree)
        else:
            self.action_close()
        return True

    def _agree(self) -> None:
        if self.is_active and self._still_holds():
            self._then()
        self.action_close()
