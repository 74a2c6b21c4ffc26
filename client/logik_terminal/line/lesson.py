"""Tells a match of the guided first game: each hint in words, and a tip before each move."""

from logik_client.match import Update
from logik_console.pasteable import command
from logik_protocol.concepts import Mode
from logik_protocol.messages import events
from logik_protocol.messages.state import State
from logik_protocol.translation import _
from logik_terminal.controllers.lesson import tip
from logik_terminal.line.commentary import Commentary
from logik_terminal.line.words import how_to_type_a_row, list_coach_words
from logik_terminal.text import hints, results, wording


class LessonCommentary(Commentary):
    def next_move(self, state: State) -> list[str]:
        advice = tip(state) if self._match.due else ""
        return [*filter(None, [advice]), *super().next_move(state)]

    def _news(self, update: Update) -> list[str]:
        lines = super()._news(update)
        return [*lines, *hints.latest(update.state)] if lines and isinstance(update.cause, events.Revealed) else lines

    def _introduction(self, state: State) -> list[str]:
        if state.settings.mode != Mode.SOLO:
            return [""]
        return [
            wording.palette(state.rules),
            how_to_type_a_row(state.rules),
            *([list_coach_words()] if state.coached else []),
            "",
        ]

    def _ending(self, state: State) -> list[str]:
        lines = [*self.boards(state), *hints.latest(state), results.ending(state), tip(state)]
        return lines if state.settings.mode == Mode.SOLO else [*lines, "", *self._ways_on()]

    def _ways_on(self) -> list[str]:
        address = self._client.address
        play = ("play",) if address.local else ("play", "--server", str(address))
        bot = _("To play a bot: {command}", command=command(*play, "--bot", "1"))
        if address.local:
            return [bot, _("To play other people, start a server: {command}", command=command("serve"))]
        return [
            bot,
            _("To invite a friend: {command}", command=command(*play, "--invite")),
            _("To play anyone: {command}", command=command(*play)),
        ]
