import json

import msgpack
import pytest
from msgspec.structs import replace

from logik_protocol import codec
from logik_server.embedding import Limits
from tests.support.host import MISS


async def test_hello_comes_first_and_once(host):
    peer = await host.connect()
    assert await peer.refused("queue") == "hello_required"
    assert await peer.refused("hello", protocol=2, name=7) == "unsupported_protocol"
    assert await peer.refused("hello", protocol=1) == "bad_message"
    assert await peer.refused("hello", protocol=1, name="\x1b[2J") == "bad_name"
    await peer.hello(name=" Ada ", from_a_later_client=True)
    assert peer.welcome["player"]["name"] == "Ada" and peer.welcome["server"]["version"]
    assert await peer.refused("hello", protocol=1, name="Bo") == "bad_message"


async def test_only_the_token_reclaims_a_player(host):
    ada = await host.player()
    for token in ada.id, "", ada.token[:-1], ada.token.upper() + "\0":
        assert await (await host.connect()).refused("hello", protocol=1, name="Ada", token=token) == "bad_token"
    assert (await host.player("\x1b ignored", token=ada.token)).welcome["player"] == ada.welcome["player"]


async def test_a_second_connection_works_while_the_first_looks_alive(host):
    match, white, _ = await host.duel()
    second = await host.again(white)
    assert second.welcome["matches"] == [match]
    await second.guess(match, 1, MISS)
    assert (await white.next("guessed"))["seat"] == 0


async def test_a_guest_only_watches(host):
    match, *_ = await host.duel()
    guest = await host.guest()
    assert (await guest.state(match))["seat"] is None
    assert await guest.refused("queue") == await guest.refused("resign", match=match) == "not_a_player"


async def test_the_first_frame_sets_the_encoding_of_every_answer(host):
    for text in False, True:
        peer = await host.player(text=text)
        await peer.socket.send(msgpack.packb({"type": "ping", "id": 8}) if text else '{"type": "ping", "id": 8}')
        assert await peer.next("ok", id=8)


@pytest.mark.parametrize("frame", [b"\xc1", "{", "[]", '{"type": "dance"}', '{"type": "ping", "x": 1}', b"\x91" * 4096])
async def test_a_bad_frame_leaves_the_connection_usable(host, frame):
    peer = await host.player()
    await peer.socket.send(frame)
    assert (await peer.next("error"))["code"] == "bad_message"
    await peer.ok("ping")


@pytest.mark.parametrize("match", ["", "\0", "x" * 3000, "' OR 1=1 --", "\x1b[2J"])
async def test_any_text_as_a_match_is_just_not_found(host, match):
    reply = await (await host.player()).ask("watch", match=match)
    assert reply["code"] == "no_such_match" and reply["message"].isprintable()


async def test_a_fragmented_message_is_put_together(host):
    peer = await host.player(text=True)
    text = json.dumps({"type": "ping", "id": 99})
    await peer.socket.send([text[:5], text[5:9], text[9:]])
    assert await peer.next("ok", id=99)


async def test_requests_sent_without_waiting_are_answered_in_order(host):
    peer = await host.player()
    ids = [await peer.send("create" if number % 10 == 0 else "ping") for number in range(200)]
    await peer.next("ok", id=ids[-1])
    assert [message["id"] for message in peer.log if message["type"] == "ok"][1:] == ids


async def test_too_many_requests_are_told_how_long_to_wait(new_host):
    host = await new_host(limits=replace(Limits(), requests_per_second=1))
    peer = await host.player()
    replies = [await peer.ask("ping") for _ in range(6)]
    assert [reply.get("code") for reply in replies] == [None] * 4 + ["rate_limited"] * 2
    await host.clock.advance(replies[-1]["retry_after"])
    await peer.ok("ping")


async def test_a_refusal_carries_what_its_message_was_made_from(host):
    match, white, _ = await host.duel()
    refusal = await white.ask("guess", match=match, round=1, turn=1, guess=[1, 2])
    assert refusal["message"] == "A guess needs 5 pegs, and this has 2."
    assert refusal["key"] == "A guess needs {count} peg, and this has {length}."
    assert refusal["parameters"] == {"count": 5, "length": 2}


async def test_a_bug_in_reading_a_request_or_writing_its_reply_is_answered_and_stalls_nothing(
    host, monkeypatch, caplog
):
    match, white, _ = await host.duel()
    read_request, encode = codec.read_request, codec.encode
    monkeypatch.setattr(
        codec, "read_request", lambda fields: 1 / 0 if fields["type"] == "stats" else read_request(fields)
    )
    monkeypatch.setattr(
        codec, "encode", lambda message, text: 1 / 0 if hasattr(message, "more") else encode(message, text=text)
    )
    await white.send("guess", match=match, round=1, turn=1, guess=MISS)
    assert await white.refused("stats") == await white.refused("history") == "internal"
    await white.ok("ping")
    assert caplog.text.count("A request failed") == 2
    caplog.clear()
