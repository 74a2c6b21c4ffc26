"""What happens in a match. Events are the same for every viewer and never hold a live secret."""

from msgspec import Struct

from logik_protocol.messages.state import LadderChange, Player, RatingChange, Seat
from logik_protocol.pegs import Pegs


class Event(Struct, frozen=True, gc=False):
    """`seq` rises by one with each event of a match.

    In a match with time banks, a prompt and each move have `banks`: the seconds left now, by seat. Just after an
    outage, a move has `grace` too: the seconds within which no bank runs out.
    """

    match: str
    seq: int


class Joined(Event, frozen=True, tag="joined"):
    """A seat is taken."""

    seat: Seat
    player: Player


class Prompted(Event, frozen=True, omit_defaults=True, tag="prompt"):
    """These seats must move: set a code in turn 0, guess in later turns."""

    round: int
    turn: int
    seats: tuple[Seat, ...]
    seconds_left: float | None
    banks: tuple[float, ...] | None = None


class CodeSet(Event, frozen=True, omit_defaults=True, tag="code_set"):
    """A code is locked. `maker` is null for a code that the server drew."""

    round: int
    maker: Seat | None
    commitment: str
    banks: tuple[float, ...] | None = None
    grace: float = 0


class Guessed(Event, frozen=True, omit_defaults=True, tag="guessed"):
    """A guess is in. Its pegs stay hidden."""

    round: int
    turn: int
    seat: Seat
    banks: tuple[float, ...] | None = None
    grace: float = 0


class SeatRow(Struct, frozen=True, gc=False):
    """One seat's guess and its hint."""

    seat: Seat
    guess: Pegs
    black: int
    white: int


class Revealed(Event, frozen=True, tag="revealed"):
    """The turn's last guess is in, so all its rows appear."""

    round: int
    turn: int
    rows: tuple[SeatRow, ...]


class CodeOpened(Event, frozen=True, tag="code_opened"):
    """A code's round or match is over, so anyone may check it against its commitment."""

    round: int
    maker: Seat | None
    code: Pegs
    salt: str


class Ended(Event, frozen=True, tag="ended"):
    """The last event of a match."""

    outcome: str
    winner: Seat | None
    reason: str
    ratings: tuple[RatingChange, ...] = ()
    forfeited: tuple[Seat, ...] = ()
    cause: str = ""
    ladder: LadderChange | None = None


EVENTS = Joined, Prompted, CodeSet, Guessed, Revealed, CodeOpened, Ended
