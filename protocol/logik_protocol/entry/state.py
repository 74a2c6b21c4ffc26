"""All that a player has typed or tapped on one board and the server does not have yet."""

from typing import Literal

from msgspec import Struct

from logik_protocol.entry.notes import Note, Notes
from logik_protocol.entry.typed_pegs import EMPTY
from logik_protocol.pegs import Pegs
from logik_protocol.variants import Rules
from logik_protocol.words import Word

Slots = tuple[int | None, ...]
"""Colours, `EMPTY`, or `None` for a slot that is not filled yet."""


class Place(Struct, frozen=True):
    """Where the player stands in the match. Turn 0 is the code, and round 0 is a match that is not running."""

    round: int = 0
    played: tuple[Pegs, ...] = ()
    """By turn. For a player who sets no code in this round, the first has no pegs."""
    last: int = -1
    """The player's last turn of this round."""
    due: int | None = None
    """The turn that the server waits for."""


class Waiting(Struct, frozen=True):
    """A row that was entered. It belongs to its turn, and is never played in another."""

    turn: int
    pegs: Pegs
    stage: Literal["new", "warned", "approved", "sent"] = "new"
    warning: str = ""


class Entry(Struct, frozen=True):
    rules: Rules
    place: Place
    slots: Slots
    notes: Notes
    cursor: int = 0
    """The slot that the next peg overwrites. It can be one past the last."""
    picked: bool = False
    """Whether the player has just put the cursor there."""
    touched: bool = False
    recalled: int = 0
    """How many rows back the arrows have gone."""
    text: str = ""
    """What was typed and is no peg: the start of a colour, what does not fit, or a `/word`."""
    waiting: tuple[Waiting, ...] = ()
    card: str = ""
    """While it says something, it takes the keys."""
    problem: str = ""
    command: tuple[Word, str] | None = None
    """What the last key asks of the screen, with the text after the word."""

    @property
    def turn(self) -> int | None:
        """That of the row being made, if the player has one left to make in this round."""
        taken = [row.turn for row in self.waiting]
        return next((turn for turn in range(len(self.place.played), self.place.last + 1) if turn not in taken), None)

    @property
    def earlier(self) -> list[Pegs]:
        """The guesses before the row being made, played or waiting."""
        waiting = [row.pegs for row in self.waiting if 0 < row.turn < (self.turn or 0)]
        return [*self.place.played[1:], *waiting]

    @property
    def warned(self) -> Waiting | None:
        return next((row for row in self.waiting if row.stage == "warned"), None)

    @property
    def is_command(self) -> bool:
        return self.text.startswith("/")


def begin(rules: Rules, place: Place) -> Entry:
    return Entry(rules, place, (None,) * rules.pegs, (Note(),) * rules.pegs)


def pegs_of(slots: Slots) -> Pegs:
    return tuple(None if peg == EMPTY else peg for peg in slots)


def slots_of(pegs: Pegs) -> Slots:
    return tuple(EMPTY if peg is None else peg for peg in pegs)
