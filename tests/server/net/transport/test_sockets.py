import asyncio
import socket

import pytest

from logik_server.embedding import CannotStart, Limits
from logik_server.net.transport.socket import DROP_AFTER, PING_AFTER
from tests.support.holding import stall
from tests.support.host import turn, until


async def test_a_frame_over_the_limit_closes_the_connection(host):
    peer = await host.player()
    await peer.socket.send(b"x" * 10_000)
    assert await peer.closed() == 1009


async def test_a_connection_that_never_says_hello_is_closed(host):
    reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
    silent, greeted = await host.connect(), await host.player()
    await host.clock.advance(12)
    assert await silent.closed() == 1008
    assert await reader.read() == b""
    await greeted.ok("ping")
    writer.close()


async def test_a_quiet_connection_is_pinged_and_a_dead_one_dropped(host):
    quiet, dead = await host.player(), await host.player()
    dead.socket.transport.pause_reading()
    pings = []
    process = quiet.socket.process_event
    quiet.socket.process_event = lambda frame: (pings.append(frame.opcode.name), process(frame))
    await host.clock.advance(PING_AFTER)
    await until(lambda: pings)
    await quiet.ok("ping")
    await host.clock.advance(DROP_AFTER - PING_AFTER)
    dead.socket.transport.resume_reading()
    assert pings[0] == "PING" and await dead.closed() == 1006
    await quiet.ok("ping")


async def test_a_stalled_spectator_is_cut_off_and_the_players_notice_nothing(new_host):
    host = await new_host(limits=Limits().without_rates().with_settings(["buffer_bytes=65536"]))
    match, white, black = await host.duel()
    stalled = await host.guest()
    await stalled.state(match)
    stall(stalled)
    talker, room = await host.player(), host.node.rooms.in_memory(match)
    (session,) = room.spectators
    session._socket._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    for _ in range(2000):
        if room.spectators:
            await talker.ok("chat", match=match, text="\U00020000" * 200)
    assert not room.spectators
    await turn(match, white, black, 1)
    assert await black.next("revealed", turn=1)


async def test_stopping_tells_clients_to_come_back(host):
    peer = await host.player()
    await host.stop()
    assert await peer.closed() == 1012


async def test_http_routes(host):
    assert (await host.get("/healthz?probe=1"))[::2] == (200, b"ok\n")
    status, headers, body = await host.get("/healthz", "HEAD")
    assert (status, headers["Content-Length"], body) == (200, "3", b"")
    assert (await host.get("/"))[0] == (await host.get("/m/abc"))[0] == 200
    assert (await host.get("/nothing"))[0] == 404
    assert (await host.get("/healthz", "DELETE"))[0] == 405
    assert (await host.get("/ws"))[0] == 426


@pytest.mark.parametrize("fragments", [[b'{"type": "\xff"}'], [b'{"type": "\xc3', b'"}']])
async def test_text_that_is_not_utf8_closes_the_connection(host, fragments):
    peer = await host.player(text=True)
    await peer.socket.send(fragments[0] if len(fragments) == 1 else fragments, text=True)
    assert await peer.closed() == 1007


async def test_a_character_may_be_split_between_fragments(host):
    peer = await host.player(text=True)
    await peer.socket.send([b'{"type": "rename", "id": 9, "name": "Ren\xc3', b'\xa9"}'], text=True)
    assert (await peer.next("ok", id=9))["player"]["name"] == "René"


async def test_a_port_in_use_is_named(host, new_host, tmp_path):
    other = await new_host(tmp_path / "other.db")
    await other.stop()
    other.port = host.port
    with pytest.raises(CannotStart, match=f"Port {host.port} is already in use"):
        await other.start()


async def test_a_server_on_loopback_offers_no_address_to_others(host):
    assert host.url.startswith("ws://127.0.0.1:") and host.server.public_url is None
