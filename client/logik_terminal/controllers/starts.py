"""Takes a player to a match of theirs that has begun elsewhere, unless they are in the middle of another.

The server says `started` for every match between two people or in a tournament that this connection does not follow.
That is also true, for an instant, of the match that the player is just entering. A server answers in order, so after
one more request the client has asked for that match, and the news is stale.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import Ok
from logik_protocol.messages.requests import Inbox, Ping, Request
from logik_terminal.controllers.awaited import is_being_played


class Starts:
    """`shown` gives the match on the screen."""

    def __init__(self, client: Client, shown: Callable[[], Match | None]) -> None:
        self._client = client
        self._shown = shown
        self._begun: asyncio.Queue[tuple[str, bool]] = asyncio.Queue()
        self._left: set[str] = set()

    def add(self, id: str) -> None:
        self._begun.put_nowait((id, False))

    def add_unless_entering(self, id: str) -> None:
        self._begun.put_nowait((id, True))

    def note_leaving(self, match: Match) -> None:
        """News of a start comes late, and must not fetch back a player who has already been there and left."""
        if is_being_played(match):
            self._left.add(match.id)

    async def next(self, tell: Callable[[str], None], *, stays: bool = False) -> Match:
        """The next match to go to. `tell` gets the id of each that a player who is busy, or who `stays`, must miss."""
        while True:
            id, may_be_entering = await self._begun.get()
            if may_be_entering and await self._is_entering(id, Inbox() if stays else Ping()):
                continue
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

    async def _is_entering(self, id: str, request: Request) -> bool:
        """News of a pairing or a rematch may still be behind a ping, but is ahead of a reading of the store.

        That matters only to one who stays. Anybody else is then taken to the match that they were entering anyway.
        """
        with suppress(Refusal):
            await self._client.request(request, Ok)
        return self._client.follows(id)

    def _is_shown(self, id: str) -> bool:
        shown = self._shown()
        return shown is not None and shown.id == id
