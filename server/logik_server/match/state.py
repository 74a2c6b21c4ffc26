"""A match with all its secrets, and how each fact changes it. Playing and reloading both use `apply`."""

from collections.abc import Iterable
from typing import assert_never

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

    def opponent_of(self, player: int) -> int | None:
        return next((other for other in self.seats if other != player), None)

    def due_from(self, seat: int) -> tuple[int, int] | None:
        """The round and turn of the move that this seat has yet to make."""
        prompt = self.prompt
        return (prompt.round, prompt.turn) if prompt and seat in prompt.seats else None

    def board(self, breaker: int, round: int) -> Board | None:
        for board in reversed(self.boards):
            if board.round == round and board.breaker == breaker:
                return board
        return None


def apply(match: Match, fact: Fact) -> Match:
    seq = match.seq + 1
    match fact:
        case Guessed():
            boards = list(match.boards)
            at = _place(boards, fact.seat)
            boards[at] = replace(boards[at], pending=fact.guess)
            return Match(match.setup, seq, match.seats, tuple(boards), after_move(match.prompt, fact))
        case Revealed():
            boards = list(match.boards)
            for seat, black, white in fact.hints:
                at = _place(boards, seat)
                board = boards[at]
                boards[at] = replace(board, pending=None, rows=(*board.rows, Row(board.pending or (), black, white)))
            return Match(match.setup, seq, match.seats, tuple(boards), match.prompt)
        case Prompted():
            return Match(match.setup, seq, match.seats, match.boards, fact)
        case Seated():
            return replace(match, seq=seq, seats=(*match.seats, fact.player))
        case CodeSet():
            board = Board(fact.round, fact.maker, breaker_of(fact.maker), fact.code, fact.salt)
            return replace(match, seq=seq, boards=(*match.boards, board), prompt=after_move(match.prompt, fact))
        case CodeOpened():
            opened = (
                replace(b, opened=True) if (b.round, b.maker) == (fact.round, fact.maker) else b for b in match.boards
            )
            return replace(match, seq=seq, boards=tuple(opened))
        case Ended():
            return replace(match, seq=seq, prompt=None, end=fact)
        case _:
            assert_never(fact)


class Step:
    """Facts that are stored together, and the match before and after them.

    One that `is_a_move` does not open, begin or end the match.
    """

    __slots__ = "after", "before", "facts", "is_a_move"

    def __init__(self, match: Match, facts: Iterable[Fact] = ()) -> None:
        self.before = self.after = match
        self.facts: list[Fact] = []
        self.is_a_move = match.prompt is not None
        for fact in facts:
            self.add(fact)

    def add(self, fact: Fact) -> None:
        self.facts.append(fact)
        self.after = apply(self.after, fact)
        if self.after.end:
            self.is_a_move = False


def _place(boards: list[Board], breaker: int) -> int:
    """The boards of the round in play are the last one or two."""
    return -1 if boards[-1].breaker == breaker else -2


def after_move(prompt: Prompted | None, move: Guessed | CodeSet) -> Prompted | None:
    if prompt is None:
        return None
    mover = move.seat if isinstance(move, Guessed) else move.maker
    awaited = tuple([seat for seat in prompt.seats if seat != mover])
    if move.bank is None:
        return Prompted(prompt.round, prompt.turn, awaited, prompt.deadline)
    banks = tuple(move.bank if seat == mover else bank for seat, bank in enumerate(prompt.banks))
    deadline = prompt.at + min((banks[seat] for seat in awaited), default=0)
    return Prompted(prompt.round, prompt.turn, awaited, deadline, banks, prompt.at)
