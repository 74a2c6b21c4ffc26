"""The entries of the lobby, history, statistics and leaderboard."""

from msgspec import Struct

from logik_protocol.messages.state import Player, Prompt, Result, Seat
from logik_protocol.settings import Terms


class Listing(Struct, frozen=True, kw_only=True):
    """A match. `status` is `open`, `live` or `over`, and times are in seconds since 1970.

    `seat` is the asker's, or in a player's history that player's. `prompt` is given by `unfinished` alone, and
    `idle`, the seconds since the turn began, by `playing` alone.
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
