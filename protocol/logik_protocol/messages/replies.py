"""How requests are answered."""

from msgspec import Struct

from logik_protocol.analysis import Analysis, Chances
from logik_protocol.messages.lists import (
    DayResults,
    Device,
    Game,
    Ladder,
    Listing,
    Listings,
    PlayerResults,
    Progress,
    RatingHistory,
    Results,
    ServerResults,
    Standing,
    Tally,
    Waiting,
    WaitingPlayers,
)
from logik_protocol.messages.state import Player
from logik_protocol.messages.tournaments import Pairing, Placing, TournamentListing
from logik_protocol.pegs import Pegs
from logik_protocol.record import Record
from logik_protocol.translation import Parameters


class Ok(Struct, kw_only=True, tag="ok"):
    """The request was carried out."""

    id: int | None = None


class Error(Struct, kw_only=True, omit_defaults=True, tag="error"):
    """The request was refused. `retry_after` is in seconds. `message` is `key` with its `parameters` filled in."""

    id: int | None = None
    code: str
    message: str
    retry_after: float | None = None
    key: str | None = None
    parameters: Parameters | None = None


class ServerInfo(Struct, frozen=True):
    """`url` is where other machines find this server, or null if it knows of no such address.

    `push_key` is its public VAPID key, in base64url. The host may give it a `title`, and a line `about` it.
    """

    version: str
    features: tuple[str, ...]
    url: str | None = None
    push_key: str = ""
    title: str | None = None
    about: str | None = None


class Welcome(Ok, tag="ok"):
    """Answers `hello`. `matches` are the player's unfinished ones, newest first. A guest has no player."""

    player: Player | None
    token: str | None
    matches: tuple[str, ...]
    server: ServerInfo


class Linked(Ok, tag="ok"):
    """Answers `link`. The code works once, within `expires_in` seconds."""

    code: str
    expires_in: float


class RecoveryCode(Ok, tag="ok"):
    """Answers `recovery`."""

    code: str


class DeviceList(Ok, tag="ok"):
    """Answers `devices`. The current one is first, and then the one that was seen last."""

    devices: tuple[Device, ...]


class Queued(Ok, tag="ok"):
    """Answers `queue`. `replaced` says that the entry was taken over from the player's other connection.

    `busy` says that it is not paired yet, because a short clock runs in another match of the player's.
    """

    replaced: bool = False
    busy: bool = False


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
    """Answers `unfinished`. `more` says that the next page has entries."""

    matches: tuple[Listing, ...]
    more: bool


class LobbyPage(MatchPage, tag="ok"):
    """Answers `lobby`. `queue` has those who have waited longest."""

    queue: tuple[Waiting, ...]


class HistoryPage(MatchPage, tag="ok"):
    """Answers `history`. `player` is whose it is, or null for everyone's."""

    player: Player | None = None


class Browsed(Ok, tag="ok"):
    """Answers `browse`."""

    queue: WaitingPlayers
    open: Listings
    live: Listings


class BeingPlayed(Ok, tag="ok"):
    """Answers `playing`."""

    matches: tuple[Listing, ...]


class LeaderboardPage(Ok, tag="ok"):
    """Answers `leaderboard`. `rated` has every game that has standings."""

    standings: tuple[Standing, ...]
    more: bool
    rated: tuple[Game, ...] = ()


class Statistics(Ok, tag="ok"):
    """Answers `stats`. Aborted matches are not counted."""

    server: tuple[ServerResults, ...]
    player: tuple[PlayerResults, ...]


class Waits(Ok, tag="ok"):
    """Answers `inbox`. Each list has at most one page, and `more` says that one of the first three goes on.

    `now` is the match that the player should be at. `missed` ended while they were away, the last one first.
    """

    challenges: tuple[Listing, ...]
    rematches: tuple[Listing, ...]
    due: tuple[Listing, ...]
    more: bool = False
    now: Listing | None = None
    missed: tuple[Listing, ...] = ()


class PlayerPage(Ok, tag="ok"):
    """Answers `players` and `blocked`. `more` says that the list goes on."""

    players: tuple[Player, ...]
    more: bool


class Profiled(Ok, tag="ok"):
    """Answers `profile`. `versus` is the asker's record against the player, and `blocked` that the asker blocks them.

    `matches` are the last that they finished, as in their `history`. A person has a `ladder`. `progress` is only in
    one's own profile.
    """

    player: Player
    versus: Tally
    ratings: tuple[RatingHistory, ...] = ()
    results: tuple[Results, ...] = ()
    matches: tuple[Listing, ...] = ()
    connected: bool = False
    blocked: bool = False
    ladder: Ladder | None = None
    progress: Progress | None = None


class LadderFound(Ok, tag="ok"):
    """Answers `ladder`."""

    ladder: Ladder


class Day(Ok, tag="ok"):
    """Answers `daily`. `day` is a date such as 2027-03-14, and it lasts `next_in` seconds more.

    `match` is the asker's game of it. Once that is over there are `others`, and `rows` if they cracked the code.
    `streak` counts the days in a row whose code they cracked, up to this one, or the one before while this is to play.
    """

    day: str
    next_in: float
    match: str | None = None
    rows: int | None = None
    streak: int = 0
    others: DayResults | None = None


class TournamentCreated(Ok, tag="ok"):
    """Answers `create_tournament`."""

    tournament: str


class TournamentPage(Ok, tag="ok"):
    """Answers `tournament`. `standings` is one page, and `more` says that the next has entries. `own` is the asker's.

    `pairings` are all those of the current round. During a pause, the next one starts in `next_round_in` seconds.
    With `waiting` it does so only if somebody joins or comes back. `version` rises with each change, so pages that have
    the same one fit together. An open Swiss that may end early has `sure_rounds`: how many it is sure to have.
    """

    name: str
    status: str
    round: int
    standings: tuple[Placing, ...]
    more: bool
    pairings: tuple[Pairing, ...]
    own: Placing | None
    next_round_in: float | None
    about: TournamentListing
    version: int
    waiting: bool = False
    sure_rounds: int | None = None


class TournamentList(Ok, tag="ok"):
    """Answers `tournaments`. `more` says that the next page has entries."""

    tournaments: tuple[TournamentListing, ...]
    more: bool


class QrDrawn(Ok, tag="ok"):
    """Answers `qr`. Each line has a `1` for a dark module and a `0` for a light one. There is no margin."""

    lines: tuple[str, ...]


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
    """Answers `count`. Only a duel has `chances`."""

    counts: tuple[CodesLeft, ...]
    chances: Chances | None = None


class Reviewed(Ok, tag="ok"):
    """Answers `review`. `repeats` is the first row with the same pegs, and `contradicts` those that rule it out."""

    repeats: int | None
    contradicts: tuple[int, ...]


class Suggested(Ok, tag="ok"):
    """Answers `suggest`."""

    guess: Pegs
