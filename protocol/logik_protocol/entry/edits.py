"""Changes to the row being made. Where there is none, or a card is up, they change nothing."""

from msgspec.structs import replace

from logik_protocol.entry.notes import Notes
from logik_protocol.entry.state import Entry, Slots, slots_of
from logik_protocol.pegs import Pegs
from logik_protocol.translation import _


def edited(entry: Entry, slots: Slots, cursor: int, *, picked: bool = False) -> Entry:
    """Text that made no peg goes, since the player has turned to the row itself."""
    if entry.turn is None or entry.card:
        return entry
    touched = any(peg is not None for peg in slots)
    text = entry.text if entry.is_command else ""
    return replace(entry, slots=slots, cursor=cursor, picked=picked, touched=touched, text=text, problem="")


def cleared(entry: Entry) -> Entry:
    """An untouched row, with only the pegs that are held."""
    last = slots_of(entry.earlier[-1]) if entry.earlier else (None,) * entry.rules.pegs
    slots = tuple(peg if note.held else None for peg, note in zip(last, entry.notes, strict=True))
    blank = replace(entry, slots=slots, picked=False, touched=False, recalled=0)
    return replace(blank, cursor=past_held(blank, 0))


def past_held(entry: Entry, slot: int) -> int:
    """The first slot from that one on that has no held peg, for typing passes over those."""
    while slot < entry.rules.pegs and entry.notes[slot].held and entry.slots[slot] is not None:
        slot += 1
    return slot


def with_notes(entry: Entry, notes: Notes) -> Entry:
    noted = replace(entry, notes=notes)
    return noted if entry.touched else cleared(noted)


def put(slots: Slots, slot: int, peg: int | None) -> Slots:
    return (*slots[:slot], peg, *slots[slot + 1 :])


def copy_row(entry: Entry, pegs: Pegs) -> Entry:
    return edited(entry, slots_of(pegs), 0)


def copy_peg(entry: Entry, slot: int, peg: int) -> Entry:
    """Into the picked slot, or else the one that it came from."""
    return _place(entry, entry.cursor if entry.picked else slot, peg)


def tap_colour(entry: Entry, peg: int) -> Entry:
    """Into the picked slot, or else the next that is unfilled. A full row is overwritten from the cursor on."""
    slot = entry.cursor if entry.picked else _next_gap(entry.slots, entry.cursor)
    if slot == entry.rules.pegs:
        return replace(entry, problem=_("The row is full. Pick a slot to change it."))
    return _place(entry, slot, peg)


def tap_slot(entry: Entry, slot: int) -> Entry:
    """The first tap picks it, and the second removes its peg."""
    again = entry.picked and entry.cursor == slot
    return edited(entry, put(entry.slots, slot, None) if again else entry.slots, slot, picked=True)


def erase(entry: Entry) -> Entry:
    """The picked peg, or else the last one before the cursor, or else the last of all."""
    filled = [slot for slot, peg in enumerate(entry.slots) if peg is not None]
    before = [slot for slot in filled if slot < entry.cursor + entry.picked]
    slot = (before or filled or [0])[-1]
    return edited(entry, put(entry.slots, slot, None), slot)


def _place(entry: Entry, slot: int, peg: int) -> Entry:
    slots = put(entry.slots, slot, peg)
    return edited(entry, slots, _next_gap(slots, slot + 1))


def _next_gap(slots: Slots, start: int) -> int:
    """Going round the row. In a full one, it is `start`."""
    gaps = [slot for slot, peg in enumerate(slots) if peg is None]
    return ([slot for slot in gaps if slot >= start] or gaps or [start])[0]
