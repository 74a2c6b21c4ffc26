"""The boards, side by side: on the left the viewer's code and the guesses at it, on the right the viewer's guesses."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from logik_protocol.entry import edits, turns
from logik_protocol.entry.state import Entry, Waiting
from logik_protocol.entry.typed_pegs import EMPTY
from logik_protocol.judge import makers
from logik_protocol.messages.state import Board, State
from logik_protocol.translation import _, ngettext, pgettext
from logik_terminal.controllers.awaited import LOW_SECONDS
from logik_terminal.text import Reporter, hints, wording
from logik_terminal.text.durations import write_clock_face
from logik_terminal.tui.widgets import pegs
from logik_terminal.tui.widgets.clickable_text import Action, ClickableStatic, ClickableText, Countdown, Paragraph
from logik_terminal.tui.widgets.notes import Edit, draw_notes

ROOM_AFTER_A_ROW = 6
_NUMBER = 3
_LABEL = 14
_WIDEST_ROW = 7  # which leaves no cell to spare in 80 columns
_OTHER_LINES = 16
_ASIDE_WIDTH = 36


class BoardsView(NamedTuple):
    """A click changes the `entry` through `edit`, or gives `tell` a hint in words.

    The row being made has a cursor only while it `has_keyboard`.
    """

    state: State
    width: int
    round: int | None = None
    entry: Entry | None = None
    edit: Edit | None = None
    tell: Reporter | None = None
    hide_code: bool = False
    shows_notes: bool = False
    has_keyboard: bool = False
    codes_left: Mapping[int, int] = {}

    @property
    def column(self) -> int:
        """The width of each side."""
        return max((self.width - 1) // (2 if self.shows_notes else len(self.state.players)), 1)

    def sides(self, left: int = 0) -> list["_Side"]:
        """For a widget whose left edge is there."""
        viewer = self.state.seat or 0
        margin = max(self.column - _NUMBER - self.state.rules.pegs * pegs.WIDTH - _LABEL, 0) // 2
        if len(self.state.players) == 1:
            return [_Side(self, 0, margin + (self.column if self.shows_notes else 0) - left)]
        both = _Side(self, 1 - viewer, margin - left), _Side(self, viewer, self.column + margin - left)
        return [side for side in both if side.x >= 0]


def typed_text(entry: Entry, *, hide_code: bool) -> str:
    is_secret = hide_code and not entry.turn and not entry.is_command
    return "*" * len(entry.text) if is_secret else entry.text


class Boards(Vertical):
    """`banks` gives the seconds that each seat has left, in a match with time banks."""

    def __init__(self, banks: Callable[[], Sequence[float]] = tuple) -> None:
        super().__init__()
        self.rows = Rows()
        self._banks = banks
        self._heads = ClickableStatic("heads", repeats=True)
        self._breakers = Countdown("breakers", self._draw_breakers)
        self._grid = ClickableStatic("grid", repeats=True)
        self._aside = Paragraph("aside")

    def compose(self) -> ComposeResult:
        yield self._heads
        yield self._breakers
        yield Horizontal(self._grid, self.rows)
        yield self._aside

    def show(self, view: BoardsView, aside: str = "") -> None:
        """A single board makes room for an `aside`."""
        self._aside.say(Text(aside))
        self._aside.display = bool(aside)
        if aside:
            view = view._replace(width=view.width - _ASIDE_WIDTH)
        self.rows.show(view, pitch=2 if self.app.size.height >= 2 * view.state.rules.rows + _OTHER_LINES else 1)
        needed = max(self.rows.virtual_size.height + 3, view.state.rules.pegs + 5, len(aside.splitlines()))
        self.styles.max_height = needed + self._heads.styles.margin.top

        heads = ClickableText()
        sides = view.sides()
        for side in sides:
            side.draw_maker(heads)
        heads.newline()
        for side in sides:
            side.draw_code(heads)
        self._heads.show(heads)
        self._breakers.tick()

        self._grid.display = view.shows_notes
        if view.shows_notes and view.entry and view.edit:
            self._grid.styles.width = view.column
            self._grid.show(draw_notes(view.entry, view.edit, view.column))

    def _draw_breakers(self) -> Text:
        drawn = ClickableText()
        for side in self.rows.view.sides() if self.rows.view else ():
            side.draw_breaker(drawn, self._banks())
        return drawn.text


class Rows(ScrollView, can_focus=True, inherit_bindings=False):
    """Only lines that are in view and have changed are drawn, so a key costs the same on any board."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.view: BoardsView | None = None
        self._pitch = 1

    def show(self, view: BoardsView, pitch: int) -> None:
        before = self.view
        self.view = view
        self._pitch = pitch
        self.virtual_size = Size(0, pitch * view.state.rules.rows)
        if before and before._replace(entry=None) == view._replace(entry=None):
            for turn in _entered(before) | _entered(view):
                self.refresh_line(turn * pitch - 1)
        else:
            self.refresh()
        # Only then, so that scrolling back to look at an early row is not undone.
        if before is None or _progress(before) != _progress(view):
            self._scroll_to_the_present()

    def render_line(self, y: int) -> Strip:
        text = self._draw(y).text
        return Strip(text.render(self.app.console)).apply_style(self.rich_style).adjust_cell_length(self.size.width)

    def on_resize(self) -> None:
        self._scroll_to_the_present()

    def on_click(self, event: events.Click) -> None:
        self._draw(event.y).click(event.x, 0)

    def _draw(self, y: int) -> ClickableText:
        drawn = ClickableText()
        view = self.view
        turn, between = divmod(self.scroll_offset.y + y + 1, self._pitch)
        if view and not between and turn <= view.state.rules.rows:
            for side in view.sides(view.column if view.shows_notes else 0):
                side.draw_row(drawn, turn)
        return drawn

    def _scroll_to_the_present(self) -> None:
        """The last hint, a row that is held back and the row being made. If not all fit, the later ones win."""
        if self.view:
            entry = self.view.entry
            played = max(len(side.rows) for side in self.view.sides())
            for turn in played, entry and entry.warned and entry.warned.turn, entry and entry.turn:
                lines = Region(0, max((turn or played) - 1, 0) * self._pitch, 1, 2 * self._pitch)
                self.scroll_to_region(lines, animate=False, immediate=True, x_axis=False)


def _entered(view: BoardsView) -> set[int]:
    """The turns whose lines show the entry."""
    entry = view.entry
    return {entry.turn or 0, *(row.turn for row in entry.waiting)} - {0} if entry else set()


def _progress(view: BoardsView) -> object:
    entry = view.entry
    return [len(board.rows) for board in view.state.boards], entry and (entry.turn, entry.slots, entry.warned)


class _Side:
    def __init__(self, view: BoardsView, breaker: int, x: int) -> None:
        state = view.state
        self.view = view
        self.state = state
        self.breaker = breaker
        self.x = x
        self.room = view.column - x % view.column - 2
        self.maker = 1 - breaker if len(state.players) == 2 else None
        prompt = state.prompt
        self.in_play = bool(prompt and (self.maker is None or self.maker in makers(state.settings, prompt.round)))
        self.board: Board | None = state.board(breaker, prompt.round if prompt and self.in_play else view.round)
        self.rows = self.board.rows if self.board else ()

    def draw_maker(self, drawn: ClickableText) -> None:
        state = self.state
        round = self.board.round if self.board else None
        if state.prompt and self.in_play:
            round = state.prompt.round
        suffix = " · " + _("round {round}", round=round) if state.settings.rounds and round else ""
        drawn.move_to(self.x + 1)
        drawn.fit(Text(wording.code_of(state, self.maker), "bold"), self.room - cell_len(suffix))
        drawn.add(suffix)

    def draw_breaker(self, drawn: ClickableText, banks: Sequence[float]) -> None:
        state = self.state
        player = self.state.players[self.breaker]
        own = self.breaker == state.seat
        name = wording.rated_then(state.players, state.result, self.breaker)
        label: str = _("Your guesses") if own else _("Guesses by {name}", name=name)
        if player is None:
            label = _("The opponent's guesses")
        elif self.view.shows_notes and not own:
            label = _("Notes")
        notes = []
        if player and state.prompt and not own and self.breaker not in state.online:
            notes.append(_("away"))
        if self.in_play and self.breaker in self.view.codes_left:
            notes.append(ngettext("{count} left", "{count} left", self.view.codes_left[self.breaker]))
        suffix = "".join(f" · {note}" for note in notes)
        drawn.move_to(self.x + 1)
        bank = self._bank(banks[self.breaker]) if banks else Text()
        drawn.add(bank)
        room = self.room - cell_len(suffix) - bank.cell_len
        if cell_len(label) > room and player:
            label = name if cell_len(name) <= room else wording.name(state, self.breaker)
        drawn.fit(Text(label, "bold"), room)
        drawn.add(suffix)

    def _bank(self, seconds: float) -> Text:
        is_running = self.state.prompt and self.breaker in self.state.prompt.seats
        running = "reverse bold red" if seconds < LOW_SECONDS else "reverse bold"
        return Text.assemble((f" {write_clock_face(seconds)} ", running if is_running else ""), " ")

    def draw_code(self, drawn: ClickableText) -> None:
        board = self.board
        own = self.maker is not None and self.maker == self.state.seat
        hidden = self.view.hide_code and own and not (board and board.salt)
        drawn.move_to(self.x + _NUMBER)
        if board and board.code and not hidden:
            for colour in board.code:
                drawn.add(pegs.peg(colour))
        elif not (own and self._draw_entry(drawn, 0, hidden=hidden)):
            self._draw_holes(drawn, "??" if board else "..", "reverse" if board else "dim")

    def draw_row(self, drawn: ClickableText, turn: int) -> None:
        prompt = self.state.prompt
        own = self.breaker == self.state.seat
        current = bool(self.in_play and prompt and prompt.turn == turn)
        locked = bool(current and prompt and self.breaker not in prompt.seats)
        row = self.rows[turn - 1] if turn <= len(self.rows) else None
        played = row.guess if row else self.board.pending if self.board and current else None

        drawn.move_to(self.x)
        whole = self._editing(partial(edits.copy_row, pegs=played)) if played else None
        drawn.add(f"{turn:2}{'>' if current else ' '}", "bold" if current else "dim", whole)
        if played:
            for slot, colour in enumerate(played):
                copy = partial(edits.copy_peg, slot=slot, peg=EMPTY if colour is None else colour)
                drawn.add(pegs.peg(colour), hit=self._editing(copy))
        elif own and self._draw_entry(drawn, turn, hidden=False):
            return
        else:
            self._draw_holes(drawn, "??" if locked else " ·", "reverse" if locked else "dim")
        drawn.add(self._margin)
        if row:
            drawn.add(pegs.hint(row.black, row.white, self.state.rules.pegs, self._margin), hit=self._explaining(turn))
        elif locked:
            drawn.add(_("locked"), "dim")

    @property
    def _margin(self) -> str:
        return " " if self.state.rules.pegs < _WIDEST_ROW else ""

    def _editing(self, change: Callable[[Entry], Entry]) -> Action | None:
        return partial(self.view.edit, change) if self.view.edit else None

    def _explaining(self, turn: int) -> Action | None:
        tell = self.view.tell
        board = self.board
        return (lambda: tell(hints.explained(self.state, board, turn))) if tell and board else None

    def _draw_entry(self, drawn: ClickableText, turn: int, *, hidden: bool) -> bool:
        """Gives whether the entry has a row for that turn."""
        entry = self.view.entry
        waiting = next((row for row in entry.waiting if row.turn == turn), None) if entry else None
        if waiting:
            self._draw_waiting(drawn, waiting, hidden=hidden)
        elif entry and entry.turn == turn:
            self._draw_draft(drawn, entry, hidden=hidden)
        else:
            return False
        return True

    def _draw_waiting(self, drawn: ClickableText, row: Waiting, *, hidden: bool) -> None:
        take_back = self._editing(partial(turns.take_back, turn=row.turn))
        for colour in row.pegs:
            drawn.add(pegs.hole("??") if hidden else pegs.peg(colour), hit=take_back)
        drawn.add(self._margin)
        if row.stage == "warned":
            drawn.add(pgettext("row", "held"), "reverse bold", take_back)
        else:
            drawn.add(_("sending") if row.stage == "sent" else pgettext("row", "waiting"), "italic", take_back)

    def _draw_draft(self, drawn: ClickableText, entry: Entry, *, hidden: bool) -> None:
        for slot, colour in enumerate(entry.slots):
            selected = slot == entry.cursor and self.view.has_keyboard
            if colour is None or hidden:
                shape = pegs.hole("__" if colour is None else "??", selected=selected)
            else:
                shape = pegs.peg(colour, selected=selected)
            drawn.add(shape, hit=self._editing(partial(edits.tap_slot, slot=slot)))
        if entry.text and not entry.is_command:
            drawn.add(" ")
            drawn.fit(Text(typed_text(entry, hide_code=hidden), "reverse"), ROOM_AFTER_A_ROW)

    def _draw_holes(self, drawn: ClickableText, mark: str, style: str) -> None:
        for _slot in range(self.state.rules.pegs):
            drawn.add(pegs.hole(mark, style=style))
