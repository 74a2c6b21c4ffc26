"""What each key does. One character is a printable key, and the others have the names that a browser gives them."""

from collections.abc import Callable

from msgspec.structs import replace

from logik_protocol.entry import notes
from logik_protocol.entry.edits import cleared, copy_row, edited, erase, past_held, put, with_notes
from logik_protocol.entry.state import Entry, Waiting, pegs_of, slots_of
from logik_protocol.entry.turns import approve, take_back
from logik_protocol.entry.typed_pegs import take_pegs
from logik_protocol.pegs import objection_to
from logik_protocol.translation import _, ngettext
from logik_protocol.words import BOARD_WORDS, FUNCTION_KEYS, Word, read_word


def step(entry: Entry, key: str) -> Entry:
    entry = replace(entry, command=None)
    if key in FUNCTION_KEYS:
        return obey(entry, FUNCTION_KEYS[key])
    if entry.card and key == "Escape":
        return replace(entry, card="", problem="")
    if entry.card:
        return replace(entry, problem=_("The keys do nothing until you press Esc."))
    if len(key) == 1:
        return _type(replace(entry, problem=""), key)
    return KEYS[key](entry) if key in KEYS else entry


def obey(entry: Entry, word: Word, typed: str = "") -> Entry:
    """It leaves a word that is not about the entry to the screen, as the `command`."""
    if word == Word.ANYWAY:
        return approve(entry)
    if word not in (Word.OUT, Word.SURE, Word.HOLD):
        return replace(entry, command=(word, typed), problem="")
    if entry.place.last < 1:
        return replace(entry, problem=_("Notes are for a code that you are guessing."))
    if written := notes.write(entry.notes, entry.rules, word, typed):
        return with_notes(replace(entry, problem=""), written)
    example = f"/{word.shown} {BOARD_WORDS[word][0]}"
    problem = _("That names no colour or slot of this board. Type it like this: {example}", example=example)
    return replace(entry, text=f"/{word.shown} {typed}", problem=problem)


def problem_with_code_hidden(entry: Entry) -> str:
    """The objection to a code names its colours."""
    objection = objection_to(entry.rules, pegs_of(entry.slots), 0)
    names_pegs = entry.turn == 0 and objection and entry.problem == objection
    return _("That is not a legal code.") if names_pegs else entry.problem


def _type(entry: Entry, character: str) -> Entry:
    text = entry.text + character
    if text.startswith("/") or entry.turn is None:
        return replace(entry, text=text.lstrip())
    while True:
        pegs, text = take_pegs(entry.rules, text, int(entry.cursor < entry.rules.pegs))
        if not pegs:
            return replace(entry, text=text)
        entry = edited(entry, put(entry.slots, entry.cursor, pegs[0]), past_held(entry, entry.cursor + 1))


def _enter(entry: Entry) -> Entry:
    if entry.is_command:
        typed, _space, rest = entry.text[1:].strip().partition(" ")
        word = read_word(typed)
        if word in BOARD_WORDS:
            return obey(replace(entry, text=""), word, rest.strip())
        return replace(entry, problem=_("There is no such word. /{help} lists them.", help=Word.HELP.shown))
    entry = _type(entry, " ")
    if entry.text:
        return replace(entry, text=entry.text.rstrip(), problem=_why_it_is_no_peg(entry))
    return _submit(entry, entry.turn) if entry.touched and entry.turn is not None else entry


def _why_it_is_no_peg(entry: Entry) -> str:
    if entry.turn is None:
        return _("You have no row to make now. Esc clears this, and F1 lists the keys.")
    if entry.cursor == entry.rules.pegs:
        return _("That is more than fits in a row. Backspace takes some off, and Esc clears it.")
    return _("That is not a colour. Esc clears it, and F1 lists the keys.")


def _submit(entry: Entry, turn: int) -> Entry:
    pegs = pegs_of(entry.slots)
    objection = objection_to(entry.rules, pegs, turn)
    gaps = entry.slots.count(None)
    if gaps and objection:
        problem = ngettext(
            "Fill the row first: it has {filled} of {count} peg.",
            "Fill the row first: it has {filled} of {count} pegs.",
            len(pegs),
            filled=len(pegs) - gaps,
        )
        return replace(entry, problem=problem)
    if objection:
        return replace(entry, problem=objection)
    if gaps:
        dashed = edited(entry, slots_of(pegs), len(pegs))
        return replace(dashed, problem=_("The gaps count as empty slots. If that is right, play the row again."))
    waiting = sorted([*entry.waiting, Waiting(turn, pegs)], key=lambda row: row.turn)
    return cleared(replace(entry, waiting=tuple(waiting), problem=""))


def _escape(entry: Entry) -> Entry:
    if entry.is_command:
        return replace(entry, text="", problem="")
    unsent = [row for row in entry.waiting if row.stage != "sent"]
    if entry.warned or (unsent and not entry.touched and not entry.text):
        return take_back(entry, (entry.warned or unsent[-1]).turn)
    return cleared(replace(entry, text="", problem=""))


def _backspace(entry: Entry) -> Entry:
    return replace(entry, text=entry.text[:-1], problem="") if entry.text else erase(entry)


def _pick(entry: Entry, slot: int) -> Entry:
    picked = edited(entry, entry.slots, min(max(slot, 0), entry.rules.pegs - 1), picked=True)
    return replace(picked, touched=entry.touched)


def _recall(entry: Entry, rows_back: int) -> Entry:
    """Walks through the earlier rows, as through a shell's history."""
    recalled = min(max(entry.recalled + rows_back, 0), len(entry.earlier))
    if recalled:
        return replace(copy_row(entry, entry.earlier[-recalled]), recalled=recalled)
    return cleared(entry) if entry.recalled else entry


def _delete(entry: Entry) -> Entry:
    if entry.cursor == entry.rules.pegs:
        return entry
    return edited(entry, put(entry.slots, entry.cursor, None), entry.cursor)


KEYS: dict[str, Callable[[Entry], Entry]] = {
    "Enter": _enter,
    "Escape": _escape,
    "Backspace": _backspace,
    "Delete": _delete,
    "ArrowLeft": lambda entry: _pick(entry, entry.cursor - 1),
    "ArrowRight": lambda entry: _pick(entry, entry.cursor + 1),
    "Home": lambda entry: _pick(entry, 0),
    "End": lambda entry: _pick(entry, entry.rules.pegs),
    "ArrowUp": lambda entry: _recall(entry, 1),
    "ArrowDown": lambda entry: _recall(entry, -1),
}
