"""Keeps an entry in step with its match: rows that wait their turn, the end of a round, and what outlasts a visit.

A screen calls `arrive` after each change of the match. While there is a `due_row`, it has a coach review the row if
that is new, and then calls `warn`, or else `send` and plays it. A refusal is a reason to `warn` too.
"""

from msgspec import Struct
from msgspec.structs import replace

from logik_protocol.entry.edits import cleared, copy_row, edited
from logik_protocol.entry.notes import Notes
from logik_protocol.entry.state import Entry, Place, Slots, Waiting, begin
from logik_protocol.judge import breaker_of, makers
from logik_protocol.messages.state import Prompt, State
from logik_protocol.pegs import Pegs
from logik_protocol.translation import _, ngettext


class Kept(Struct, frozen=True):
    """What is stored between visits. Later releases must be able to read it."""

    round: int
    turn: int | None
    slots: Slots | None
    waiting: tuple[tuple[int, Pegs], ...]
    notes: Notes


def place_in(state: State, due: Prompt | None) -> Place:
    """A move counts as played once the state shows its pegs."""
    if state.prompt is None or state.seat is None:
        return Place()
    round, seat = state.prompt.round, state.seat
    making = makers(state.settings, round)
    made, own = state.board(breaker_of(seat), round), state.board(seat, round)
    own_code = made.code if made else None
    code = own_code if seat in making else ()
    guesses = [*(row.guess for row in own.rows), own.pending] if own else []
    played = tuple(pegs for pegs in (code, *guesses) if pegs is not None)
    return Place(round, played, 0 if making == (seat,) else state.rules.rows, due.turn if due else None)


def arrive(entry: Entry, place: Place) -> Entry:
    if place.round != entry.place.round:
        return _in_another_round(entry, place)
    passed = [row for row in entry.waiting if row.turn < len(place.played)]
    arrived = replace(entry, place=place, waiting=entry.waiting[len(passed) :])
    if any(row.pegs != place.played[row.turn] for row in passed):
        arrived = replace(arrived, problem=_("That turn was played elsewhere, so the row that waited here was not."))
    is_same_kind = arrived.turn is not None and (arrived.turn == 0) == (entry.turn == 0)
    return arrived if is_same_kind else cleared(arrived)


def due_row(entry: Entry) -> Waiting | None:
    first = entry.waiting[0] if entry.waiting else None
    return first if first and first.turn == entry.place.due and first.stage in ("new", "approved") else None


def send(entry: Entry, row: Waiting) -> Entry:
    """From now on the row cannot be taken back."""
    return _changed(entry, replace(row, stage="sent"))


def warn(entry: Entry, row: Waiting, warning: str) -> Entry:
    """The row waits, with those behind it, until the player takes it back or plays it anyway."""
    return _changed(entry, replace(row, stage="warned", warning=warning))


def approve(entry: Entry) -> Entry:
    if not entry.warned:
        return replace(entry, problem=_("No row is being held back."))
    return _changed(replace(entry, problem=""), replace(entry.warned, stage="approved", warning=""))


def take_back(entry: Entry, turn: int) -> Entry:
    """The row goes back to be changed, unless an earlier turn still wants one."""
    row = next((row for row in entry.waiting if row.turn == turn and row.stage != "sent"), None)
    if row is None:
        return entry
    without = cleared(replace(entry, waiting=tuple(each for each in entry.waiting if each is not row), text=""))
    problem = _("The row that you had begun is cleared.") if entry.touched else ""
    return replace(copy_row(without, row.pegs) if without.turn == turn else without, problem=problem)


def kept_of(entry: Entry) -> Kept:
    waiting = tuple((row.turn, row.pegs) for row in entry.waiting)
    return Kept(entry.place.round, entry.turn, entry.slots if entry.touched else None, waiting, entry.notes)


def resume(entry: Entry, kept: Kept) -> Entry:
    """For an entry that has just begun. Rows that were left waiting are not played until the player says so."""
    if kept.round != entry.place.round:
        return entry
    waiting = [Waiting(turn, pegs) for turn, pegs in kept.waiting if turn >= len(entry.place.played)]
    entry = cleared(replace(entry, waiting=tuple(waiting), notes=kept.notes))
    if waiting:
        entry = warn(entry, waiting[0], _("This row was still waiting when you left."))
    if kept.slots is None or (kept.turn == 0) != (entry.turn == 0):
        return entry
    return edited(entry, kept.slots, kept.slots.index(None) if None in kept.slots else 0)


def _in_another_round(entry: Entry, place: Place) -> Entry:
    left = sum(row.stage != "sent" for row in entry.waiting)
    unplayed = ngettext("{count} row that waited was not played.", "{count} rows that waited were not played.", left)
    sentences = [unplayed] if left else []
    fresh = replace(begin(entry.rules, place), text=entry.text if entry.is_command or not entry.place.round else "")
    if not (entry.place.round and place.round):
        return replace(fresh, card=entry.card, problem="".join(sentences))
    return replace(fresh, card=" ".join([_("Round {round} is over.", round=entry.place.round), *sentences]))


def _changed(entry: Entry, row: Waiting) -> Entry:
    waiting = (row if (each.turn, each.pegs) == (row.turn, row.pegs) else each for each in entry.waiting)
    return replace(entry, waiting=tuple(waiting))
