"""HTTP as proxies and health checks speak it."""

import asyncio
import re

import pytest

from logik_server.embedding import Limits
from logik_web import files

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: x\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)
STATUSES = {
    HEALTH: 200,
    HEALTH + HEALTH: 200,
    b"GET /healthz HTTP/1.0\r\n\r\n": 200,
    b"GET /healthz HTTP/1.1\nHost: x\n\n": 200,
    b"GET http://example.org/healthz?x HTTP/1.1\r\nHost: x\r\n\r\n": 200,
    b"GET /healthz HTTP/1.1\r\nHost: x\r\ncontent-length: 3\r\n\r\nx=1": 200,
    b"GET /healthz HTTP/1.1\r\nHost: x\r\nCookie: caf\xe9\r\n\r\n": 200,
    b"GET /healthz HTTP/1.1\r\nHost: x\r\nContent-Length: 400\r\n\r\n" + b"x\n" * 200: 200,
    b"OPTIONS /healthz HTTP/1.0\r\n\r\n": 200,
    b"OPTIONS / HTTP/1.0\r\n\r\n": 200,
    b"OPTIONS * HTTP/1.1\r\nHost: x\r\n\r\n": 200,
    b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 3\r\n\r\nx=1": 405,
    b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 3\r\nExpect: 100-continue\r\n\r\n": 405,
    b"POST /ws HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n3\r\nx=1\r\n0\r\n\r\n": 405,
    b"PUT /metrics HTTP/1.1\r\nHost: x\r\nContent-Length: 3000000\r\n\r\n" + bytes(3_000_000): 405,
    b"BREW /healthz HTTP/1.1\r\nHost: x\r\n\r\n": 405,
    b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n": 405,
    b"GET /ws HTTP/1.1\r\nHost: x\r\n\r\n": 426,
    UPGRADE + b"Content-Length: 3\r\n\r\nx=1": 400,
    b"\x16\x03\x01 not http\r\n": 400,
    b"GET /healthz HTTP/1.1\r\n\r\n": 400,
    b"GET /healthz HTTP/1.1\r\nHost: x\r\nHost: y\r\n\r\n": 400,
    b"GET /healthz HTTP/1.1\r\nHost: x\r\nContent-Length: 0\r\nContent-Length: 3\r\n\r\n": 400,
    b"GET /\xff HTTP/1.1\r\nHost: x\r\n\r\n": 400,
    b"GET / HTTP/1.1\r\nHost: x\r\nno colon\r\n\r\n": 400,
    b"GET / HTTP/1.1\r\nHost: x\r\nCookie: a\x01b\r\n\r\n": 400,
    b"GET / HTTP/1.1\r\nHost: x\r\nContent-Length: -1\r\n\r\n": 400,
    b"POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nnot a chunk\r\n": 405,
    b"GET /" + b"x" * 9000 + b" HTTP/1.1\r\nHost: x\r\n\r\n": 404,
    b"GET / HTTP/1.1\r\nHost: x\r\nCookie: " + b"x" * 40_000: 431,
    b"GET / HTTP/1.1\r\nHost: x\r\n" + b"a:\r\n" * 200 + b"\r\n": 431,
}


async def exchange(host, request, half_close=False, source="127.0.0.1"):
    reader, writer = await asyncio.open_connection("127.0.0.1", host.port, local_addr=(source, 0))
    try:
        writer.write(request)
        if half_close:
            writer.write_eof()
        await writer.drain()
        return await reader.read()
    finally:
        writer.close()


@pytest.mark.parametrize("half_close", [False, True])
async def test_every_request_gets_one_answer(host, half_close):
    for request, status in STATUSES.items():
        answer = await exchange(host, request, half_close)
        assert re.findall(rb"^HTTP/1.1 (\d+)", answer, re.MULTILINE) == [b"%d" % status], request[:80]
        assert (b"\r\nAllow: GET" in answer) == (status == 405 or request.startswith(b"OPTIONS")), request[:80]


async def test_a_request_that_ends_early_is_malformed(host):
    assert (await exchange(host, HEALTH[:-2], half_close=True)).startswith(b"HTTP/1.1 400")
    assert await exchange(host, b"", half_close=True) == b""


async def test_a_request_may_come_a_byte_at_a_time_with_a_frame_right_behind_it(host):
    reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
    for byte in UPGRADE + b"Content-Length: 0\r\n\r":
        writer.write(bytes([byte]))
        await asyncio.sleep(0)
    writer.write(b"\n\x81\x8f\0\0\0\0" + b'{"type":"ping"}')
    assert (await reader.readuntil(b"hello_required")).startswith(b"HTTP/1.1 101")
    writer.close()


async def test_an_address_that_fetches_too_much_is_stopped_but_not_others_or_a_proxy(new_host):
    host = await new_host(limits=Limits(fetches_per_address=1), trusted_proxies=["127.0.0.3"])
    sources = "127.0.0.1", "127.0.0.1", "127.0.0.2", "127.0.0.3", "127.0.0.3"
    answered = [bool(await exchange(host, HEALTH, source=source)) for source in sources]
    assert answered == [True, False, True, True, True]


async def test_requests_over_the_peak_rate_wait_and_are_all_answered(new_host):
    host = await new_host(limits=Limits())
    answers = await asyncio.gather(*(exchange(host, HEALTH, half_close=True) for _ in range(240)))
    assert {answer[:12] for answer in answers} == {b"HTTP/1.1 200"}


async def test_a_browser_gets_many_files_on_one_connection_which_ends_when_it_is_idle_or_misused(host):
    ask = f"GET /static-{files.version()}/icon.svg HTTP/1.1\r\nHost: x\r\nConnection: keep-alive\r\n".encode()
    reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
    for _ in range(3):
        writer.write(ask + b"\r\n")
        assert b"Connection" not in await reader.readuntil(files.read("icon.svg"))
    await host.clock.advance(Limits().hello_seconds + 1)
    assert await reader.read() == b""
    writer.close()
    for rest in b"Content-Length: %d\r\n\r\n" % len(HEALTH), b"\r\n":
        answer = await exchange(host, ask + rest + HEALTH)
        assert answer.count(b"HTTP/1.1 ") == 1 and b"Connection: close" in answer
