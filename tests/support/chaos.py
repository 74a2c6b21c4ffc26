"""Bundled clients that play rated matches through whatever is done to their servers, and an account of it."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from random import Random

from logik_client import connect
from logik_protocol import Settings, random_code
from logik_protocol.messages.replies import LeaderboardPage
from logik_protocol.messages.requests import Leaderboard

SETTINGS = Settings(variant="codebreaker-easy", clock=60)


class Crowd:
    def __init__(self, url, players, seed=0):
        self.url, self.players, self.random = url, players, Random(seed)
        self.acknowledged = {}
        self.moves = 0
        self._stopping = False
        self._waiting = set()

    async def __aenter__(self):
        self._stack = AsyncExitStack()
        self._clients = [
            await self._stack.enter_async_context(connect(self.url, name="P")) for _ in range(self.players)
        ]
        self._tasks = [asyncio.create_task(self._play(client)) for client in self._clients]
        return self

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._stack.aclose()

    async def plays(self, moves):
        """Wait for that many more moves to be acknowledged."""
        wanted = self.moves + moves
        async with asyncio.timeout(60):
            while self.moves < wanted:
                for task in self._tasks:
                    assert not task.done(), task.result()
                await asyncio.sleep(0.002)

    async def settle(self):
        """Let every match finish, then hold the store to what the players were told. Gives the number of matches."""
        self._stopping = True
        async with asyncio.timeout(60):
            # One player may be left in the queue with nobody to play.
            while sum(not task.done() for task in self._tasks) > 1 or not all(
                task.done() or task in self._waiting for task in self._tasks
            ):
                await asyncio.sleep(0.01)
        for task in self._tasks:
            assert not task.done() or task.result() is None

        async with connect(self.url) as auditor:
            rated, seats = Counter(), Counter(id for id, _ in self.acknowledged)
            assert set(seats.values()) == {2}
            for id in seats:
                match = await auditor.watch(id)
                state = match.state
                assert match.faults == [] and state.result.reason in ("cracked", "both_cracked", "out_of_rows")
                for seat, player in enumerate(state.players):
                    stored = [state.board(1 - seat).code, *(row.guess for row in state.board(seat).rows)]
                    assert stored == self.acknowledged[id, seat]
                    rated[player.id] += 1
                match.leave()
            pages = [Leaderboard(SETTINGS.variant, page=page) for page in range(1, self.players // 25 + 2)]
            table = [each for page in pages for each in (await auditor.request(page, LeaderboardPage)).standings]
            assert {each.player.id: each.matches for each in table} == rated
        return len(seats)

    async def _play(self, client):
        while not self._stopping:
            self._waiting.add(asyncio.current_task())
            match = await client.queue(SETTINGS)
            self._waiting.remove(asyncio.current_task())
            played = self.acknowledged[match.id, match.state.seat] = []
            async for prompt in match.prompts():
                await match.play(prompt, pegs := random_code(match.state.rules, self.random))
                played.append(pegs)
                self.moves += 1
            assert match.faults == []
            match.leave()


async def kill_repeatedly(server, kills, seed=0):
    """Gives the matches played and the moves acknowledged."""
    random = Random(seed)
    async with Crowd(server.url, 20, seed) as crowd:
        for _ in range(kills):
            await crowd.plays(random.randrange(1, 400))
            await server.kill()
            await server.start()
        return await crowd.settle(), crowd.moves
