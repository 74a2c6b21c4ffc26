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


class Expire(Struct, frozen=True, gc=False):
    """End the match if its deadline has passed. Only this does, so a late move that gets in first counts."""


Command = Join | SetCode | Guess | Resign | Expire
