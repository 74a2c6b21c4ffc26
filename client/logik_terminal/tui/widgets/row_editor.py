"""The row that is being put together. It knows nothing of the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from logik_protocol.pegs import Pegs


class Brush(NamedTuple):
    """A peg in the hand. With `None` it is an empty slot, which differs from holding nothing."""

    peg: int | None


class RowEditor:
    """A colour goes into the slot that was picked. If none was, it is held as a `brush` for the next slots clicked."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.slots: dict[int, int | None] = {}
        self.cursor = 0
        self.brush: Brush | None = None
        self.crossed: set[int] = set()
        self._picked = False
        self._recalled: int | None = None

    @property
    def pegs(self) -> Pegs:
        return tuple(self.slots.get(slot) for slot in range(self.width))

    def type(self, peg: int | None) -> None:
        """Past the last slot, further pegs are ignored rather than overwrite it."""
        if self.cursor < self.width:
            self.slots[self.cursor] = peg
            self.cursor += 1

    def move(self, step: int) -> None:
        self.cursor = max(0, min(self.cursor + step, self.width - 1))

    def backspace(self) -> None:
        if self.cursor not in self.slots:
            self.cursor = max(self.cursor - 1, 0)
        self.remove(self.cursor)

    def remove(self, slot: int) -> None:
        self.slots.pop(slot, None)
        self.cursor = min(slot, self.width - 1)

    def pick_slot(self, slot: int) -> None:
        self.cursor = slot
        self._picked = self.brush is None
        if self.brush:
            self.type(self.brush.peg)

    def pick_colour(self, peg: int | None) -> None:
        if self._picked and self.cursor < self.width:
            self.type(peg)
        else:
            self._picked = False
            self.brush = None if self.brush == Brush(peg) else Brush(peg)

    def fill(self, row: Pegs) -> None:
        self.slots = dict(enumerate(row[: self.width]))
        self.cursor = len(self.slots)
        self._picked = False

    def recall(self, rows: Sequence[Pegs], step: int) -> None:
        """Walk through the earlier rows, as through a shell's history."""
        at = max((len(rows) if self._recalled is None else self._recalled) + step, 0)
        self.fill(rows[at] if at < len(rows) else ())
        self._recalled = at if at < len(rows) else None

    def clear(self) -> None:
        self.fill(())
        self.brush = None
        self._recalled = None
