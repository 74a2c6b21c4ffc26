import json

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logik_protocol import Refusal, codec
from logik_protocol.messages import events, requests

values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=8,
)


@st.composite
def near_requests(draw):
    kind = draw(st.sampled_from(requests.REQUESTS))
    fields = draw(st.dictionaries(st.sampled_from(kind.__struct_fields__), values))
    return {**fields, "type": kind.__struct_config__.tag}


def read(frame, text=False):
    fields = codec.decode(frame, text=text)
    codec.request_id(fields)
    return codec.read_request(fields)


@pytest.mark.parametrize("text", [False, True])
def test_a_request_survives_either_encoding(text):
    request = requests.Guess("m", 1, 2, (0, None, 3), id=7)
    assert read(codec.encode(request, text=text), text) == request


@pytest.mark.parametrize(
    "frame",
    [
        b"",
        b"\xc1",
        b"\x91" * 2000,
        msgpack.packb([1]),
        msgpack.packb({"type": 1}),
        msgpack.packb({"type": "ping", b"x": 1}),
        msgpack.packb({"type": "ping", "id": True}),
        msgpack.packb({"type": "ping", "id": msgpack.Timestamp(1)}),
        msgpack.packb({"type": "ping", "\x1b[2J": 1}),
        msgpack.packb({"type": "guess", "match": "m", "round": 1, "turn": 1, "guess": [True, 1.0]}),
        msgpack.packb({"type": "create", "settings": {"colour": 1}}),
        "[" * 3000,
        '{"type": "ping", "id": 1e999}',
        '{"type": "ping", "id": 18446744073709551616}',
        '{"type": "hello", "protocol": 1, "name": "\\ud800"}',
    ],
    ids=lambda frame: repr(frame[:30]),
)
def test_a_malformed_frame_is_a_bad_message(frame):
    with pytest.raises(Refusal) as refused:
        read(frame)
    assert refused.value.code == "bad_message" and refused.value.message.isprintable()


@given(st.binary() | st.text() | near_requests().map(msgpack.packb) | near_requests().map(json.dumps))
def test_any_frame_gives_a_request_or_a_refusal(frame):
    try:
        assert isinstance(read(frame), requests.Request)
    except Refusal as refusal:
        assert refusal.code in ("bad_message", "unsupported_protocol")


def test_a_client_reads_what_a_later_server_may_send():
    assert codec.read_push({"type": "confetti", "match": "m", "seq": 4}) == events.Event("m", 4)
    assert codec.read_push({"type": "confetti"}) is None
    guessed = {"type": "guessed", "match": "m", "seq": 4, "round": 1, "turn": 1, "seat": 0, "mood": "calm"}
    assert codec.read_push(guessed) == events.Guessed("m", 4, 1, 1, 0)
