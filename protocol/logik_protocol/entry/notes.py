"""A player's own deductions about the code. Nothing checks them, so they can never tell the player anything."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from logik_protocol.entry.typed_pegs import EMPTY, take_pegs, unshifted
from logik_protocol.variants import Rules
from logik_protocol.words import Word


class Note(Struct, frozen=True):
    """About one slot. If it is `held`, each new row starts with the last row's peg there."""

    out: tuple[int, ...] = ()
    sure: int | None = None
    held: bool = False


Notes = tuple[Note, ...]


def candidates(rules: Rules) -> list[int]:
    """What a slot of the code could hold."""
    return [*range(rules.colours), EMPTY] if rules.empty == "peg" else list(range(rules.colours))


def rule_out(notes: Notes, pegs: Sequence[int], slots: Sequence[int]) -> Notes:
    """If they are all ruled out there already, it brings them back."""
    undoes = all(peg in notes[slot].out for slot in slots for peg in pegs)
    changed = list(notes)
    for slot in slots:
        note = notes[slot]
        out = set(note.out) - set(pegs) if undoes else {*note.out, *pegs}
        changed[slot] = replace(note, out=tuple(sorted(out)), sure=None if note.sure in out else note.sure)
    return tuple(changed)


def mark_sure(notes: Notes, peg: int, slots: Sequence[int]) -> Notes:
    """Where it is certain already, it takes that back."""
    changed = list(notes)
    for slot in slots:
        note = notes[slot]
        out = tuple(each for each in note.out if each != peg)
        changed[slot] = replace(note, out=out, sure=None if note.sure == peg else peg)
    return tuple(changed)


def cycle(notes: Notes, peg: int, slot: int) -> Notes:
    """What a tap does: from unknown to ruled out, to certain, and back."""
    is_marked = peg in notes[slot].out or peg == notes[slot].sure
    return mark_sure(notes, peg, [slot]) if is_marked else rule_out(notes, [peg], [slot])


def hold(notes: Notes, slots: Sequence[int]) -> Notes:
    """Where a slot is held already, it lets go."""
    return tuple(replace(note, held=not note.held) if slot in slots else note for slot, note in enumerate(notes))


def write(notes: Notes, rules: Rules, word: Word, typed: str) -> Notes | None:
    """Obeys `/out`, `/sure` or `/hold`. Gives `None` if what follows the word makes no sense."""
    colours, _at, places = unshifted(typed.replace("@", " @ ")).partition("@")
    if word == Word.HOLD:
        colours, places = "", colours + places
    pegs, rest = take_pegs(rules, f"{colours} ", len(colours))
    numbers = [str(slot + 1) for slot in range(rules.pegs)]
    slots = [slot for slot, number in enumerate(numbers) if number in places]
    if rest or not set(pegs) <= set(candidates(rules)) or not set(places) <= {*numbers, " ", ",", "@"}:
        return None
    if word == Word.OUT and pegs:
        return rule_out(notes, pegs, slots or range(rules.pegs))
    if word == Word.SURE and len(pegs) == 1 and slots:
        return mark_sure(notes, pegs[0], slots)
    return hold(notes, slots) if word == Word.HOLD and slots else None
