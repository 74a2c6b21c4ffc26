import json
import re

import pytest
from msgspec.structs import replace

from logik_protocol import Result
from logik_protocol.concepts import REASON_OF, Cause
from logik_protocol.messages.state import RatingChange
from logik_protocol.record import read_record, state_of
from logik_terminal.text.results import ending, rating_changes
from tests.support.records import RECORD

FINISHED = state_of(read_record(json.dumps(RECORD).encode()))
ABORTED = "The match is aborted, as no row was revealed."
CLAIMED = "gone for a minute, so the match was claimed."


@pytest.mark.parametrize(
    ("seat", "result", "sentence"),
    [
        (0, Result("won", 0, "timeout"), "You win. Жана ran out of time."),
        (1, Result("won", 0, "abandoned", cause="claimed"), f"You lose, Ada wins. You were {CLAIMED}"),
        (1, Result("won", 0, "abandoned", cause="abandoned"), "You lose, Ada wins. You stopped playing."),
        (0, Result("won", 0, "resigned", cause="banned"), "You win. The host removed a player."),
        (0, Result("won", 0, "resigned", cause="later"), "You win. Жана resigned."),
        (0, Result("won", 0, "timeout", cause="claimed"), "You win. Жана ran out of time."),
        (0, Result("aborted", None, "abandoned", cause="called_off"), f"{ABORTED} The organiser called it off."),
        (0, Result("aborted", None, "abandoned", (), (1,), "claimed"), f"{ABORTED} Жана was {CLAIMED}"),
        (None, Result("won", 1, "resigned"), "Жана wins. Ada resigned."),
        (1, Result("draw", None, "timeout"), "It is a draw. Both players ran out of time."),
        (None, Result("draw", None, "abandoned"), "It is a draw. Both players stopped playing."),
        (0, Result("aborted", None, "timeout", (), (0, 1)), f"{ABORTED} Both players ran out of time."),
        (0, Result("aborted", None, "abandoned", (), (1,)), f"{ABORTED} Жана stopped playing."),
        (0, Result("aborted", None, "resigned"), f"{ABORTED} A player resigned."),
        (0, Result("won", 0, "{later}"), "You win. ({later})"),
    ],
)
def test_an_ending_is_told_from_the_viewers_side(seat, result, sentence):
    assert ending(replace(FINISHED, seat=seat, result=result)) == sentence


@pytest.mark.parametrize(
    ("clock", "sentence"),
    [(None, "Ada wins. Жана stopped playing."), (180, f"Ada wins. Жана was {CLAIMED}")],
)
def test_a_record_from_before_causes_is_told_as_exactly(clock, sentence):
    result = {"outcome": "won", "winner": 0, "reason": "abandoned", "forfeited": [1]}
    record = RECORD | {"result": result, "settings": RECORD["settings"] | {"clock": clock}}
    assert ending(state_of(read_record(json.dumps(record).encode()))) == sentence


@pytest.mark.parametrize("cause", Cause)
def test_every_cause_has_a_sentence(cause):
    state = replace(FINISHED, result=Result("aborted", None, REASON_OF[cause], cause=cause))
    assert re.fullmatch(rf"{ABORTED} [A-Z][\w ,]+\.", ending(state))


def test_a_record_of_a_declined_challenge_names_no_free_seat():
    result = Result("aborted", None, "resigned", (), (1,), "declined")
    state = replace(FINISHED, players=(FINISHED.players[0], None), boards=(), result=result)
    assert ending(state) == "The match is aborted. The challenge was declined."


def test_a_repeated_result_says_why_no_rating_moved():
    changes = tuple(RatingChange(seat, 1500, 1500, False, repeated=True) for seat in (0, 1))
    state = replace(FINISHED, result=Result("won", 0, "resigned", changes))
    assert rating_changes(state) == "No rating moved: these two have played each other too often of late."
