"""The rules of making a row, by example."""

import pytest

from logik_protocol import VARIANTS
from logik_protocol.entry import edits, turns
from logik_protocol.entry.keys import step
from logik_protocol.entry.state import Place, begin
from logik_protocol.entry.typed_pegs import EMPTY, holds_row
from logik_protocol.words import Word

CODE, FIRST, SECOND = (0, 3, 3, 7, 1), (0, 0, 1, 1, 2), (2, 3, 3, 4, 4)
NAMED = {"⏎": "Enter", "⎋": "Escape", "⌫": "Backspace", "↑": "ArrowUp", "←": "ArrowLeft"}
GUESSING = Place(1, (CODE,), 10, 1)


def typed(keys, entry=None, variant="logik", place=GUESSING):
    entry = entry or begin(VARIANTS[variant], place)
    for key in keys:
        entry = step(entry, NAMED.get(key, key))
    return entry


def waiting(entry):
    return [(row.turn, row.pegs) for row in entry.waiting]


def warned(entry):
    return turns.warn(entry, turns.due_row(entry), "It repeats row 1.")


def test_letters_show_until_they_make_a_colour():
    assert (typed("yel").text, typed("yel").slots[0]) == ("yel", None)
    assert (typed("yellow ").text, typed("yellow ").slots[0]) == ("", 1)


def test_no_printable_key_is_a_command():
    entry = typed("quick game⏎")
    assert (entry.command, entry.text) == (None, "quick game")


def test_a_word_after_a_slash_is_left_to_the_screen():
    assert typed("/say good luck⏎").command == (Word.SAY, "good luck")


def test_a_word_leaves_the_draft_alone():
    assert waiting(typed("112/hint⏎23⏎")) == [(1, FIRST)]


def test_a_copied_row_is_overwritten_from_its_first_slot():
    assert waiting(typed("11223⏎↑34455⏎")) == [(1, FIRST), (2, SECOND)]


def test_what_does_not_fit_shows_after_the_row_and_stops_enter():
    entry = typed("112234⏎")
    assert (entry.slots, entry.text, entry.waiting) == (FIRST, "4", ()) and entry.problem


@pytest.mark.parametrize("keys", ["112", "11229", "1122-"])
def test_an_illegal_row_stays_with_the_reason(keys):
    entry = typed(f"{keys}⏎")
    assert (entry.slots, entry.waiting) == (typed(keys).slots, ()) and entry.problem


def test_enter_does_nothing_on_an_untouched_row():
    assert typed("⏎", variant="mastermind-advanced") == typed("", variant="mastermind-advanced")


def test_gaps_are_shown_as_dashes_before_they_are_played():
    entry = typed("12⏎", variant="master-easy")
    assert (entry.slots, entry.waiting) == ((0, 1, EMPTY, EMPTY), ())
    assert waiting(typed("⏎", entry)) == [(1, (0, 1, None, None))]


def test_an_early_row_is_due_only_in_its_turn():
    entry = turns.arrive(typed("11223⏎34455⏎"), Place(1, (CODE, FIRST), 10, None))
    assert turns.due_row(entry) is None
    assert turns.due_row(turns.arrive(entry, Place(1, (CODE, FIRST), 10, 2))).pegs == SECOND


def test_esc_takes_back_the_last_row_that_waits():
    entry = typed("11223⏎34455⏎⎋")
    assert (waiting(entry), entry.slots) == ([(1, FIRST)], SECOND)


def test_a_row_that_was_sent_cannot_be_taken_back():
    entry = typed("11223⏎")
    assert waiting(typed("⎋", turns.send(entry, turns.due_row(entry)))) == [(1, FIRST)]


def test_enter_does_not_override_a_warning():
    assert turns.due_row(typed("⏎34455⏎⏎", warned(typed("11223⏎")))) is None


def test_f8_overrides_a_warning():
    assert turns.due_row(step(warned(typed("11223⏎")), "F8")).stage == "approved"


def test_a_warned_row_is_changed_in_its_own_turn():
    assert waiting(typed("⎋8⏎", warned(typed("11223⏎34455⏎")))) == [(1, (7, 0, 1, 1, 2)), (2, SECOND)]


def test_a_card_takes_the_keys_until_esc():
    entry = turns.arrive(typed("11223⏎34455⏎"), Place(2, (), 0, 0))
    ignored = typed("66778⏎/resign⏎", entry)
    assert (waiting(ignored), ignored.command) == ([], None)
    assert (ignored.card, ignored.problem) == (entry.card, "The keys do nothing until you press Esc.")
    assert waiting(typed("⎋14482⏎", entry)) == [(0, CODE)]


def test_a_draft_of_a_code_never_becomes_a_guess():
    assert not turns.arrive(typed("14482", place=Place(1, (), 10, 0)), GUESSING).touched


def test_what_was_typed_before_the_match_began_is_still_there():
    early = typed("144", place=Place())
    assert waiting(typed("82⏎", turns.arrive(early, Place(1, (), 10, 0)))) == [(0, CODE)]


def test_a_second_tap_on_a_slot_removes_its_peg():
    assert edits.tap_slot(edits.tap_slot(typed("11223"), 2), 2).slots == (0, 0, None, 1, 2)


def test_a_colour_goes_into_the_slot_that_was_tapped():
    assert edits.tap_colour(edits.tap_slot(typed("11223"), 2), 7).slots == (0, 0, 7, 1, 2)


def test_notes_rule_out_of_one_slot_or_of_all():
    assert [note.out for note in typed("/out 38 @2⏎/out red⏎").notes] == [(0,), (0, 2, 7), (0,), (0,), (0,)]


def test_notes_are_refused_where_there_is_no_code_to_guess():
    assert typed("/out 1⏎", place=Place()).problem


def test_notes_take_a_french_top_row_without_shift():
    assert typed("/out &é @(⏎").notes == typed("/out 12 @5⏎").notes != typed("").notes


def test_notes_never_stop_a_row():
    assert waiting(typed("/out 1⏎/sure 8 @3⏎11223⏎")) == [(1, FIRST)]


def test_a_held_peg_starts_the_next_row():
    assert typed("/hold 35⏎11223⏎").slots == (None, None, 1, None, 2)


def test_a_row_that_was_kept_waits_for_the_players_word():
    entry = turns.resume(typed(""), turns.kept_of(typed("11223⏎34")))
    assert (turns.due_row(entry), waiting(entry), entry.slots[:2]) == (None, [(1, FIRST)], (2, 3))


@pytest.mark.parametrize("text", ["14482", "4482 oops", "it is red, orange, orange", "&''_é", "1/4/4/8", "14t82"])
def test_chat_with_most_of_a_row_is_held_back(text):
    assert holds_row(VARIANTS["logik"], text)


@pytest.mark.parametrize("text", ["good luck", "2 min", "no red at all?", "..."])
def test_other_chat_is_not(text):
    assert not holds_row(VARIANTS["logik"], text)
