import json

import pytest
from msgspec.structs import replace

from logik_protocol import Result
from logik_protocol.messages.state import RatingChange
from logik_protocol.record import read_record, state_of
from logik_terminal.text.results import ending, rating_changes
from tests.support.records import RECORD

FINISHED = state_of(read_record(json.dumps(RECORD).encode()))
EARLY = "before the first rows were revealed."


@pytest.mark.parametrize(
    ("seat", "result", "sentence"),
    [
        (0, Result("won", 0, "timeout"), "You win: Жана ran out of time."),
        (
            1,
            Result("won", 0, "abandoned", cause="claimed"),
            "You lose, Ada claimed the win: you were gone for a minute.",
        ),
        (1, Result("won", 0, "abandoned", cause="abandoned"), "You lose, Ada wins: you abandoned the match."),
        (0, Result("won", 0, "resigned", cause="banned"), "You win: the host removed a player."),
        (0, Result("won", 0, "resigned", cause="later"), "You win: Жана resigned."),
        (0, Result("won", 0, "timeout", cause="claimed"), "You win: Жана ran out of time."),
        (0, Result("aborted", None, "abandoned", cause="called_off"), f"The organiser called the match off {EARLY}"),
        (
            0,
            Result("aborted", None, "abandoned", (), (1,), "claimed"),
            f"The match is aborted: Жана was gone for a minute {EARLY}",
        ),
        (None, Result("won", 1, "resigned"), "Жана wins: Ada resigned."),
        (1, Result("draw", None, "timeout"), "It is a draw: you and Ada ran out of time."),
        (None, Result("draw", None, "abandoned"), "It is a draw: Ada and Жана abandoned the match."),
        (
            0,
            Result("aborted", None, "timeout", (), (0, 1)),
            f"The match is aborted: you and Жана ran out of time {EARLY}",
        ),
        (0, Result("aborted", None, "abandoned", (), (1,)), f"The match is aborted: Жана stopped playing {EARLY}"),
        (0, Result("aborted", None, "resigned"), f"The match is aborted: a player resigned {EARLY}"),
        (0, Result("won", 0, "{later}"), "You win: {later}."),
    ],
)
def test_an_ending_is_told_from_the_viewers_side(seat, result, sentence):
    assert ending(replace(FINISHED, seat=seat, result=result)) == sentence


@pytest.mark.parametrize(
    ("clock", "sentence"),
    [(None, "Ada wins: Жана abandoned the match."), (180, "Ada claimed the win: Жана was gone for a minute.")],
)
def test_a_record_from_before_causes_is_told_as_exactly(clock, sentence):
    result = {"outcome": "won", "winner": 0, "reason": "abandoned", "forfeited": [1]}
    record = RECORD | {"result": result, "settings": RECORD["settings"] | {"clock": clock}}
    assert ending(state_of(read_record(json.dumps(record).encode()))) == sentence


def test_a_repeated_result_says_why_no_rating_moved():
    changes = tuple(RatingChange(seat, 1500, 1500, False, repeated=True) for seat in (0, 1))
    state = replace(FINISHED, result=Result("won", 0, "resigned", changes))
    assert rating_changes(state) == "No rating moved: these two have played each other too often of late."
