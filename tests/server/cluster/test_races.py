"""Two nodes and the host's commands, all at once on a few players. Their choices are seeded, but not their timing."""

import asyncio
from collections import Counter
from random import Random

import asyncpg
import pytest
from websockets.exceptions import ConnectionClosed

from logik_server.admin import Admin
from logik_server.runtime.clock import Clock
from logik_server.store.drivers import postgres as driver
from logik_server.store.drivers import postgres_pool
from tests.support.host import MISS, WHITE_CODE
from tests.support.peer import PATIENCE

pytestmark = pytest.mark.slow

PLAYERS = 16
BANS = 12
REQUESTS_A_BAN = 400
AWARDS = "white", "black", "draw"


class Racer:
    """A player on both nodes, who ends matches as fast as they come. Once banned, they make way for a newcomer."""

    def __init__(self, race, number):
        self.race = race
        self.random = Random(f"{race.seed} {number}")

    async def sign_in(self):
        first = await self.race.nodes[0].player("Racer")
        self.peers = first, await self.race.nodes[1].again(first)
        self.tag = first.tag

    async def ask(self, kind, **fields):
        peer = self.random.choice(self.peers)
        peer.forget()
        reply = await peer.ask(kind, **fields)
        self.race.answers[reply.get("code") or kind] += 1
        self.race.answered.set()
        return reply

    async def run(self):
        while not self.race.is_over:
            try:
                await self.random.choice([self.challenge, self.queue, self.organise, self.meddle])()
                await self.play_all()
            except (ConnectionError, ConnectionClosed):
                await self.sign_in()

    async def play_all(self):
        inbox = await self.ask("inbox")
        for each in inbox.get("challenges", ()):
            await self.ask("join", match=each["match"])
        for each in inbox.get("rematches", ())[:1]:
            await self.ask("rematch", match=each["match"])
        for each in (await self.ask("unfinished")).get("matches", ())[:4]:
            match = each["match"]
            await self.ask("chat", match=match, text="hello")
            await self.ask("set_code", match=match, round=1, code=WHITE_CODE)
            guess = self.random.choice([WHITE_CODE, WHITE_CODE, MISS])
            await self.ask("guess", match=match, round=1, turn=each["turn"] or 1, guess=guess)
            await self.ask(self.random.choice(["rematch", "rematch", "watch", "watch", "resign"]), match=match)

    async def challenge(self):
        await self.ask("create", opponent=self.somebody(), rated=True, settings={"clock": None})

    async def queue(self):
        await self.ask("queue", settings={"clock": None})

    async def meddle(self):
        await self.ask("block", player=self.somebody(), blocked=self.random.random() < 0.3)
        await self.ask("rename", name=f"Racer {self.random.randrange(100)}")

    async def organise(self):
        for each in (await self.ask("tournaments")).get("tournaments", ()):
            await self.ask("join_tournament", tournament=each["tournament"])
        own = (await self.ask("tournaments", mine=True)).get("tournaments", ())
        own = [each["tournament"] for each in own if each["organiser"]["tag"] == self.tag]
        if not own and self.random.random() < 0.3:
            await self.ask("create_tournament", name="Race", format="round_robin", pause=0, rated=True)
        for id in own:
            table = await self.ask("tournament", tournament=id, follow=True)
            if len(table.get("standings", ())) >= 4:
                await self.ask("start_tournament", tournament=id)
            matches = [each["match"] for each in table.get("pairings", ()) if each["match"]]
            for match in matches[:2]:
                await self.ask("correct_result", tournament=id, match=match, award=self.random.choice(AWARDS))

    def somebody(self):
        return self.random.choice(self.race.racers).tag


class Race:
    def __init__(self, nodes, seed):
        self.nodes = nodes
        self.seed = seed
        self.racers = [Racer(self, number) for number in range(PLAYERS)]
        self.answers = Counter()
        self.answered = asyncio.Event()
        self.is_over = False

    async def run(self):
        await asyncio.gather(*(racer.sign_in() for racer in self.racers))
        async with asyncio.TaskGroup() as group:
            for racer in self.racers:
                group.create_task(racer.run())
            await asyncio.gather(*(self.moderate(Random(f"{self.seed} host {number}")) for number in range(2)))
            self.is_over = True

    async def moderate(self, random):
        admin = Admin(self.nodes[0].db)
        for number in range(1, BANS + 1):
            while self.answers.total() < number * REQUESTS_A_BAN:
                self.answered.clear()
                await self.answered.wait()
            await random.choice([admin.ban, admin.erase])(random.choice(self.racers).tag)


@pytest.fixture
def long_patience(monkeypatch):
    """The nodes share this process, which a busy machine can stall while it holds a lock.

    So only a wait that never ends may be given up. PostgreSQL still finds and logs every deadlock.
    """
    monkeypatch.setattr(driver, "_NODE", postgres_pool.Timeouts(lock=PATIENCE, statement=PATIENCE))
    monkeypatch.setattr(driver, "LOOK_SECONDS", PATIENCE)
    monkeypatch.setattr(postgres_pool, "SILENCE_SECONDS", PATIENCE)


@pytest.mark.usefixtures("long_patience")
@pytest.mark.parametrize("seed", [1, 2])
async def test_bans_erasures_corrections_and_match_ends_race_with_no_deadlock(
    postgres, postgres_url, redis, new_host, cleanup, seed
):
    logged_before = len(postgres.log())
    nodes = [await new_host(postgres_url, redis=redis.url, clock=Clock()) for _ in range(2)]
    race = Race(nodes, seed)
    await race.run()

    assert "deadlock" not in postgres.log()[logged_before:]
    assert {"guess", "resign", "correct_result", "rematch", "join", "block"} <= race.answers.keys()
    assert not {"unavailable", "internal"} & race.answers.keys()
    database = await asyncpg.connect(postgres_url)
    cleanup.push_async_callback(database.close)
    erased = "(SELECT key FROM players WHERE key > 0 AND search_name IS NULL)"
    for wrong in (
        "seats JOIN players ON key = player WHERE banned AND ended_at IS NULL",
        f"ratings WHERE player IN {erased}",
        f"tallies WHERE player IN {erased}",
        f"versus WHERE player IN {erased} OR opponent IN {erased}",
        f"chat JOIN seats USING (match, seat) WHERE player IN {erased} AND line <> ''",
        "ratings WHERE matches <> (SELECT count(*) FROM rating_log WHERE player = ratings.player)",
    ):
        assert await database.fetchval(f"SELECT count(*) FROM {wrong}") == 0, wrong
    decided = await database.fetchval("SELECT count(*) FROM matches WHERE outcome <> 'aborted'")
    assert await database.fetchval("SELECT sum(count) FROM tallies WHERE player < -3") == decided > 0
