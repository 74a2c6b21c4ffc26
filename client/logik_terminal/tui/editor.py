"""The row that is being put together. It knows nothing of the screen."""

from collections.abc import Sequence

from logik_protocol.pegs import Pegs


class Editor:
    """A colour goes into the slot that was picked. If none was, it is held as a `brush` for the next slots clicked."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.slots: dict[int, int | None] = {}
        self.cursor = 0
        self.brush: tuple[int | None] | None = None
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
        self.cursor, self._picked = slot, self.brush is None
        if self.brush:
            self.type(*self.brush)

    def pick_colour(self, peg: int | None) -> None:
        if self._picked and self.cursor < self.width:
            self.type(peg)
        else:
            self._picked, self.brush = False, None if self.brush == (peg,) else (peg,)

    def fill(self, row: Pegs) -> None:
        self.slots = dict(enumerate(row[: self.width]))
        self.cursor, self._picked = len(self.slots), False

    def recall(self, rows: Sequence[Pegs], step: int) -> None:
        """Walk through the earlier rows, as through a shell's history."""
        at = max((len(rows) if self._recalled is None else self._recalled) + step, 0)
        self.fill(rows[at] if at < len(rows) else ())
        self._recalled = at if at < len(rows) else None

    def clear(self) -> None:
        self.fill(())
        self.brush = self._recalled = None
