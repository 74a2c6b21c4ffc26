"""Logik on bare websockets and msgpack: no validation, no storage. Usage: PORT [--uvloop]"""

import asyncio
import sys

import msgpack
import uvloop
from websockets.asyncio.server import serve

ROWS = 10
pack = msgpack.Packer().pack
waiting = {}


def score(code, guess):
    spare = [0] * 8
    black = common = 0
    for peg in code:
        spare[peg] += 1
    for wanted, peg in zip(code, guess, strict=False):
        black += wanted == peg
        if spare[peg]:
            spare[peg] -= 1
            common += 1
    return black, common - black


class Match:
    def __init__(self):
        self.sockets = []
        self.codes = [None, None]
        self.guesses = [None, None]
        self.row = 0
        self.over = False

    def to_both(self, message):
        data = pack(message)
        return [(socket, data) for socket in self.sockets]

    def receive(self, seat, data):
        """Apply one message and return the (socket, bytes) pairs to send."""
        message = msgpack.unpackb(data)
        codes, guesses = self.codes, self.guesses
        if message["type"] == "code":
            codes[seat] = message["pegs"]
            return self.to_both({"type": "start"}) if codes[1 - seat] else []
        if self.over or guesses[seat]:
            return []
        guesses[seat] = message["pegs"]
        out = [(self.sockets[seat], pack({"type": "ack", "id": message["id"]}))]
        out += self.to_both({"type": "submitted", "seat": seat})
        if guesses[1 - seat]:
            hints = score(codes[1], guesses[0]), score(codes[0], guesses[1])
            self.guesses = [None, None]
            self.row += 1
            self.over = self.row == ROWS or hints[0][0] == 5 or hints[1][0] == 5
            out += self.to_both(
                {"type": "reveal", "row": self.row, "guesses": guesses, "hints": hints, "over": self.over}
            )
        return out


def join(path, socket):
    """The first two sockets to ask for one path play each other."""
    match = waiting.pop(path, None) or waiting.setdefault(path, Match())
    match.sockets.append(socket)
    return match, len(match.sockets) - 1


async def handle(socket):
    match, seat = join(socket.request.path, socket)
    async for data in socket:
        for receiver, reply in match.receive(seat, data):
            await receiver.send(reply)


async def main():
    async with serve(handle, "127.0.0.1", int(sys.argv[1]), compression=None) as server:
        await server.serve_forever()


if __name__ == "__main__":
    (uvloop if "--uvloop" in sys.argv else asyncio).run(main())
