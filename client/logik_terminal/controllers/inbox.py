"""Keeps a player's inbox up to date, and says when they must go to the match that it names as `now`.

That is on a first reading, after a reconnection or a suspension, and whenever `now` becomes another match.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple, NoReturn

from logik_client.client import Client, News
from logik_client.connection import Connected, Resumed
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.events import Ended
from logik_protocol.messages.lists import Listing
from logik_protocol.messages.notices import InboxChanged
from logik_protocol.messages.replies import Waits
from logik_terminal.controllers.awaited import is_under_a_short_clock
from logik_terminal.controllers.rereader import Rereader
from logik_terminal.text import offers, results

_PAUSE_SECONDS = 0.5


class Kind(StrEnum):
    """Each is the name of its list in `Waits`."""

    CHALLENGE = "challenges"
    REMATCH = "rematches"
    MOVE = "due"
    MISSED = "missed"


class Item(NamedTuple):
    kind: Kind
    listing: Listing

    @property
    def key(self) -> tuple[Kind, str, int, int]:
        """Each turn of a match is another item."""
        return self.kind, self.listing.match, self.listing.round, self.listing.turn

    @property
    def is_a_start(self) -> bool:
        is_first_move = self.kind == Kind.MOVE and self.listing.round <= 1 and self.listing.turn == 0
        return is_first_move and (self.listing.is_between_players or self.listing.tournament is not None)

    @property
    def in_words(self) -> str:
        if self.is_a_start:
            return offers.started(self.listing)
        wordings = {
            Kind.CHALLENGE: offers.challenged,
            Kind.REMATCH: offers.rematch_offered,
            Kind.MOVE: offers.move_due,
            Kind.MISSED: results.missed,
        }
        return wordings[self.kind](self.listing)


def items_of(waits: Waits) -> list[Item]:
    return [Item(kind, listing) for kind in Kind for listing in getattr(waits, kind)]


class InboxWatch:
    """`shown` gives the match on the screen. `waits` is the last reading."""

    def __init__(self, client: Client, shown: Callable[[], Match | None] = lambda: None) -> None:
        self.waits = Waits((), (), ())
        self.is_read = False
        self._client = client
        self._shown = shown
        self._rereader = Rereader(client, self._hear, _PAUSE_SECONDS)
        self._has_been_read = asyncio.Event()
        self._visited: set[str] = set()

    @property
    def items(self) -> list[Item]:
        """The server does not keep the inbox up to date about the match on the screen, so that is left out."""
        return [item for item in items_of(self.waits) if not self._is_shown(item.listing.match)]

    def refresh(self) -> None:
        self._rereader.refresh()

    async def mark_seen(self, missed: tuple[Listing, ...]) -> None:
        await self._client.seen(*(each.match for each in missed))
        self.refresh()

    def note_leaving(self, match: Match) -> None:
        """A player who leaves the match for now is not fetched back at once."""
        if match.id == _now(self.waits) or is_under_a_short_clock(match):
            self._visited.add(match.id)

    async def follow(self, tell: Callable[[list[Item]], None]) -> NoReturn:
        """After each reading, `tell` gets what has arrived since the one before, but for what `next_call` tells."""

        async def read() -> None:
            tell(self._take(await self._client.inbox()))

        await self._rereader.run(read)

    async def next_call(self, tell: Callable[[str], None] = lambda id: None, *, stays: bool = False) -> Match:
        """`tell` gets the match's id instead, if the player is under another short clock or `stays`."""
        told = None
        while True:
            await self._has_been_read.wait()
            self._has_been_read.clear()
            id = _now(self.waits)
            if id is None or id in self._visited or self._is_shown(id) or self._client.address.local:
                continue
            if not (stays or self._is_held()) and (match := await self._fetch(id)):
                return match
            if id != told and not self._client.follows(id) and (stays or self._is_held()):
                told = id
                tell(id)

    async def _fetch(self, id: str) -> Match | None:
        """Meanwhile the match may have ended, and the player may have entered it or another, or been and gone."""
        with suppress(Refusal):
            match = await self._client.watch(id)
            if self._is_shown(id):
                return None
            if match.state.prompt and id not in self._visited and not self._is_held():
                self._visited.add(id)
                return match
            match.leave()
        return None

    def _is_shown(self, id: str) -> bool:
        shown = self._shown()
        return shown is not None and shown.id == id

    def _is_held(self) -> bool:
        return is_under_a_short_clock(self._shown())

    def _hear(self, heard: News) -> bool:
        """Gives whether the inbox has changed. The server does not say so when a followed match ends."""
        if isinstance(heard, Connected | Resumed):
            self._visited.clear()
        return isinstance(heard, InboxChanged | Ended)

    def _take(self, waits: Waits) -> list[Item]:
        before = self.waits if self.is_read else waits
        if _now(before) != _now(waits):
            self._visited -= {_now(before)}
        self.waits = waits
        self.is_read = True
        self._has_been_read.set()
        known = {item.key for item in items_of(before)}
        arrived = [item for item in items_of(waits) if item.key not in known and item.listing.match != _now(waits)]
        return [item for item in arrived if not self._client.follows(item.listing.match)]


def _now(waits: Waits) -> str | None:
    return waits.now.match if waits.now else None
