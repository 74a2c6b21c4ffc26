"""Drives floor_server.py by the line protocol in README.md. Usage: PORT"""

import asyncio
import gc
import random
import sys
import uuid

import msgpack
import uvloop
from websockets.asyncio.client import connect

ROWS = 10
SEATING_WIDTH = 25


def random_pegs():
    return random.choices(range(8), k=5)


def miss(code):
    guess = random_pegs()
    if guess == code:
        guess[0] = (guess[0] + 1) % 8
    return guess


def expected_hint(code, guess):
    """Deliberately not the server's algorithm."""
    black = sum(a == b for a, b in zip(code, guess, strict=False))
    return [black, sum(min(code.count(peg), guess.count(peg)) for peg in set(guess)) - black]


def check(got, expected):
    if got != expected:
        raise AssertionError(f"expected {expected}, got {got}")


async def receive(socket):
    return msgpack.unpackb(await socket.recv())


async def open_match(gate):
    async with gate:
        url = f"ws://127.0.0.1:{sys.argv[1]}/{uuid.uuid4().hex}"
        codes = [random_pegs(), random_pegs()]
        sockets = [await connect(url, proxy=None, ping_interval=None) for _ in codes]
        for socket, code in zip(sockets, codes, strict=False):
            await socket.send(msgpack.packb({"type": "code", "pegs": code}))
        for socket in sockets:
            check(await receive(socket), {"type": "start"})
        return sockets, codes


async def play(sockets, codes, stagger):
    for row in range(1, ROWS + 1):
        guesses = [miss(codes[1]), miss(codes[0])]
        hints = [expected_hint(codes[1], guesses[0]), expected_hint(codes[0], guesses[1])]
        inboxes = [[], []]
        for seat, socket in enumerate(sockets):
            if stagger and seat == 1:
                inboxes[1].append(await receive(socket))
            await socket.send(msgpack.packb({"type": "guess", "id": row, "pegs": guesses[seat]}))
        for socket, inbox in zip(sockets, inboxes, strict=False):
            while len(inbox) < 4:
                inbox.append(await receive(socket))
            check(sorted(message["type"] for message in inbox), ["ack", "reveal", "submitted", "submitted"])
            check(inbox[3], {"type": "reveal", "row": row, "guesses": guesses, "hints": hints, "over": row == ROWS})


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
                await asyncio.gather(*(socket.close() for sockets, _ in matches for socket in sockets))
                matches.clear()
            case _:
                raise ValueError(line)
        print("ok", flush=True)


if __name__ == "__main__":
    uvloop.run(main())
