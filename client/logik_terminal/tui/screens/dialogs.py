"""Small windows over a screen."""

from collections.abc import Callable
from typing import Any, ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from logik_protocol import rulebook
from logik_protocol.settings import Terms, rules_for
from logik_protocol.translation import _, translate
from logik_protocol.variants import Rules
from logik_terminal.text import wording
from logik_terminal.text.spellings import begins_yes, yes_and_no_keys
from logik_terminal.tui.screens.view import View
from logik_terminal.tui.widgets.clickable_text import Action, ClickableStatic, ClickableText, Paragraph
from logik_terminal.tui.widgets.footer import name_of_key


class Dialog(ModalScreen[None], View):
    """It is redrawn whenever the screen under it is."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", priority=True)]

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="frame", can_focus=isinstance(self, Notice)) as frame:
            frame.border_title = Text(self._heading)
            yield from self.content()

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


def close_dialogs(app: App[Any]) -> bool:
    """Gives whether any was open."""
    was_open = isinstance(app.screen, Dialog)
    while isinstance(app.screen, Dialog):
        app.screen.action_close()
    return was_open


class Notice(Dialog):
    AUTO_FOCUS = "#frame"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,f1", "close", priority=True)]

    def __init__(self, title: str, body: RenderableType) -> None:
        super().__init__(_("{title} (Esc closes)", title=title))
        self._body = body

    def content(self) -> ComposeResult:
        yield Static(self._body, markup=False)

    def on_click(self, event: events.Click) -> None:
        if event.chain == 1:
            self.action_close()


def rules_in_words(terms: Terms, rules: Rules | None = None) -> str:
    mode = translate(rulebook.MODES[terms.mode]) if terms.mode in rulebook.MODES else ""
    playing = wording.joined(" ", mode, wording.scoring_rule(terms), wording.bank_rule(terms))
    hints = wording.code_rule(rules or rules_for(terms)), wording.hint_rule(), translate(rulebook.HINT_ORDER)
    return wording.joined("\n\n", playing, wording.joined(" ", *hints))


class Confirm(Dialog):
    """It takes a yes, or the start of one, and then Enter. So no word that is typed by mistake can answer it.

    A question holds only as long as its premise. Once that has changed, the dialog says so and takes no yes.
    """

    def __init__(self, question: str, still_holds: Callable[[], bool], then: Action, lapsed: str = "") -> None:
        super().__init__(_("Are you sure?"))
        self._question = question
        self._still_holds = still_holds
        self._then = then
        self._lapsed = lapsed or _("The match has moved on, so nothing was done.")
        self._text = Paragraph("question")
        self._answers = ClickableStatic("answers")
        self._typed = ""

    def content(self) -> ComposeResult:
        yield self._text
        yield self._answers

    def redraw(self) -> None:
        drawn = ClickableText()
        drawn.newline()
        if self._still_holds():
            self._text.say(Text(self._question))
            yes, no = yes_and_no_keys()
            drawn.add(f" {yes} {name_of_key('enter')}  " + _("Yes") + " ", "reverse", self._agree)
            drawn.add("   ")
            drawn.add(f" {no}  " + _("No") + " ", "reverse", self.action_close)
            drawn.add(f"   {self._typed}_", "bold")
        else:
            self._text.say(Text(self._lapsed))
            drawn.add(" " + _("Esc close") + " ", "reverse", self.action_close)
        self._answers.show(drawn)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key == "enter" and self._typed:
            self._agree()
        elif event.is_printable and event.key != "space" and begins_yes(typed := f"{self._typed}{event.character}"):
            self._typed = typed
            self.redraw()
        else:
            self.action_close()

    def _agree(self) -> None:
        if self.is_active and self._still_holds():
            self._then()
        self.action_close()
