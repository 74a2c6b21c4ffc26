"""All that one viewer may know of a match."""

from typing import Annotated

from msgspec import Meta, Struct

from logik_protocol.concepts import LEVEL_BY_TAG, Cause, Level
from logik_protocol.pegs import Pegs
from logik_protocol.settings import Terms
from logik_protocol.variants import Rules

Seat = Annotated[int, Meta(ge=0, le=1)]
"""0 is White and 1 is Black."""


class Rating(Struct, frozen=True, gc=False):
    """A rating is `provisional` while it is uncertain."""

    value: int
    provisional: bool


class Player(Struct, frozen=True, gc=False):
    """A player as others see them. `bot` marks a program, and `tag` is short and unique on a server.

    `rating` is the current one for the variant and mode at hand, if there is one.
    """

    id: str
    name: str
    bot: bool = False
    tag: str = ""
    rating: Rating | None = None

    @property
    def is_servers_bot(self) -> bool:
        """As opposed to a person or somebody's program. On the wire, only those have their tags in capitals."""
        return self.tag.isupper()

    @property
    def level(self) -> Level | None:
        return LEVEL_BY_TAG.get(self.tag)


class Row(Struct, frozen=True, gc=False):
    """A revealed guess and its hint."""

    guess: Pegs
    black: int
    white: int


class Board(Struct, frozen=True, gc=False):
    """One code and the guesses at it. `maker` is null for a code that the server drew.

    Until the code is opened, only its maker sees `code` and nobody sees `salt`. `pending` is the
    viewer's own guess, while it waits to be revealed.
    """

    round: int
    maker: Seat | None
    breaker: Seat
    commitment: str
    code: Pegs | None
    salt: str | None
    pending: Pegs | None
    rows: tuple[Row, ...]


class Prompt(Struct, frozen=True, omit_defaults=True, gc=False):
    """The seats that have yet to move. Turn 0 asks for codes, later turns for guesses.

    With time banks, `banks` has the seconds left by seat, and `seconds_left` is the least of those awaited. After an
    outage it can be more, and a bank then stands still until `seconds_left` has come down to it.
    """

    round: int
    turn: int
    seats: tuple[Seat, ...]
    seconds_left: float | None
    banks: tuple[float, ...] | None = None

    def seconds_for(self, seat: int | None) -> float | None:
        """How long this seat has for its move. For one that is not awaited, it is `seconds_left`."""
        if self.banks and seat is not None and seat in self.seats:
            return max(self.banks[seat], self.seconds_left or 0)
        return self.seconds_left


class RatingChange(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a match did to one seat's rating. It does nothing if these two have `repeated` their match too often."""

    seat: Seat
    before: int
    after: int
    provisional: bool
    repeated: bool = False


class LadderChange(Struct, frozen=True, gc=False):
    """What a duel with one of the server's bots did to its player's ladder rating, and the `level` that is even now."""

    before: int
    after: int
    provisional: bool
    level: str


class Result(Struct, frozen=True, gc=False):
    """How a match ended. `winner` is a seat, and `forfeited` are the seats that resigned or failed to move.

    `cause` is the exact form of the `reason`.
    """

    outcome: str
    winner: Seat | None
    reason: str
    ratings: tuple[RatingChange, ...] = ()
    forfeited: tuple[Seat, ...] = ()
    cause: str = ""
    ladder: LadderChange | None = None


class ChatLine(Struct, frozen=True, gc=False):
    """Something said. `seat` is null for a spectator."""

    player: Player
    seat: Seat | None
    text: str


class Rematch(Struct, frozen=True, gc=False):
    """The seats that offer a rematch, and its id once all have."""

    offers: tuple[Seat, ...] = ()
    next: str | None = None


class State(Struct, frozen=True, tag="state"):
    """A match as of event `seq`, seen from `seat` (null for a spectator). `online` lists seats.

    `invited` is the player for whom the free seat is kept. `claim_in` is the seconds until this viewer may claim the
    win, while their opponent is disconnected and owes a move. `rematch_rated` says that a rematch would be rated.
    A game of the daily code has its date in `daily`.
    """

    match: str
    seq: int
    settings: Terms
    rules: Rules
    private: bool
    seat: Seat | None
    players: tuple[Player | None, ...]
    boards: tuple[Board, ...]
    prompt: Prompt | None
    result: Result | None
    rated: bool = False
    online: tuple[Seat, ...] = ()
    spectators: int = 0
    chat: tuple[ChatLine, ...] = ()
    rematch: Rematch = Rematch()
    coached: bool = False
    invited: Player | None = None
    claim_in: float | None = None
    tournament: str | None = None
    rematch_rated: bool = False
    daily: str | None = None

    @property
    def declined(self) -> bool:
        """Whether it was a challenge that its invited player turned down."""
        return self.result is not None and self.result.cause == Cause.DECLINED

    def board(self, breaker: int | None, round: int | None = None) -> Board | None:
        """The board that this seat breaks in the given round, by default its latest."""
        for board in reversed(self.boards):
            if board.breaker == breaker and round in (None, board.round):
                return board
        return None
