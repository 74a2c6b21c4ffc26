"""The guided first game: its matches, and the tip for each move."""

from functools import partial
from typing import Self

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol import lesson
from logik_protocol.concepts import Level, Mode
from logik_protocol.lesson import TIPS, VARIANT
from logik_protocol.messages.requests import Resign
from logik_protocol.messages.state import State
from logik_protocol.settings import Settings
from logik_protocol.translation import translate
from logik_terminal.controllers.finders import MatchFinder, Progress


class Lesson:
    """Leaving its block gives up an unfinished match, which `logik solo` or `logik play` would otherwise resume."""

    def __init__(self) -> None:
        self.steps: list[MatchFinder] = [partial(self._begin, mode) for mode in TIPS]
        self.match: Match | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self.match and not self.match.state.result:
            self._client.post(Resign(self.match.id))

    async def _begin(self, mode: str, client: Client, progress: Progress) -> Match:
        bot = Level.FIRST if mode == Mode.DUEL else None
        self._client = client
        self.match = await client.create(Settings(variant=VARIANT, mode=mode), private=True, bot=bot, coach=True)
        return self.match


def tip(state: State) -> str:
    """For the move that is awaited, or for the end of the match."""
    if state.result and state.settings.mode == Mode.SOLO:
        return translate(lesson.CRACKED if state.result.winner == state.seat else lesson.NOT_CRACKED)
    if state.result:
        return translate(lesson.FINISHED)
    prompt = state.prompt
    if prompt is None or prompt.turn < min(TIPS[state.settings.mode]):
        return ""
    return translate(lesson.tip(state.settings.mode, prompt.turn))
