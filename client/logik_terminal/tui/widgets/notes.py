"""A player's notes: as a grid of slots by colours, and in the palette."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from logik_protocol.entry import edits, notes
from logik_protocol.entry.notes import Note, Notes
from logik_protocol.entry.state import Entry
from logik_protocol.entry.typed_pegs import EMPTY
from logik_protocol.notation import write_keys
from logik_protocol.words import Word
from logik_terminal.controllers.top_row import allows_empty
from logik_terminal.tui.widgets import pegs
from logik_terminal.tui.widgets.clickable_text import Action, ClickableText

Edit = Callable[[Callable[[Entry], Entry]], None]

_LABEL = 3
_HOLD = 4


def draw_notes(entry: Entry, edit: Edit, width: int) -> ClickableText:
    """A line for each slot. A click on a colour's key rules it out of all."""

    def noting(change: Callable[[Notes], Notes]) -> Action:
        return partial(edit, lambda entry: edits.with_notes(entry, change(entry.notes)))

    colours = notes.candidates(entry.rules)
    cell = min((width - _LABEL - _HOLD) // len(colours), pegs.WIDTH)
    drawn = ClickableText()
    drawn.move_to(_LABEL)
    for peg in colours:
        everywhere = noting(partial(notes.rule_out, pegs=[peg], slots=range(entry.rules.pegs)))
        drawn.add(f" {_key(peg)}".ljust(cell), "bold", everywhere)
    for slot, note in enumerate(entry.notes):
        drawn.newline()
        drawn.add(f"@{slot + 1} ", "bold" if slot == entry.cursor else "dim")
        for peg in colours:
            drawn.add(_mark(note, peg)[:cell], hit=noting(partial(notes.cycle, peg=peg, slot=slot)))
        holding = noting(partial(notes.hold, slots=[slot]))
        drawn.add(" [x]" if note.held else " [ ]", "bold" if note.held else "dim", holding)
    drawn.newline()
    drawn.fit(Text(f" · /{Word.OUT.shown}  ✓ /{Word.SURE.shown}  [x] /{Word.HOLD.shown}", "dim"), width)
    return drawn


def draw_palette(entry: Entry, edit: Edit, width: int) -> ClickableText:
    """It fades what is ruled out of the cursor's slot, or in a full row out of all. Notes say nothing of one's code."""
    about = (entry.notes[entry.cursor : entry.cursor + 1] or entry.notes) if entry.turn else (Note(),)
    colours = [*range(entry.rules.colours), *([EMPTY] if allows_empty(entry) else [])]
    gap = " " if len(colours) * (pegs.WIDTH + 2) <= width else ""
    drawn = ClickableText()
    drawn.move_to((width - len(colours) * (pegs.WIDTH + 1 + len(gap))) // 2)
    for peg in colours:
        is_out = all(peg in note.out for note in about)
        is_sure = all(peg == note.sure for note in about)
        key = Text("x", "dim") if is_out else Text(_key(peg), "bold")
        shape = pegs.peg(peg, selected=is_sure, faded=is_out)
        drawn.add(key + shape, hit=partial(edit, partial(edits.tap_colour, peg=peg)))
        drawn.add(gap)
    return drawn


def _key(peg: int) -> str:
    return write_keys((None if peg == EMPTY else peg,))


def _mark(note: Note, peg: int) -> Text:
    if peg in note.out:
        return pegs.hole(" ·", style="dim")
    chip = pegs.peg(peg, faded=note.sure not in (None, peg))[1:3]
    return Text.assemble(("✓" if note.sure == peg else " ", "bold"), chip, " ")
