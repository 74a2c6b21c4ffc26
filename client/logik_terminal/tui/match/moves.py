"""A seated player's controls: from keys and clicks to a move."""

from functools import partial
from typing import Any

from rich.text import Text

from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.judge import makers
from logik_protocol.messages.state import Prompt
from logik_protocol.notation import read_row, write_keys
from logik_protocol.pegs import Pegs, check_move, random_code
from logik_protocol.translation import _, ngettext
from logik_terminal.controllers.awaited import is_same_turn
from logik_terminal.controllers.coach import Coach, Remark
from logik_terminal.text import wording
from logik_terminal.tui.screens.base import LogikScreen
from logik_terminal.tui.widgets import pegs
from logik_terminal.tui.widgets.clickable_text import Action, ClickableText
from logik_terminal.tui.widgets.row_editor import Brush, RowEditor


class Moves:
    """The next guess can be put together while the opponent thinks. `sending` is a move not yet acknowledged.

    A coach reviews a guess while it is `sending`, when typing no longer changes it. If the coach objects, it goes back
    into the editor. Only a key of its own plays it then, so no Enter that was typed ahead can.
    """

    def __init__(self, screen: LogikScreen[Any], match: Match) -> None:
        self._screen = screen
        self._match = match
        self._rules = match.state.rules
        self.editor = RowEditor(self._rules.pegs)
        self.sending: Pegs | None = None
        self._crossing = False
        self._round = 1
        self._drafting_code = False
        self.undo_random: Action = lambda: None
        self._warned_of_gaps: dict[int, int | None] | None = None
        self._objection: Remark | None = None
        self._was_played_early = False
        self._coach = Coach()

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

    @property
    def is_warned_of_gaps(self) -> bool:
        return self.editor.slots == self._warned_of_gaps

    @property
    def objection(self) -> str:
        """What the coach has said against the row in the editor."""
        said = self._objection
        holds = said and said.holds(self._match) and self.editor.slots == dict(enumerate(said.guess))
        return said.text if said and holds else ""

    def keep_up(self) -> None:
        """Notes and drafts are about one round, and a draft of a code never becomes a guess."""
        prompt = self._match.state.prompt
        if prompt and prompt.round != self._round:
            self._round = prompt.round
            self.editor = RowEditor(self._rules.pegs)
        if self._drafting_code and not self.on_code:
            self.editor.clear()
        self._drafting_code = self.on_code
        if self._was_played_early and self._match.due and not self.sending:
            self._was_played_early = False
            self._screen.message = _("It is your move now. Enter plays the row.") if self.editor.slots else ""

    def recall(self, step: int) -> None:
        board = self._match.state.board(self._match.state.seat, self._round)
        self.editor.recall([row.guess for row in board.rows] if board else [], step)

    def type(self, text: str) -> None:
        """A key or a paste."""
        try:
            row = read_row(text, self._rules)
        except Refusal as refusal:
            self._screen.message = refusal.message if len(text) > 1 or text.isalpha() else ""
            return
        if len(row) > max(self._rules.pegs - self.editor.cursor, 1):
            self.editor.clear()
        if len(row) > self._rules.pegs:
            self._screen.message = ngettext(
                "A row has {count} peg, and that has {length}.",
                "A row has {count} pegs, and that has {length}.",
                self._rules.pegs,
                length=len(row),
            )
            return
        for peg in row:
            if peg not in self._palette():
                self._screen.message = (
                    _("No empty slot is allowed here.") if peg is None else _("That colour is not in this game.")
                )
            elif self._crossing:
                self._cross(peg)
            else:
                self.editor.type(peg)
        self._crossing = False

    def spell(self, text: str) -> bool:
        """Returns whether the text was colours."""
        if not self.active:
            state = self._match.state
            self._screen.message = "" if state.result or state.seat is None else _("No move is due yet.")
            return False
        try:
            read_row(text, self._rules)
        except Refusal as refusal:
            self._screen.message = refusal.message
            return False
        self.type(text)
        return True

    def remember(self) -> Action:
        """Gives a way to put the row back as it is now, for as long as it is the draft of the same move."""
        editor = self.editor
        slots = dict(editor.slots)
        cursor = editor.cursor
        on_code = self.on_code

        def restore() -> None:
            self._crossing = False
            if on_code == self.on_code:
                editor.slots = slots
                editor.cursor = cursor

        return restore

    def draw_palette(self, width: int) -> ClickableText:
        drawn = ClickableText()
        editor = self.editor
        palette = self._palette()
        gap = " " if len(palette) * (pegs.WIDTH + 2) <= width else ""
        drawn.move_to((width - len(palette) * (pegs.WIDTH + 1 + len(gap))) // 2)
        for peg in palette:
            crossed = peg in editor.crossed
            key = Text("x", "dim") if crossed else Text(write_keys((peg,)), "bold")
            shape = pegs.peg(peg, selected=editor.brush == Brush(peg), faded=crossed)
            drawn.add(key + shape, hit=self._screen.hit(partial(editor.pick_colour, peg), partial(self._cross, peg)))
            drawn.add(gap)
        return drawn

    def _palette(self) -> list[int | None]:
        colours: list[int | None] = list(range(self._rules.colours))
        return [*colours, None] if self.allows_empty else colours

    def draw_random(self) -> None:
        self.undo_random = self.remember()
        self.editor.fill(random_code(self._rules))

    def start_crossing(self) -> None:
        self._crossing = not self._crossing
        self._screen.message = _("Type the colour to cross off, or to bring back.") if self._crossing else ""

    def _cross(self, peg: int | None) -> None:
        if peg is not None:
            self.editor.crossed ^= {peg}

    def submit(self) -> None:
        prompt = self._match.due
        editor = self.editor
        if not editor.slots or (len(editor.slots) < editor.width and not self.allows_empty):
            self._screen.message = ngettext(
                "Fill the row first: it has {filled} of {count} peg.",
                "Fill the row first: it has {filled} of {count} pegs.",
                editor.width,
                filled=len(editor.slots),
            )
        elif prompt is None or self.sending:
            self._was_played_early = True
            self._screen.message = _("No move is due yet. The row stays here until one is.")
        elif len(editor.slots) < editor.width and not self.is_warned_of_gaps:
            self._warned_of_gaps = dict(editor.slots)
            self._screen.message = _("Unfilled slots count as empty. Enter again plays the row as it is.")
        else:
            self._warned_of_gaps = None
            self._was_played_early = False
            self._send(prompt, editor.pegs)

    def play_anyway(self) -> None:
        if self._objection and not self.sending:
            self._send(self._objection.prompt, self._objection.guess, reviewed=True)

    async def suggest(self) -> None:
        """The guess goes into the editor, unless the player has changed that meanwhile."""
        slots = dict(self.editor.slots)
        suggestion = await self._coach.suggest(self._match, self._screen.tell)
        if suggestion is None or self.sending:
            return
        self._screen.message = suggestion.text
        if self.editor.slots == slots:
            self.editor.fill(suggestion.guess)
            self._objection = None
            self._screen.message = wording.joined(" ", suggestion.text, _("Enter plays it."))

    def _take_back(self, prompt: Prompt, row: Pegs) -> None:
        if is_same_turn(prompt, self._match.due):
            self.editor.fill(row)

    def _send(self, prompt: Prompt, row: Pegs, *, reviewed: bool = False) -> None:
        try:
            check_move(self._rules, row, prompt.turn)
        except Refusal as refusal:
            self._screen.message = refusal.message
            return

        async def send() -> None:
            try:
                if not reviewed and (objection := await self._coach.review(self._match, prompt, row)):
                    self._objection = objection
                    self._screen.message = ""
                    self._take_back(prompt, row)
                else:
                    await self._match.play(prompt, row)
            except Refusal:
                self._take_back(prompt, row)
                raise
            finally:
                self.sending = None
                self.keep_up()

        self.sending = row
        self.editor.clear()
        self.keep_up()
        self._screen.act(send())
