"""The entries of the lobby, history, statistics and leaderboard."""

from msgspec import Struct

from logik_protocol.messages.state import Player, Prompt, Rating, Result, Seat
from logik_protocol.settings import Terms


class Listing(Struct, frozen=True, kw_only=True):
    """A match. `status` is `open`, `live` or `over`, and times are in seconds since 1970.

    `seat` is the asker's, or in a player's history that player's. `prompt` is given by `unfinished` and `inbox` alone,
    and `idle`, the seconds since the turn began, by `playing` alone. A free seat may be kept for an `invited` player.
    """

    match: str
    settings: Terms
    private: bool
    rated: bool
    status: str
    players: tuple[Player | None, ...]
    round: int
    turn: int
    created_at: float
    spectators: int = 0
    seat: Seat | None = None
    prompt: Prompt | None = None
    result: Result | None = None
    ended_at: float | None = None
    idle: float | None = None
    coached: bool = False
    invited: Player | None = None
    tournament: str | None = None
    rematch_rated: bool = False
    daily: str | None = None

    @property
    def is_between_players(self) -> bool:
        """And so neither solo nor against the server's bot."""
        return len(self.players) == 2 and not any(each and each.is_servers_bot for each in self.players)


class Listings(Struct, frozen=True):
    """One page of a list of matches. `more` says that the next page has entries."""

    entries: tuple[Listing, ...]
    more: bool


class Waiting(Struct, frozen=True):
    """A player in the queue. Queueing with the same settings accepts them."""

    player: Player
    settings: Terms


class WaitingPlayers(Struct, frozen=True):
    """One page of the queue. `more` says that the next page has entries."""

    entries: tuple[Waiting, ...]
    more: bool


class Device(Struct, frozen=True):
    """One of a player's tokens. `last_seen` is null if it has never been used.

    A `shared` token may be in several browsers and programs. With `recovery`, this device made the player's recovery
    code, which ends with it.
    """

    device: str
    label: str
    last_seen: float | None
    current: bool
    shared: bool = False
    recovery: bool = False


class Game(Struct, frozen=True):
    """What a rating is for."""

    variant: str
    mode: str


class Standing(Struct, frozen=True):
    """A line of a leaderboard. `matches` counts the rated ones."""

    rank: int
    player: Player
    matches: int


class ServerResults(Struct, frozen=True):
    """How matches on a server have ended. In solo, `white_wins` are codes cracked and `black_wins` codes that held."""

    variant: str
    mode: str
    against_bot: bool
    white_wins: int
    black_wins: int
    draws: int


class PlayerResults(Struct, frozen=True):
    """How a player's matches have ended. `rows_needed[n]` counts the codes that they cracked in n + 1 rows."""

    variant: str
    mode: str
    against_bot: bool
    wins: int
    losses: int
    draws: int
    rows_needed: tuple[int, ...]


class Tally(Struct, frozen=True):
    """How one player's matches have ended."""

    wins: int = 0
    losses: int = 0
    draws: int = 0


class Results(Struct, frozen=True):
    """A player's matches `against` one kind of opponent: `people`, `programs`, a bot's level, or nobody in `solo`."""

    against: str
    wins: int
    losses: int
    draws: int


class RatingPoint(Struct, frozen=True):
    """A rating after a match, which ended `at` that many seconds since 1970."""

    at: float
    value: int


class RatingHistory(Struct, frozen=True):
    """A player's rating in one game, after that many rated `matches`. `points` has the latest, oldest first."""

    variant: str
    mode: str
    rating: Rating
    matches: int
    points: tuple[RatingPoint, ...]


class Ladder(Struct, frozen=True):
    """A person's rating against the server's bots, and the `level` that gives them the most even game.

    It has moved in that many `matches`. `points` has the latest, oldest first.
    """

    rating: Rating
    level: str
    matches: int = 0
    points: tuple[RatingPoint, ...] = ()


class Form(Struct, frozen=True):
    """How some games went. `rows` is their mean, in which a code that held counts one more than the board has.

    A duel that the opponent ended first counts only for the `skill`. Each is null if no game gives it.
    """

    games: int
    rows: float | None
    skill: float | None


class Progress(Struct, frozen=True):
    """A player's `latest` games of a variant, and those `before`. The skill of so many is still `pending`."""

    variant: str
    latest: Form
    before: Form
    pending: int


class DayResults(Struct, frozen=True):
    """How a daily code was played. `cracked_in[n]` counts those who took n + 1 rows, and `par` is the hard bot's."""

    cracked_in: tuple[int, ...]
    uncracked: int
    par: int
