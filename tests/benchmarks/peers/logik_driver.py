"""Drives `logik serve` by the line protocol in README.md. Usage: PORT"""

import asyncio
import gc
import sys
from ipaddress import ip_network

import msgpack
import uvloop
from floor_driver import ROWS, SEATING_WIDTH, check, expected_hint, miss, random_pegs
from websockets.asyncio.client import connect

# Each player has a loopback address of their own, so the server can keep its default limits.
ADDRESSES = map(str, ip_network("127.64.0.0/10").hosts())


async def send(socket, kind, **fields):
    await socket.send(msgpack.packb({"type": kind, "id": 1, **fields}))


async def until(socket, kind):
    while (message := msgpack.unpackb(await socket.recv()))["type"] != kind:
        if message["type"] == "error":
            raise AssertionError(message)
    return message


async def ask(socket, kind, **fields):
    await send(socket, kind, **fields)
    return await until(socket, "ok")


async def open_match(gate):
    async with gate:
        url = f"ws://127.0.0.1:{sys.argv[1]}/ws"
        codes = [random_pegs(), random_pegs()]
        sockets = [await connect(url, proxy=None, ping_interval=None, local_addr=(next(ADDRESSES), 0)) for _ in codes]
        for socket in sockets:
            await ask(socket, "hello", protocol=1, name="Load")
        match = (await ask(sockets[0], "create"))["match"]
        await ask(sockets[1], "join", match=match)
        for socket, code in zip(sockets, codes, strict=False):
            await ask(socket, "set_code", match=match, round=1, code=code)
        return sockets, codes, match


async def play(sockets, codes, match, stagger):
    for turn in range(1, ROWS + 1):
        guesses = [miss(codes[1]), miss(codes[0])]
        expected = {seat: [guesses[seat], *expected_hint(codes[1 - seat], guesses[seat])] for seat in (0, 1)}
        for seat, socket in enumerate(sockets):
            if stagger and seat == 1:
                await until(socket, "guessed")
            await send(socket, "guess", match=match, round=1, turn=turn, guess=guesses[seat])
        for socket in sockets:
            rows = (await until(socket, "revealed"))["rows"]
            check({row["seat"]: [row["guess"], row["black"], row["white"]] for row in rows}, expected)
    for socket in sockets:
        check((await until(socket, "ended"))["reason"], "out_of_rows")


async def main():
    gc.set_threshold(50_000)
    matches = []
    while line := await asyncio.to_thread(sys.stdin.readline):
        match line.split():
            case ["seat", count]:
                gate = asyncio.Semaphore(SEATING_WIDTH)
                matches += await asyncio.gather(*(open_match(gate) for _ in range(int(count))))
            case ["play", pace]:
                await asyncio.gather(*(play(*each, pace == "staggered") for each in matches))
            case ["leave"]:
                await asyncio.gather(*(socket.close() for sockets, *_ in matches for socket in sockets))
                matches.clear()
            case _:
                raise ValueError(line)
        print("ok", flush=True)


if __name__ == "__main__":
    uvloop.run(main())
