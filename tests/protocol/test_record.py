import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logik_protocol import Refusal
from logik_protocol.record import MAX_BYTES, read_record, record_of, verify, write_record
from tests.protocol.test_codec import values
from tests.server.match.test_properties import any_story, play, seen
from tests.support.records import RECORD


def read(fields):
    return read_record(json.dumps(fields).encode())


def changed(path, value):
    fields = place = copy.deepcopy(RECORD)
    *parents, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in parents:
        place = place[step]
    place[last] = value
    return fields


def paths(value, path=""):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [found for key, child in children for found in (f"{path}{key}", *paths(child, f"{path}{key}."))]


@settings(max_examples=50)
@given(any_story)
def test_the_record_of_any_match_reads_back_and_verifies(story):
    record = record_of(seen(play(story)[-1].step.after, None))
    assert read_record(write_record(record).encode()) == record and verify(record) is None


def test_a_row_is_one_line():
    assert '  {"guess": [0, 0, 1, 1, 2], "black": 1, "white": 0},\n' in write_record(read(RECORD))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_saved_by_another_tool_reads_the_same(encoding):
    text = json.dumps(RECORD | {"added later": 1}, sort_keys=True, indent="\t", ensure_ascii=False)
    text = text.replace("\n", "\r\n").replace('"black": 1,', '"black": 1.0,')
    assert read_record(f"{text}\r\n\r\n".encode(encoding)) == read(RECORD)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not JSON"),
        (json.dumps(RECORD).encode()[:300], "cut short"),
        (json.dumps(RECORD).encode("utf-16")[:301], "cut short"),
        (b'{\n"a" 1}', "broken at line 2"),
        (b" " * (MAX_BYTES + 1), "larger than any record"),
        (b"[" * 100_000, "too deep"),
        (b'{"name": "something else"}', "not a Logik record"),
        (b'{"format": "logik-record", "version": 2}', "Upgrade Logik"),
        (json.dumps(changed("boards.0.rows", 3)).encode(), r"boards\[0\].rows"),
        (json.dumps(changed("match", "\ud800")).encode(), "malformed"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_is_no_record_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_record(content)


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("boards.0.code.0", 1, "White's code in round 1, 24482, does not match its commitment"),
        ("boards.1.salt", "0", "Black's code in round 1, 76553, does not match its commitment"),
        ("boards.1.rows.0.white", 1, "The hint for White's row 1 in round 1 was 1 black, 1 white"),
        ("boards.0.rows.1.guess", [9] * 5, "Black's row 2 in round 1 is illegal"),
        ("result.winner", 1, "the boards give 'won by White, cracked'"),
        ("result.reason", "resigned", "the boards give 'won by White, cracked'"),
        ("result.reason", "magic", "is impossible"),
        ("rules.colours", 9, "rules are not those of logik"),
        ("settings.variant", "chess", "no variant 'chess'"),
        ("boards", RECORD["boards"][1:], "does not have the boards"),
        ("boards", RECORD["boards"][1:] * 2, "does not have the boards"),
        ("boards.0.rows", [], "different numbers of rows"),
        ("boards.1.rows", RECORD["boards"][1]["rows"][::-1], "goes on after a code is cracked"),
        ("boards.0.breaker", 0, "wrong breaker"),
        ("boards.0.round", 2, "not numbered"),
        ("players", [], "do not fit the seats"),
    ],
)
def test_verify_names_the_first_thing_that_is_wrong(path, value, fault):
    assert fault in verify(read(changed(path, value)))


@given(st.binary() | st.builds(changed, st.sampled_from(paths(RECORD)), values).map(json.dumps).map(str.encode))
def test_any_file_gives_a_verdict_or_a_refusal(content):
    try:
        fault = verify(read_record(content))
    except Refusal as refusal:
        assert refusal.code == "bad_record"
    else:
        assert fault is None or "\x1b" not in fault
