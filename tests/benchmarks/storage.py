"""The bytes that one address can add to SQLite by each route, as a share of its `megabytes_per_address`.

python -m tests.benchmarks.storage [ROUTE ...]

Each route is repeated until the address is told that it has stored too much. The clock stands still, so only the half
of the allowance that comes at once is there, and the other limits are lifted. Matches are played side by side, which
leaves the most pages half empty. A share of over 100% means that a price in `live/budgets.py` is too low.
"""

import asyncio
import itertools
import random
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from logik_server.embedding import Limits
from tests.support.host import Host
from tests.support.push_service import Endpoint

MEGABYTES = 8
AT_ONCE = 8
CODE, MISS = [0, 1, 2, 3, 4, 5, 6], [6, 5, 4, 3, 2, 1, 0]
BANKED = {"variant": "master-extreme", "bank": 1_000_000, "increment": 1_000_000}
LONGEST = {**BANKED, "mode": "alternating", "rounds": 20}
SHORTEST = {**BANKED, "rows": 1}
PUSH_SERVICE = "http://127.0.0.1:1/"
numbers = itertools.count()


class Full(Exception):
    pass


async def ask(peer, kind, **fields):
    peer.forget()
    reply = await peer.ask(kind, **fields)
    if reply.get("code") == "rate_limited":
        raise Full
    assert reply["type"] == "ok", reply
    return reply


def wide(length):
    return "".join(chr(random.randrange(0x20000, 0x2A000)) for _ in range(length))


def long_name():
    """The second character is searched for as 18."""
    return wide(1) + "\ufdfa" * 31


async def newcomer(host, name="Ada"):
    peer = await host.connect()
    welcome = await ask(peer, "hello", protocol=1, name=name)
    peer.tag = welcome["player"]["tag"]
    return peer


async def play_out(match, *players):
    """Nobody ever cracks a code."""
    seated = {(await each.state(match))["seat"]: each for each in players}
    state = await players[0].state(match)
    prompt = state["prompt"]
    while prompt:
        move = {"match": match, "round": prompt["round"]}
        move |= {"turn": prompt["turn"], "guess": MISS} if prompt["turn"] else {"code": CODE}
        for seat in prompt["seats"]:
            players[0].forget()
            await seated[seat].ok("guess" if prompt["turn"] else "set_code", **move)
        told = await players[0].next("prompt", "ended", match=match)
        prompt = told if told["type"] == "prompt" else None
    for each in players:
        await ask(each, "unwatch", match=match)


async def challenge(white, black, settings):
    match = (await ask(white, "create", settings=settings, opponent=black.tag, rated=True, key=wide(8)))["match"]
    await ask(black, "join", match=match)
    return match


def matches_of(settings):
    async def route(host, white, black):
        await play_out(await challenge(white, black, settings), white, black)

    return route


async def solo(host, white, black):
    await play_out((await ask(white, "create", settings={**SHORTEST, "mode": "solo"}, key=wide(8)))["match"], white)


async def rematches(host, white, black):
    match = await challenge(white, black, SHORTEST)
    while True:
        await play_out(match, white, black)
        await ask(white, "rematch", match=match)
        match = (await ask(black, "rematch", match=match))["match"]


async def new_opponents(host, white, black):
    """A first result makes a row of its own in several tables."""
    for other in random.sample(host.crowd, min(len(host.crowd), 20)):
        async with other.in_use:
            await play_out(await challenge(white, other, SHORTEST), white, other)
    host.crowd.append(await newcomer(host))
    host.crowd[-1].in_use = asyncio.Lock()


async def chat(host, white, black):
    match = (await ask(white, "create", settings={**SHORTEST, "mode": "solo"}))["match"]
    for _ in range(30):
        await ask(white, "chat", match=match, text=wide(200))


async def players(host, white, black):
    (await newcomer(host, long_name())).drop()


async def devices(host, white, black):
    """Each has the longest label, and the longest endpoint. Nothing is pushed, since they have no match."""
    peer = await newcomer(host)
    for _ in range(20):
        code = (await ask(peer, "link"))["code"]
        peer.drop()
        peer = await host.connect()
        await ask(peer, "hello", protocol=1, token=code, key=wide(8), label=wide(40))
        endpoint = Endpoint(f"{PUSH_SERVICE}{next(numbers)}".ljust(2048, "x"))
        await ask(peer, "subscribe", **endpoint.fields)
    peer.drop()


async def blocks(host, white, black):
    for other in list(host.crowd):
        await ask(white, "block", player=other.tag)
    host.crowd.append(await newcomer(host))


async def tournaments(host, white, black):
    await ask(white, "create_tournament", name=wide(64), format="swiss", settings=LONGEST, key=wide(8))


async def round_robins(host, white, black):
    field = [await newcomer(host) for _ in range(16)]
    created = await ask(white, "create_tournament", name="Mill", format="round_robin", settings=SHORTEST, rated=True)
    id = created["tournament"]
    for each in field:
        await ask(each, "join_tournament", tournament=id)
    by_tag = {each.tag: each for each in field}
    for round in range(1, len(field)):
        await ask(white, "start_tournament", tournament=id, round=round)
        page = await ask(white, "tournament", tournament=id)
        if page["round"] < round:
            raise Full
        for game in page["pairings"]:
            await play_out(game["match"], *[by_tag[each["tag"]] for each in game["players"]])


ROUTES = {
    "longest matches": matches_of(LONGEST),
    "longest duels": matches_of(BANKED),
    "shortest duels": matches_of(SHORTEST),
    **{
        route.__name__.replace("_", " "): route
        for route in (solo, rematches, new_opponents, chat, players, devices, blocks, tournaments, round_robins)
    },
}


def bytes_in(db):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[
            0
        ]


async def fill(route):
    async def repeat(white, black):
        with suppress(Full):
            while True:
                await route(host, white, black)

    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "logik.db"
        limits = replace(Limits().without_rates(), megabytes_per_address=MEGABYTES)
        host = await Host(db, limits=limits, push_services=[PUSH_SERVICE]).start()
        try:
            host.crowd = []
            empty = bytes_in(db)
            pairs = [(await newcomer(host), await newcomer(host)) for _ in range(AT_ONCE)]
            await asyncio.gather(*itertools.starmap(repeat, pairs))
            return bytes_in(db) - empty
        finally:
            await host.close()


async def main():
    print("| Route | Bytes | Share of the allowance |\n|---|---|---|")
    for name in sys.argv[1:] or ROUTES:
        stored = await fill(ROUTES[name])
        print(f"| {name} | {stored:,} | {stored / (MEGABYTES * 1e6 / 2):.0%} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
