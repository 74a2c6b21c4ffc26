"""A match of the guided first game: the match screen, with each hint in words and a tip in place of the chat."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from logik_protocol.concepts import Mode
from logik_protocol.lesson import TIPS
from logik_protocol.translation import _
from logik_protocol.words import Word
from logik_terminal.controllers.lesson import tip
from logik_terminal.text import hints
from logik_terminal.tui.match.screen import MatchScreen
from logik_terminal.tui.widgets.footer import Key, name_of_key


class LessonScreen(MatchScreen):
    """Gives `START` if the player goes on to the next step."""

    def on_mount(self) -> None:
        self.chat.display = False

    @property
    def allows_rematch(self) -> bool:
        return False

    @property
    def leads_on(self) -> bool:
        return False

    def heading(self) -> tuple[list[str], str]:
        step = list(TIPS).index(self.match.state.settings.mode) + 1
        return [_("Learn, step {step} of {steps}", step=step, steps=len(TIPS))], super().heading()[1]

    def keys(self) -> Iterator[Key]:
        if self.match.state.result:
            yield Key(name_of_key("enter"), _("go on"), partial(self.leave, Word.START))
        yield from super().keys()

    def press(self, key: str) -> None:
        if key == "Enter" and self.match.state.result and not self.entry.text:
            self.leave(Word.START)
        else:
            super().press(key)

    def remark(self) -> Text:
        state = self.match.state
        if state.result:
            return Text(_("Press Enter to go on."))
        if state.settings.mode == Mode.SOLO and not hints.latest(state):
            return Text(_("Type the colours' digits, or click them. Then press Enter."))
        return super().remark()

    def status(self, news: Text) -> Text:
        state = self.match.state
        lines = [*map(Text, hints.latest(state)), Text(tip(state), "bold"), super().status(news)]
        return Text("\n").join(lines)
