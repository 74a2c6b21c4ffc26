"""The boards, side by side: on the left the viewer's code and the guesses at it, on the right the viewer's guesses."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.geometry import Region

from logik_protocol.judge import makers
from logik_protocol.messages.state import Board, State
from logik_protocol.pegs import Pegs
from logik_protocol.translation import _, ngettext
from logik_terminal.text import Reporter, hints, wording
from logik_terminal.text.durations import write_clock_face
from logik_terminal.tui.widgets import pegs
from logik_terminal.tui.widgets.clickable_text import ClickableStatic, ClickableText, Hit
from logik_terminal.tui.widgets.row_editor import RowEditor

_NUMBER = 3
_LABEL = 14
_WIDEST_ROW = 7  # which leaves no cell to spare in 80 columns
_OTHER_LINES = 15
URGENT_SECONDS = 15


class Bank(NamedTuple):
    seconds: float
    is_running: bool


class BoardsView(NamedTuple):
    """`editor` is shown on the code if `editing_code`, and otherwise on the viewer's next row.

    It has a cursor only while it `has_keyboard`. `tell` is given a hint in words, when that is clicked.
    """

    state: State
    hit: Callable[..., Hit]
    editor: RowEditor | None = None
    editing_code: bool = False
    hide_code: bool = False
    sending: Pegs | None = None
    codes_left: Mapping[int, int] = {}
    round: int | None = None
    has_keyboard: bool = False
    banks: Sequence[Bank] = ()
    tell: Reporter | None = None


class Boards(Vertical):
    def compose(self) -> ComposeResult:
        yield ClickableStatic("heads")
        with VerticalScroll(id="scroll", can_focus=False):
            yield ClickableStatic("rows")
        yield ClickableStatic("legend")

    def on_mount(self) -> None:
        self._followed: object = None

    def show(self, view: BoardsView, width: int) -> None:
        state = view.state
        scroll = self.query_one("#scroll")
        viewer = state.seat or 0
        breakers = [1 - viewer, viewer] if len(state.players) == 2 else [0]
        column = (width - 1) // len(breakers)
        needed = _NUMBER + state.rules.pegs * pegs.WIDTH + _LABEL
        sides = [
            _Side(view, breaker, at * column + max(column - needed, 0) // 2) for at, breaker in enumerate(breakers)
        ]

        heads = ClickableText()
        for side in sides:
            side.draw_maker(heads, column - side.x % column - 2)
        heads.newline()
        for side in sides:
            side.draw_code(heads)
        heads.newline()
        for side in sides:
            side.draw_breaker(heads, column - side.x % column - 2)
        self.query_one("#heads", ClickableStatic).show(heads)

        legend = ClickableText()
        legend.move_to((width - pegs.legend().cell_len) // 2)
        legend.add(pegs.legend())
        self.query_one("#legend", ClickableStatic).show(legend)

        rows = ClickableText()
        pitch = 2 if self.app.size.height >= 2 * state.rules.rows + _OTHER_LINES else 1
        self.styles.max_height = pitch * state.rules.rows + 5
        for turn in range(1, state.rules.rows + 1):
            for _line in range(pitch if turn > 1 else pitch - 1):
                rows.newline()
            for side in sides:
                side.draw_row(rows, turn)
        self.query_one("#rows", ClickableStatic).show(rows)

        # Only when it changes, so that scrolling back to look at an early row is not undone.
        current = state.prompt.turn if state.prompt else max(len(side.rows) for side in sides)
        if self._followed != (current, scroll.size):
            self._followed = current, scroll.size
            region = Region(0, max(current - 1, 0) * pitch, 1, 2 * pitch)
            self.call_after_refresh(scroll.scroll_to_region, region, animate=False)

    def page(self, step: int) -> None:
        scroll = self.query_one("#scroll")
        scroll.scroll_relative(y=step * scroll.size.height // 2, animate=False)


class _Side:
    def __init__(self, view: BoardsView, breaker: int, x: int) -> None:
        state = view.state
        self.view = view
        self.state = state
        self.breaker = breaker
        self.x = x
        self.maker = 1 - breaker if len(state.players) == 2 else None
        prompt = state.prompt
        self.in_play = bool(prompt and (self.maker is None or self.maker in makers(state.settings, prompt.round)))
        self.board: Board | None = state.board(breaker, prompt.round if prompt and self.in_play else view.round)
        self.rows = self.board.rows if self.board else ()

    def draw_maker(self, drawn: ClickableText, width: int) -> None:
        state = self.state
        round = self.board.round if self.board else None
        if state.prompt and self.in_play:
            round = state.prompt.round
        suffix = " · " + _("round {round}", round=round) if state.settings.rounds and round else ""
        drawn.move_to(self.x + 1)
        drawn.fit(Text(wording.code_of(state, self.maker), "bold"), width - cell_len(suffix))
        drawn.add(suffix)

    def draw_breaker(self, drawn: ClickableText, width: int) -> None:
        state = self.state
        player = self.state.players[self.breaker]
        own = self.breaker == state.seat
        name = wording.rated_then(state.players, state.result, self.breaker)
        label: str = _("Your guesses") if own else _("Guesses by {name}", name=name)
        if player is None:
            label = _("The opponent's guesses")
        notes = []
        if player and state.prompt and not own and self.breaker not in state.online:
            notes.append(_("away"))
        if self.in_play and self.breaker in self.view.codes_left:
            notes.append(ngettext("{count} left", "{count} left", self.view.codes_left[self.breaker]))
        suffix = "".join(f" · {note}" for note in notes)
        drawn.move_to(self.x + 1)
        bank = self._bank()
        drawn.add(bank)
        room = width - cell_len(suffix) - bank.cell_len
        if cell_len(label) > room and player:
            label = name if cell_len(name) <= room else wording.name(state, self.breaker)
        drawn.fit(Text(label, "bold"), room)
        drawn.add(suffix)

    def _bank(self) -> Text:
        if not self.view.banks:
            return Text()
        seconds, is_running = self.view.banks[self.breaker]
        running = "reverse bold red" if seconds < URGENT_SECONDS else "reverse bold"
        return Text.assemble((f" {write_clock_face(seconds)} ", running if is_running else ""), " ")

    def draw_code(self, drawn: ClickableText) -> None:
        view = self.view
        board = self.board
        own = self.maker is not None and self.maker == self.state.seat
        hidden = view.hide_code and own and not (board and board.salt)
        code = board.code if board else None
        if not code and own and self.in_play:
            code = view.sending
        drawn.move_to(self.x + _NUMBER)
        if own and view.editor and view.editing_code:
            self._draw_editor(drawn, view.editor, hidden)
        elif code and not hidden:
            for colour in code:
                drawn.add(pegs.peg(colour))
        else:
            self._draw_holes(drawn, "??" if board else "..", "reverse" if board else "dim")

    def draw_row(self, drawn: ClickableText, turn: int) -> None:
        view = self.view
        prompt = self.state.prompt
        editor = self.view.editor
        own = self.breaker == self.state.seat
        current = bool(self.in_play and prompt and prompt.turn == turn)
        locked = bool(current and prompt and self.breaker not in prompt.seats)
        pending = ((self.board and self.board.pending) or view.sending) if own and current else None
        guess_editor = editor if editor and not view.editing_code else None
        row = self.rows[turn - 1] if turn <= len(self.rows) else None

        drawn.move_to(self.x)
        whole = view.hit(partial(guess_editor.fill, row.guess)) if guess_editor and row else None
        drawn.add(f"{turn:2}{'>' if current else ' '}", "bold" if current else "dim", whole)
        if shown := (row.guess if row else pending):
            for colour in shown:
                drawn.add(
                    pegs.peg(colour), hit=view.hit(partial(guess_editor.pick_colour, colour)) if guess_editor else None
                )
        elif own and guess_editor and turn == self._next_turn():
            self._draw_editor(drawn, guess_editor, hidden=False)
        else:
            self._draw_holes(drawn, "??" if locked else " ·", "reverse" if locked else "dim")
        margin = " " if self.state.rules.pegs < _WIDEST_ROW else ""
        drawn.add(margin)
        if row:
            drawn.add(pegs.hint(row.black, row.white, self.state.rules.pegs, margin), hit=self._explaining(turn))
        elif locked or pending:
            drawn.add(_("locked") if locked else _("sending"), "dim")

    def _explaining(self, turn: int) -> Hit | None:
        tell = self.view.tell
        board = self.board
        return self.view.hit(lambda: tell(hints.explained(self.state, board, turn))) if tell and board else None

    def _next_turn(self) -> int:
        prompt = self.state.prompt
        waiting = prompt and prompt.turn and (self.breaker not in prompt.seats or self.view.sending)
        return len(self.rows) + (2 if waiting else 1)

    def _draw_editor(self, drawn: ClickableText, editor: RowEditor, hidden: bool) -> None:
        for slot in range(editor.width):
            selected = slot == editor.cursor and self.view.has_keyboard
            if slot not in editor.slots or hidden:
                shape = pegs.hole("??" if slot in editor.slots else "__", selected=selected)
            else:
                shape = pegs.peg(editor.slots[slot], selected=selected)
            drawn.add(shape, hit=self.view.hit(partial(editor.pick_slot, slot), partial(editor.remove, slot)))

    def _draw_holes(self, drawn: ClickableText, mark: str, style: str) -> None:
        for _slot in range(self.state.rules.pegs):
            drawn.add(pegs.hole(mark, style=style))
