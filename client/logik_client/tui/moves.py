"""A seated player's controls: from keys and clicks to a move."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rich.text import Text

from logik_client.match import Match
from logik_client.tui import pegs
from logik_client.tui.canvas import Canvas
from logik_client.tui.editor import Editor
from logik_client.tui.stage import Key, Stage
from logik_protocol.colours import COLOURS
from logik_protocol.errors import Refusal
from logik_protocol.judge import makers
from logik_protocol.messages.state import Prompt
from logik_protocol.notation import read_row
from logik_protocol.pegs import Pegs, check_code, check_guess, random_code


class Moves:
    """The next guess can be put together while the opponent thinks. `sending` is a move not yet acknowledged."""

    def __init__(self, stage: Stage[Any], match: Match) -> None:
        self._stage, self._match, self._rules = stage, match, match.state.rules
        self.editor = Editor(self._rules.pegs)
        self.sending: Pegs | None = None
        self._crossing = False
        self._round = 1
        self._before_random = self.editor.slots, 0

    @property
    def on_code(self) -> bool:
        due = self._match.due
        return due is not None and due.turn == 0 and self.sending is None

    @property
    def active(self) -> bool:
        state = self._match.state
        if state.prompt is None or state.seat is None:
            return False
        return self.on_code or makers(state.settings, state.prompt.round) != (state.seat,)

    def keep_up(self) -> None:
        """Notes and drafts are about one round's code."""
        prompt = self._match.state.prompt
        if prompt and prompt.round != self._round:
            self._round, self.editor = prompt.round, Editor(self._rules.pegs)

    def keys(self) -> Iterator[Key]:
        editor = self.editor
        yield Key("enter", "play", self._submit)
        if self.on_code:
            yield Key("r", "random", self._draw_random)
        else:
            board = self._match.state.board(self._match.state.seat, self._round)
            rows = [row.guess for row in board.rows] if board else []
            yield Key("up", "copy row" * bool(rows), partial(editor.recall, rows, -1))
            yield Key("down", "", partial(editor.recall, rows, 1))
            yield Key("x", "cross off", self._start_crossing)
        yield Key("left", "", partial(editor.move, -1))
        yield Key("right", "", partial(editor.move, 1))
        yield Key("backspace", "", editor.backspace)
        yield Key("delete", "", lambda: editor.remove(editor.cursor))
        yield Key("ctrl+u", "", editor.clear)

    def type(self, text: str) -> None:
        """A key or a paste."""
        try:
            row = read_row(text, self._rules)
        except Refusal as refusal:
            self._stage.message = refusal.message if len(text) > 1 or text.isalpha() else ""
            return
        if len(row) > max(self._rules.pegs - self.editor.cursor, 1):
            self.editor.clear()
        if len(row) > self._rules.pegs:
            self._stage.message = f"A row has {self._rules.pegs} pegs, and that has {len(row)}."
            return
        for peg in row:
            if peg not in self._palette():
                self._stage.message = (
                    "No empty slot is allowed here." if peg is None else "That colour is not in this game."
                )
            elif self._crossing:
                self._cross(peg)
            else:
                self.editor.type(peg)
        self._crossing = False

    def spell(self, text: str) -> None:
        self._stage.message = "" if self.active else "No move is due yet."
        if self.active:
            self.type(text)

    def undo_random(self) -> None:
        self.editor.slots, self.editor.cursor = self._before_random

    def draw_palette(self, width: int) -> Canvas:
        canvas, editor, palette = Canvas(), self.editor, self._palette()
        gap = " " * (len(palette) * (pegs.WIDTH + 2) <= width)
        canvas.move_to((width - len(palette) * (pegs.WIDTH + 1 + len(gap))) // 2)
        for peg in palette:
            crossed = peg in editor.crossed
            key = Text("-" if peg is None else "x" if crossed else COLOURS[peg].key, "dim" if crossed else "bold")
            shape = pegs.peg(peg, selected=editor.brush == (peg,), faded=crossed)
            canvas.add(key + shape, hit=self._stage.hit(partial(editor.pick_colour, peg), partial(self._cross, peg)))
            canvas.add(gap)
        return canvas

    def _palette(self) -> list[int | None]:
        empty = self._rules.empty == "peg" or (self._rules.empty == "guesses" and not self.on_code)
        return [*range(self._rules.colours), *[None] * empty]

    def _draw_random(self) -> None:
        self._before_random = self.editor.slots, self.editor.cursor
        self.editor.fill(random_code(self._rules))

    def _start_crossing(self) -> None:
        self._crossing = not self._crossing
        self._stage.message = "Type the colour to cross off, or to bring back." * self._crossing

    def _cross(self, peg: int | None) -> None:
        if peg is not None:
            self.editor.crossed ^= {peg}

    def _submit(self) -> None:
        prompt, editor = self._match.due, self.editor
        if not editor.slots or (len(editor.slots) < editor.width and None not in self._palette()):
            self._stage.message = f"Fill the row first: it has {len(editor.slots)} of {editor.width} pegs."
        elif prompt is None or self.sending:
            self._stage.message = "No move is due yet. The row stays here until one is."
        else:
            self._send(prompt, editor.pegs)

    def _send(self, prompt: Prompt, row: Pegs) -> None:
        try:
            check_guess(self._rules, row, prompt.turn) if prompt.turn else check_code(self._rules, row)
        except Refusal as refusal:
            self._stage.message = refusal.message
            return

        async def send() -> None:
            try:
                await self._match.play(prompt, row)
            except Refusal:
                self.editor.fill(row)
                raise
            finally:
                self.sending = None

        self.sending = row
        self.editor.clear()
        self._stage.act(send())
