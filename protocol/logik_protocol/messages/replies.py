"""How requests are answered."""

from msgspec import Struct

from logik_protocol.analysis import Analysis
from logik_protocol.messages.lists import Listing, PlayerResults, ServerResults, Standing, Waiting
from logik_protocol.messages.state import Player
from logik_protocol.record import Record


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


class Rematched(Ok, tag="ok"):
    """Answers `rematch`. `match` is the new one, or null while the other player has yet to agree."""

    match: str | None


class Renamed(Ok, tag="ok"):
    """Answers `rename`."""

    player: Player


class MatchPage(Ok, tag="ok"):
    """Answers `unfinished` and `history`. `more` says that the next page has entries."""

    matches: tuple[Listing, ...]
    more: bool


class LobbyPage(MatchPage, tag="ok"):
    """Answers `lobby`. `queue` has those who have waited longest."""

    queue: tuple[Waiting, ...]


class LeaderboardPage(Ok, tag="ok"):
    """Answers `leaderboard`."""

    standings: tuple[Standing, ...]
    more: bool


class Statistics(Ok, tag="ok"):
    """Answers `stats`. Aborted matches are not counted."""

    server: tuple[ServerResults, ...]
    player: tuple[PlayerResults, ...]


class Exported(Ok, tag="ok"):
    """Answers `export`."""

    record: Record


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
