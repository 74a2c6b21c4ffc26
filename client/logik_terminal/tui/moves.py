"""A seated player's controls: from keys and clicks to a move."""

from functools import partial
from typing import Any

from rich.text import Text

from logik_client.match import Match
from logik_protocol.colours import COLOURS
from logik_protocol.errors import Refusal
from logik_protocol.judge import makers
from logik_protocol.messages.state import Prompt
from logik_protocol.notation import read_row
from logik_protocol.pegs import Pegs, check_code, check_guess, random_code
from logik_terminal.tui import pegs
from logik_terminal.tui.canvas import Canvas
from logik_terminal.tui.editor import Editor
from logik_terminal.tui.stage import Stage


class Moves:
    """The next guess can be put together while the opponent thinks. `sending` is a move not yet acknowledged."""

    def __init__(self, stage: Stage[Any], match: Match) -> None:
        self._stage, self._match, self._rules = stage, match, match.state.rules
        self.editor = Editor(self._rules.pegs)
        self.sending: Pegs | None = None
        self._crossing = False
        self._round = 1
        self._drafting_code = False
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

    @property
    def allows_empty(self) -> bool:
        return self._rules.empty == "peg" or (self._rules.empty == "guesses" and not self.on_code)

    def keep_up(self) -> None:
        """Notes and drafts are about one round, and a draft of a code never becomes a guess."""
        prompt = self._match.state.prompt
        if prompt and prompt.round != self._round:
            self._round, self.editor = prompt.round, Editor(self._rules.pegs)
        if self._drafting_code and not self.on_code:
            self.editor.clear()
        self._drafting_code = self.on_code

    def recall(self, step: int) -> None:
        board = self._match.state.board(self._match.state.seat, self._round)
        self.editor.recall([row.guess for row in board.rows] if board else [], step)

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
        colours: list[int | None] = list(range(self._rules.colours))
        return [*colours, None] if self.allows_empty else colours

    def draw_random(self) -> None:
        self._before_random = self.editor.slots, self.editor.cursor
        self.editor.fill(random_code(self._rules))

    def start_crossing(self) -> None:
        self._crossing = not self._crossing
        self._stage.message = "Type the colour to cross off, or to bring back." * self._crossing

    def _cross(self, peg: int | None) -> None:
        if peg is not None:
            self.editor.crossed ^= {peg}

    def submit(self) -> None:
        prompt, editor = self._match.due, self.editor
        if not editor.slots or (len(editor.slots) < editor.width and not self.allows_empty):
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
                due = self._match.due
                if due and (due.round, due.turn) == (prompt.round, prompt.turn):
                    self.editor.fill(row)
                raise
            finally:
                self.sending = None
                self.keep_up()

        self.sending = row
        self.editor.clear()
        self.keep_up()
        self._stage.act(send())
