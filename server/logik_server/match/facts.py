"""What a match's log holds. Each fact yields one event.

These types are the stored format: a field may only be added, at the end and with a default.
"""

from msgspec import Struct

from logik_protocol.pegs import Pegs
from logik_protocol.settings import Terms
from logik_protocol.variants import Rules


class Setup(Struct, frozen=True, gc=False):
    """What is fixed when a match is created.

    An invitation lapses at `stale_at`, in play time. An untimed move is given up on after `patience` seconds.
    `seed` is a secret that a bot's choices follow from.
    """

    id: str
    terms: Terms
    rules: Rules
    private: bool
    stale_at: float
    patience: float
    seed: str = ""
    rated: bool = False


class _Fact(Struct, frozen=True, array_like=True, gc=False):
    pass


class Seated(_Fact, frozen=True, tag="seated"):
    seat: int
    player: int


class Prompted(_Fact, frozen=True, tag="prompted"):
    round: int
    turn: int
    seats: tuple[int, ...]
    deadline: float


class CodeSet(_Fact, frozen=True, tag="code_set"):
    round: int
    maker: int | None
    code: Pegs
    salt: str


class Guessed(_Fact, frozen=True, tag="guessed"):
    round: int
    turn: int
    seat: int
    guess: Pegs


class Revealed(_Fact, frozen=True, tag="revealed"):
    """`hints` are `(seat, black, white)`."""

    round: int
    turn: int
    hints: tuple[tuple[int, int, int], ...]


class CodeOpened(_Fact, frozen=True, tag="code_opened"):
    round: int
    maker: int | None


class Ended(_Fact, frozen=True, tag="ended"):
    outcome: str
    winner: int | None
    reason: str
    resigner: int | None
    forfeited: tuple[int, ...] = ()


Fact = Seated | Prompted | CodeSet | Guessed | Revealed | CodeOpened | Ended
