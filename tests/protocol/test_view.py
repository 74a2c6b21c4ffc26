import json

import pytest
from msgspec.structs import replace

from logik_protocol.messages.state import ChatLine, Player
from logik_protocol.record import read_record, state_of
from logik_protocol.view import renew
from tests.support.records import RECORD


def with_chat(words):
    chat = tuple(ChatLine(Player("1", "Ada"), 0, word) for word in words.split())
    return replace(state_of(read_record(json.dumps(RECORD).encode())), chat=chat)


@pytest.mark.parametrize(
    ("heard", "fresh", "kept"),
    [
        ("second", "first second", "first second"),
        ("old a c", "a b c d", "old a b c d"),
        ("gg a b", "gg a b gg", "gg a b gg"),
        ("gg a gg", "a gg b", "gg a gg b"),
        ("a forgotten b", "a b", "a forgotten b"),
        ("a b", "", "a b"),
    ],
)
def test_chat_that_was_missed_takes_its_place_among_what_was_heard(heard, fresh, kept):
    assert " ".join(line.text for line in renew(with_chat(heard), with_chat(fresh)).chat) == kept
