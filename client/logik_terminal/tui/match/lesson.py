"""A match of the guided first game: the match screen, with each hint in words and a tip in place of the chat."""

from collections.abc import Set

from rich.text import Text

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.concepts import Mode
from logik_protocol.lesson import TIPS
from logik_protocol.translation import _
from logik_terminal.controllers.lesson import tip
from logik_terminal.text import hints
from logik_terminal.tui.match.key_dispatcher import Preferences
from logik_terminal.tui.match.screen import MatchScreen

_NOT_YET = {"rematch", "replay", "open_chat", "mute", "link", "hide_code", "explain"}


class LessonScreen(MatchScreen):
    """Gives whether the player goes on."""

    def __init__(self, client: Client, match: Match, preferences: Preferences, message: str) -> None:
        super().__init__(client, match, preferences, message, moves_on=False, session=None)
        self._dispatcher.has_chat = False

    def heading(self) -> tuple[list[str], str]:
        step = list(TIPS).index(self.match.state.settings.mode) + 1
        return [_("Learn, step {step} of {steps}", step=step, steps=len(TIPS))], super().heading()[1]

    def available(self) -> Set[str]:
        return (super().available() - _NOT_YET) | ({"go_on"} if self.match.state.result else set())

    def action_go_on(self) -> None:
        self.leave(True)

    def remark(self) -> str:
        state = self.match.state
        if state.result:
            return _("Press Enter to go on.")
        if state.settings.mode == Mode.SOLO and not hints.latest(state):
            return _("Type the colours' digits, or click them. Then press Enter.")
        return super().remark()

    def status(self, message: str) -> Text:
        state = self.match.state
        lines = [*map(Text, hints.latest(state)), Text(tip(state), "bold"), super().status(message)]
        return Text("\n").join(lines)
