"""How requests are answered."""

from msgspec import Struct

from logik_protocol.analysis import Analysis
from logik_protocol.messages.state import Player
from logik_protocol.settings import Terms


class Ok(Struct, kw_only=True, tag="ok"):
    """The request was carried out."""

    id: int | None = None


class Error(Struct, kw_only=True, omit_defaults=True, tag="error"):
    """The request was refused. `retry_after` is in seconds."""

    id: int | None = None
    code: str
    message: str
    retry_after: float | None = None


class ServerInfo(Struct, frozen=True):
    """`url` is where other machines find this server, or null if it knows of no such address."""

    version: str
    features: tuple[str, ...]
    url: str | None = None


class Welcome(Ok, tag="ok"):
    """Answers `hello`. `matches` are the player's unfinished ones, newest first. A guest has no player."""

    player: Player | None
    token: str | None
    matches: tuple[str, ...]
    server: ServerInfo


class Queued(Ok, tag="ok"):
    """Answers `queue`. `replaced` says that the entry was taken over from the player's other connection."""

    replaced: bool = False


class Created(Ok, tag="ok"):
    """Answers `create`."""

    match: str


class Listing(Struct, frozen=True):
    """A match as lists show it."""

    match: str
    settings: Terms
    players: tuple[Player | None, ...]


class LobbyPage(Ok, tag="ok"):
    """Answers `lobby`, newest first."""

    matches: tuple[Listing, ...]


class Analysed(Ok, tag="ok"):
    """Answers `analyse`."""

    analysis: Analysis


class CodesLeft(Struct, frozen=True):
    """How many codes fit the hints of a seat's first `rows` rows."""

    seat: int
    rows: int
    codes: int


class Counted(Ok, tag="ok"):
    """Answers `count`."""

    counts: tuple[CodesLeft, ...]
