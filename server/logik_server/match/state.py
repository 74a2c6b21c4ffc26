"""A match with all its secrets, and how each fact changes it. Playing and reloading both use `apply`."""

from collections.abc import Iterable
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import replace

from logik_protocol.judge import breaker_of
from logik_protocol.messages.state import Row
from logik_protocol.pegs import Pegs
from logik_server.match.facts import CodeOpened, CodeSet, Ended, Fact, Guessed, Prompted, Revealed, Seated, Setup


class Board(Struct, frozen=True, gc=False):
    round: int
    maker: int | None
    breaker: int
    code: Pegs
    salt: str
    opened: bool = False
    pending: Pegs | None = None
    rows: tuple[Row, ...] = ()


class Match(Struct, frozen=True, gc=False):
    """`seats` holds player keys. `prompt.seats` shrinks to those yet to move."""

    setup: Setup
    seq: int = 0
    seats: tuple[int, ...] = ()
    boards: tuple[Board, ...] = ()
    prompt: Prompted | None = None
    end: Ended | None = None

    def seat_of(self, player: int | None) -> int | None:
        return self.seats.index(player) if player in self.seats else None

    def board(self, breaker: int, round: int) -> Board | None:
        for board in reversed(self.boards):
            if board.round == round and board.breaker == breaker:
                return board
        return None


def apply(match: Match, fact: Fact) -> Match:
    seq = match.seq + 1
    match fact:
        case Guessed():
            boards = _amend(match.boards, fact.round, fact.seat, pending=fact.guess)
            return replace(match, seq=seq, boards=boards, prompt=_moved(match.prompt, fact.seat))
        case Revealed():
            hints = {seat: (black, white) for seat, black, white in fact.hints}
            boards = tuple(
                replace(b, pending=None, rows=(*b.rows, Row(b.pending, *hints[b.breaker]))) if b.pending else b
                for b in match.boards
            )
            return replace(match, seq=seq, boards=boards)
        case Prompted():
            return replace(match, seq=seq, prompt=fact)
        case Seated():
            return replace(match, seq=seq, seats=(*match.seats, fact.player))
        case CodeSet():
            board = Board(fact.round, fact.maker, breaker_of(fact.maker), fact.code, fact.salt)
            return replace(match, seq=seq, boards=(*match.boards, board), prompt=_moved(match.prompt, fact.maker))
        case CodeOpened():
            return replace(match, seq=seq, boards=_amend(match.boards, fact.round, breaker_of(fact.maker), opened=True))
        case Ended():
            return replace(match, seq=seq, prompt=None, end=fact)
        case _:
            assert_never(fact)


class Step:
    """Facts that are stored together, and the match before and after them."""

    __slots__ = "after", "before", "facts"

    def __init__(self, match: Match, facts: Iterable[Fact] = ()) -> None:
        self.before = self.after = match
        self.facts: list[Fact] = []
        for fact in facts:
            self.add(fact)

    def add(self, fact: Fact) -> None:
        self.facts.append(fact)
        self.after = apply(self.after, fact)


def _amend(boards: tuple[Board, ...], round: int, breaker: int, **changes: Any) -> tuple[Board, ...]:
    return tuple([replace(b, **changes) if b.breaker == breaker and b.round == round else b for b in boards])


def _moved(prompt: Prompted | None, seat: int | None) -> Prompted | None:
    return prompt and replace(prompt, seats=tuple([each for each in prompt.seats if each != seat]))
