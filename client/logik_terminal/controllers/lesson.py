"""The way into the matches of the guided first game."""

from functools import partial
from typing import Self

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.concepts import Level, Mode
from logik_protocol.lesson import TIPS, VARIANT
from logik_protocol.messages.requests import Resign
from logik_protocol.settings import Settings
from logik_terminal.controllers.finders import MatchFinder, Progress


class Lesson:
    """Leaving its block gives up an unfinished match, which `logik solo` or `logik play` would otherwise resume."""

    def __init__(self, client: Client) -> None:
        self.steps: list[MatchFinder] = [partial(self._begin, mode) for mode in TIPS]
        self.match: Match | None = None
        self._client = client

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self.match and not self.match.state.result:
            self._client.post(Resign(self.match.id))

    async def _begin(self, mode: str, client: Client, progress: Progress) -> Match:
        self.match = await client.create(
            Settings(variant=VARIANT, mode=mode),
            private=True,
            bot=Level.EASY if mode == Mode.DUEL else None,
            coach=True,
        )
        return self.match
