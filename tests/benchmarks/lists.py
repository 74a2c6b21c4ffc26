"""Whether start-up and lists cost the same with 100,000 finished matches as with 10,000.

python -m tests.benchmarks.lists
"""

import asyncio
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

from logik_protocol import Settings, random_code
from logik_protocol.settings import resolve, rules_for
from logik_server.cluster.bus import Bus
from logik_server.embedding import Options
from logik_server.match.commands import Guess, SetCode
from logik_server.match.decide import begin, decide
from logik_server.match.facts import Setup
from logik_server.match.state import Step
from logik_server.match.timing import Moment
from logik_server.node import Node
from logik_server.runtime.clock import Clock
from logik_server.store import match_log, players
from logik_server.store.drivers.sqlite import SQLite
from tests.benchmarks.harness import server

NOW = Moment(0, 0)
REQUESTS = {
    "lobby": ("lobby", {}),
    "own matches": ("unfinished", {}),
    "history": ("history", {}),
    "everyone's history": ("history", {"everyone": True}),
    "statistics": ("stats", {}),
    "leaderboard": ("leaderboard", {}),
}


async def populate(tx, count, hooks):
    """Rated matches of five rows among a tenth as many players. The first is in every tenth match; 50 are live."""
    random, terms = Random(0), resolve(Settings(clock=None))
    keys = [(await players.create(tx, "Player", f"token {n}", False)).key for n in range(count // 10)]
    for number in range(count + 50):
        seats = [keys[0], random.choice(keys[1:])] if number % 10 == 0 else random.sample(keys[1:], 2)
        opening = begin(
            Setup(f"{random.getrandbits(64):016x}", terms, rules_for(terms), False, 1e9, 1e9, "", True), seats, NOW
        )
        key = (await match_log.create(tx, match_log.NewMatch(opening, 1e9, {}))).key
        code, played = random_code(rules_for(terms), random), Step(opening.after)
        miss = tuple((peg + 1) % 8 for peg in code)
        moves = [SetCode(player, 1, code, "0" * 32) for player in seats]
        moves += [
            Guess(p, 1, turn, code if (turn, p) == (5, seats[0]) else miss) for turn in range(1, 6) for p in seats
        ]
        for move in moves if number < count else moves[:4]:
            for fact in decide(played.after, move, NOW).facts:
                played.add(fact)
        await match_log.append(tx, [match_log.Append(key, played, None)], hooks)


async def timed(work):
    began = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - began)


async def sample(db, samples):
    began = time.perf_counter()
    async with server("--no-rate-limits", db=db) as running:
        samples.setdefault("start-up", []).append(1000 * (time.perf_counter() - began))
        for _ in range(30):
            peer = await running.connect()
            samples.setdefault("hello", []).append(await timed(peer.hello(token="token 0")))
            for name, (kind, fields) in REQUESTS.items():
                samples.setdefault(name, []).append(await timed(peer.ok(kind, **fields)))


async def main():
    with tempfile.TemporaryDirectory() as folder:
        samples = {10_000: {}, 100_000: {}}
        for count in samples:
            database = await SQLite.open(Path(folder) / str(count), Clock())
            hooks = Node(database, Bus(), Options(db=folder)).store.hooks
            await database.write(partial(populate, count=count, hooks=hooks))
            await database.close()
        for _ in range(5):
            for count in samples:
                await sample(Path(folder) / str(count), samples[count])
    print("| Median ms | 10,000 | 100,000 | Ratio |\n|---|---|---|---|")
    for name in samples[10_000]:
        small, large = (statistics.median(each[name]) for each in samples.values())
        print(f"| {name} | {small:.1f} | {large:.1f} | {large / small:.2f} |")


if __name__ == "__main__":
    asyncio.run(main())
