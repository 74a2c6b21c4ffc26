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
    `seed` is a secret that a bot's choices follow from. A challenge, and each rematch of one, has its `invited` player.
    A game of the daily code has its date in `daily`.
    """

    id: str
    terms: Terms
    rules: Rules
    private: bool
    stale_at: float
    patience: float
    seed: str = ""
    rated: bool = False
    coached: bool = False
    invited: int | None = None
    tournament: str | None = None
    daily: str | None = None

    @property
    def rematch_rated(self) -> bool:
        """Only of a rated challenge, since its players chose each other."""
        return self.rated and self.invited is not None


class _Fact(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    pass


class Seated(_Fact, frozen=True, tag="seated"):
    seat: int
    player: int


class Prompted(_Fact, frozen=True, tag="prompted"):
    """`deadline` is the first of the awaited seats'. A time bank, by seat, runs from `at` while its seat is awaited."""

    round: int
    turn: int
    seats: tuple[int, ...]
    deadline: float
    banks: tuple[float, ...] = ()
    at: float = 0


class CodeSet(_Fact, frozen=True, tag="code_set"):
    """`bank` is what the move left of its player's time bank, with the increment."""

    round: int
    maker: int | None
    code: Pegs
    salt: str
    bank: float | None = None


class Guessed(_Fact, frozen=True, tag="guessed"):
    round: int
    turn: int
    seat: int
    guess: Pegs
    bank: float | None = None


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
    cause: str = ""


Fact = Seated | Prompted | CodeSet | Guessed | Revealed | CodeOpened | Ended
