"""Takes a player to a match of theirs that has begun elsewhere, unless they are in the middle of another.

The server says `started` for every match between two people or in a tournament that this connection does not follow.
That is also true, for an instant, of the match that the player is just entering. So that news is taken a moment later,
and the match that is by then on the screen is ignored.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_terminal.controllers.awaited import is_being_played

_ENTERING_SECONDS = 0.25


class Starts:
    """`shown` gives the match on the screen."""

    def __init__(self, client: Client, shown: Callable[[], Match | None]) -> None:
        self._client = client
        self._shown = shown
        self._begun: asyncio.Queue[str] = asyncio.Queue()
        self._left: set[str] = set()

    def add(self, id: str) -> None:
        self._begun.put_nowait(id)

    def add_in_a_moment(self, id: str) -> None:
        asyncio.get_running_loop().call_later(_ENTERING_SECONDS, self.add, id)

    def note_leaving(self, match: Match) -> None:
        """News of a start comes late, and must not fetch back a player who has already been there and left."""
        if is_being_played(match):
            self._left.add(match.id)

    async def next(self, tell: Callable[[str], None], *, stays: bool = False) -> Match:
        """The next match to go to. `tell` gets the id of each that a player who is busy, or who `stays`, must miss."""
        while True:
            id = await self._begun.get()
            if id in self._left or self._is_shown(id):
                continue
            if stays or is_being_played(self._shown()):
                tell(id)
                continue
            with suppress(Refusal):
                match = await self._client.watch(id)
                if self._is_shown(id):  # The screen may have changed while the match was fetched.
                    continue
                if match.state.prompt and not is_being_played(self._shown()):
                    return match
                match.leave()
                if match.state.prompt:
                    tell(id)

    def _is_shown(self, id: str) -> bool:
        shown = self._shown()
        return shown is not None and shown.id == id
