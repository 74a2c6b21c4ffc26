"""What can be asked of a match. `player` is a player's key."""

from typing import Literal

from msgspec import Struct

from logik_protocol.pegs import Pegs


class Join(Struct, frozen=True, gc=False):
    player: int


class SetCode(Struct, frozen=True, gc=False):
    player: int
    round: int
    code: Pegs
    salt: str


class Guess(Struct, frozen=True, gc=False):
    player: int
    round: int
    turn: int
    guess: Pegs


class Resign(Struct, frozen=True, gc=False):
    """`before` is how far the player believes that the match has yet to come."""

    player: int
    before: Literal["start", "reveal"] | None = None


class Decline(Struct, frozen=True, gc=False):
    player: int


class Claim(Struct, frozen=True, gc=False):
    """End the match for want of the other player, who has been gone for long enough while this `move` was due.

    It is a round and a turn. If they have made that move meanwhile, the claim fails.
    """

    player: int
    move: tuple[int, int] | None


class Ban(Struct, frozen=True, gc=False):
    """The host takes away this player's seat, or the one that is kept for them."""

    player: int


class CallOff(Struct, frozen=True, gc=False):
    """Abort the match, unless a row has been revealed. From then on it is its players' to finish."""


class Expire(Struct, frozen=True, gc=False):
    """End the match if its deadline has passed. Only this does, so a late move that gets in first counts."""


Command = Join | SetCode | Guess | Resign | Decline | Claim | Ban | CallOff | Expire
