"""Keeps a player's inbox up to date, and passes on each start of a match of theirs.

A start that fell into a lost connection is found in the inbox instead, as a first move that was not due before.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, NoReturn

from logik_client.client import Client, News
from logik_client.connection import Connected
from logik_client.match import Match
from logik_protocol.messages.lists import Listing
from logik_protocol.messages.notices import InboxChanged, Started
from logik_protocol.messages.replies import Waits
from logik_terminal.controllers.rereader import Rereader
from logik_terminal.controllers.starts import Starts

_PAUSE_SECONDS = 0.5


class Kind(Enum):
    CHALLENGE = auto()
    REMATCH = auto()
    MOVE = auto()


class Item(NamedTuple):
    kind: Kind
    listing: Listing

    @property
    def key(self) -> tuple[Kind, str, int, int]:
        """Each turn of a match is another item."""
        return self.kind, self.listing.match, self.listing.round, self.listing.turn

    @property
    def is_a_start(self) -> bool:
        listing = self.listing
        people = [player for player in listing.players if player and not player.is_servers_bot]
        is_unasked = len(people) == 2 or listing.tournament is not None
        return self.kind == Kind.MOVE and is_unasked and listing.round <= 1 and listing.turn == 0


def items_of(waits: Waits) -> list[Item]:
    return [
        *(Item(Kind.CHALLENGE, listing) for listing in waits.challenges),
        *(Item(Kind.REMATCH, listing) for listing in waits.rematches),
        *(Item(Kind.MOVE, listing) for listing in waits.due),
    ]


class InboxWatch:
    """`shown` gives the match on the screen."""

    def __init__(self, client: Client, shown: Callable[[], Match | None]) -> None:
        self.starts = Starts(client, shown)
        self.more = False
        self._client = client
        self._shown = shown
        self._items: list[Item] | None = None
        self._rereader = Rereader(client, self._hear, _PAUSE_SECONDS)
        self._reconnected = False

    @property
    def is_read(self) -> bool:
        return self._items is not None

    @property
    def items(self) -> list[Item]:
        """The server does not keep the inbox up to date about the match on the screen, so that is left out."""
        return [item for item in self._items or () if not self.is_shown(item)]

    def is_shown(self, item: Item) -> bool:
        shown = self._shown()
        return shown is not None and shown.id == item.listing.match

    def refresh(self) -> None:
        self._rereader.refresh()

    async def follow(self, tell: Callable[[list[Item]], None]) -> NoReturn:
        """After each reading, `tell` gets what has arrived since the one before."""

        async def read() -> None:
            tell(self._take(await self._client.inbox()))

        await self._rereader.run(read)

    def _hear(self, heard: News) -> bool:
        """Gives whether the inbox has changed."""
        if isinstance(heard, Started):
            self.starts.add_unless_entering(heard.match)
        if isinstance(heard, Connected):
            self._reconnected = True
        return isinstance(heard, InboxChanged)

    def _take(self, waits: Waits) -> list[Item]:
        items = items_of(waits)
        known = {item.key for item in (items if self._items is None else self._items)}
        arrived = [item for item in items if item.key not in known]
        if self._reconnected:
            for item in arrived:
                if item.is_a_start:
                    self.starts.add_unless_entering(item.listing.match)
        self._reconnected = False
        self._items = items
        self.more = waits.more
        return [item for item in arrived if not item.is_a_start]
