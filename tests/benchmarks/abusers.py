"""The worst that one address can do with each request, on the large database. They connect from 127.0.0.2."""

import asyncio
import itertools
from contextlib import AsyncExitStack, suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from logik_server.embedding import Limits
from tests.benchmarks.costs import LAST_PAGE, ROW
from tests.benchmarks.large_database import HOARDED, HOARDER, ITS_OPPONENT, VETERANS_TAG

CONNECTIONS = int(Limits().connections_per_address) - 10
AT_ONCE = 4
AWARDS = "white", "black", "draw"
FIELD = 32
HELLO = {"type": "hello", "protocol": 1}


def _requests(number):
    """What to send over and over, by name. `number` differs each time."""
    live, over = f"live{number % HOARDED}", f"over{number % HOARDED}"
    return {
        "hello": [{**HELLO, "token": "f" * 48}],
        "ping": [{"type": "ping"}],
        "rename": [{"type": "rename", "name": f"Name {number}"}],
        "queue": [{"type": "queue"}, {"type": "unqueue"}],
        "create": [{"type": "resign", "match": live}, {"type": "create", "bot": "hard"}],
        "join": [{"type": "join", "match": live}, {"type": "unwatch", "match": live}],
        "watch": [{"type": "watch", "match": over}, {"type": "unwatch", "match": over}],
        "set_code": [{"type": "set_code", "match": over, "round": 1, "code": ROW}],
        "guess": [{"type": "guess", "match": over, "round": 1, "turn": 1, "guess": ROW}],
        "resign": [{"type": "resign", "match": over}],
        "rematch": [{"type": "rematch", "match": over, "withdraw": number % 2 == 0}],
        "chat": [{"type": "chat", "match": "live0", "text": "x" * 200}, {"type": "mute", "muted": False}],
        "report": [
            {"type": "chat", "match": "live0", "text": "x" * 200},
            {"type": "report", "match": "live0", "text": str(number)},
        ],
        "lobby": [{"type": "lobby", "page": LAST_PAGE // 10, "follow": True}],
        "browse": [{"type": "browse", "live": LAST_PAGE // 10, "follow": True}],
        "playing": [{"type": "playing"}],
        "unfinished": [{"type": "unfinished"}],
        "history": [{"type": "history", "everyone": True, "page": LAST_PAGE}],
        "inbox": [{"type": "inbox"}],
        "devices": [
            {"type": "link"},
            {"type": "recovery"},
            {"type": "devices"},
            {"type": "sign_out", "device": "none"},
        ],
        "visible": [{"type": "visible", "visible": number % 2 == 0}, {"type": "seen", "matches": [over] * 25}],
        "decline": [{"type": "decline", "match": over}],
        "claim": [{"type": "claim", "match": live}],
        "players": [{"type": "players", "name": "Player"}],
        "profile": [{"type": "profile", "player": VETERANS_TAG}],
        "alone": [{"type": "ladder"}, {"type": "create", "daily": True}, {"type": "daily"}],
        "retry": [{"type": "create", "retry": {"match": over, "round": 2, "turn": 30}}],
        "block": [{"type": "block", "player": VETERANS_TAG, "blocked": number % 2 == 0}, {"type": "blocked"}],
        "tournament": [
            {"type": ("leave_tournament", "join_tournament")[number // 2 % 2], "tournament": "league"},
            {"type": "tournament", "tournament": "league", "games": True, "follow": True},
        ],
        "correct_result": [
            {"type": "correct_result", "tournament": "league", "match": "game1x0", "award": AWARDS[number % 3]},
            {"type": "tournament", "tournament": "league", "games": True},
        ],
        "tournaments": [{"type": "tournaments"}, {"type": "create_tournament", "name": "Spam", "format": "swiss"}],
        "qr": [{"type": "qr", "link": f"https://example.org/{number}".ljust(200, "x")}],
        "stats": [{"type": "stats"}],
        "leaderboard": [{"type": "leaderboard", "page": 400, "size": 250}],
        "export": [{"type": "export", "match": over}],
        "analyse": [{"type": "analyse", "match": over}],
        "count": [{"type": "count", "match": over, "round": number % 20 + 1, "turn": number % 29 + 1}],
    }


def _connect(url):
    return connect(url, proxy=None, ping_interval=None, max_size=None, local_addr=("127.0.0.2", 0))


async def _ask(socket, *requests):
    """Gives the last reply. Longer messages are not decoded, to leave the processor to the server."""
    for request in requests:
        await socket.send(msgpack.packb({**request, "id": 1}))
    for _ in requests:
        while b"\xa2ok" not in (message := await socket.recv())[:16] and b"\xa5error" not in message[:16]:
            pass
    return message


async def _play_flat_out(socket):
    create = {"type": "create", "settings": {"variant": "master-extreme", "mode": "solo", "rows": 30}}
    while True:
        match = msgpack.unpackb(await _ask(socket, create)).get("match", "refused")
        await _ask(
            socket, *[{"type": "guess", "match": match, "round": 1, "turn": n + 1, "guess": ROW} for n in range(30)]
        )


async def _ask_the_coach(socket, numbers):
    """Each match has a new first row, so that no answer is known already."""
    create = {"type": "create", "settings": {"variant": "master-extreme", "mode": "solo"}, "coach": True}
    while True:
        move = {"match": msgpack.unpackb(await _ask(socket, create)).get("match", "refused"), "round": 1}
        await _ask(socket, {"type": "guess", **move, "turn": 1, "guess": [next(numbers) % 10, *[None] * 6]})
        await _ask(socket, {"type": "suggest", **move, "turn": 2}, {"type": "review", **move, "turn": 2, "guess": ROW})


async def _resign_through_round_robins(url):
    """Each player resigns every match as soon as it has begun."""

    async def resign_everything(socket):
        async for frame in socket:
            if b"\xa7started" in frame[:16]:
                await socket.send(msgpack.packb({"type": "resign", "match": msgpack.unpackb(frame)["match"]}))

    async with AsyncExitStack() as stack:
        field = [await stack.enter_async_context(_connect(url)) for _ in range(FIELD)]
        for socket in field:
            await _ask(socket, {**HELLO, "name": "Quitter"})
        create = {"type": "create_tournament", "name": "Mill", "format": "round_robin", "pause": 0}
        tournament = {"tournament": msgpack.unpackb(await _ask(field[0], create)).get("tournament", "refused")}
        for socket in field:
            await _ask(socket, {"type": "join_tournament", **tournament})
        await field[0].send(msgpack.packb({"type": "start_tournament", **tournament}))
        await asyncio.gather(*map(resign_everything, field))


async def _abuse(url, name, numbers):
    async with _connect(url) as socket:
        if name == "moves":
            await _ask(socket, {**HELLO, "name": "Greedy"})
            await _play_flat_out(socket)
        elif name == "coach":
            await _ask(socket, {**HELLO, "name": "Pupil"})
            await _ask_the_coach(socket, numbers)
        elif name != "hello":
            token = (HOARDER, ITS_OPPONENT)[next(numbers) % 2]
            await _ask(socket, {**HELLO, "token": token}, {"type": "watch", "match": "live0"})
        if name == "deserted bots":
            await _ask(socket, {"type": "resign", "match": f"live{next(numbers) % HOARDED}"})
            create = {"type": "create", "bot": "hard", "settings": {"variant": "master-extreme", "mode": "alternating"}}
            if match := msgpack.unpackb(await _ask(socket, create)).get("match"):
                await _ask(socket, {"type": "set_code", "match": match, "round": 1, "code": ROW})
        while name not in ("deserted bots", "reconnecting"):
            if name == "websocket pings":
                await asyncio.gather(*[await socket.ping() for _ in range(AT_ONCE)])
                continue
            batch = []
            for _ in range(AT_ONCE):
                number = next(numbers)
                batch += _requests(number)[REQUESTS[number % len(REQUESTS)] if name == "all at once" else name]
            await _ask(socket, *batch)


def abuse(url, name, seconds):
    async def keep_abusing(numbers):
        while True:
            with suppress(OSError, WebSocketException):
                await (_resign_through_round_robins(url) if name == "round robins" else _abuse(url, name, numbers))

    async def main():
        numbers = itertools.count()
        count = int(Limits().tournaments_per_address) if name == "round robins" else CONNECTIONS
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*[keep_abusing(numbers) for _ in range(count)])

    asyncio.run(main())


REQUESTS = list(_requests(0))
NAMES = [*REQUESTS, "all at once", "moves", "coach", "deserted bots", "reconnecting", "websocket pings", "round robins"]
