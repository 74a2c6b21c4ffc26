"""Bundled clients that play rated matches through whatever is done to their servers, and an account of it."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from random import Random

from logik_client import connect
from logik_protocol import Settings, random_code
from logik_protocol.messages.replies import LeaderboardPage, MatchPage
from logik_protocol.messages.requests import Leaderboard, Unfinished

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
        self._tasks = self._start()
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
                    rated[player.id] += not state.result.ratings[seat].repeated
                match.leave()
            pages = [Leaderboard(SETTINGS.variant, page=page) for page in range(1, self.players // 25 + 3)]
            table = [each for page in pages for each in (await auditor.request(page, LeaderboardPage)).standings]
            assert {each.player.id: each.matches for each in table if each.player.id in rated} == rated
        return len(seats)

    def _start(self):
        return [asyncio.create_task(self._play(client)) for client in self._clients]

    async def _play(self, client):
        while not self._stopping:
            self._waiting.add(asyncio.current_task())
            match = await client.queue(SETTINGS)
            self._waiting.remove(asyncio.current_task())
            await self._play_match(match)

    async def _play_match(self, match):
        played = self.acknowledged[match.id, match.state.seat] = []
        async for prompt in match.prompts():
            await match.play(prompt, pegs := random_code(match.state.rules, self.random))
            played.append(pegs)
            self.moves += 1
        assert match.faults == []
        match.leave()


class League(Crowd):
    """Its first player organises one rated tournament after another, Swiss and round robin by turns, and all play."""

    async def settle(self):
        """Also holds each tournament to its matches: every one is in exactly one pairing, and gave the right points."""
        matches = await super().settle()
        paired = Counter()
        for id in self.tournaments:
            for placing in await (await self._clients[0].tournament(id)).standings():
                opponents = [game.opponent.id for game in placing.games if game.opponent]
                assert [game.round for game in placing.games] == list(range(1, len(placing.games) + 1))
                assert len(set(opponents)) == len(opponents) >= len(placing.games) - 1
                points = [self._points.get((game.match, game.seat), 1) for game in placing.games]
                assert [game.points for game in placing.games] == points and placing.points == sum(points)
                paired.update((game.match, game.seat) for game in placing.games if game.match)
        assert paired == dict.fromkeys(self.acknowledged, 1)
        assert not any([(await client.request(Unfinished(), MatchPage)).matches for client in self._clients])
        return matches

    def _start(self):
        self.tournaments, self._points = [], {}
        return [asyncio.create_task(self._organise())]

    async def _organise(self):
        while not self._stopping:
            format = ("swiss", "round_robin")[len(self.tournaments) % 2]
            tournament = await self._clients[0].create_tournament("League", format, SETTINGS, pause=0, rated=True)
            self.tournaments.append(tournament.id)
            entries = [await client.tournament(tournament.id) for client in self._clients]
            await asyncio.gather(*(entry.join() for entry in entries))
            await asyncio.gather(tournament.start(), *map(self._play_through, entries))

    async def _play_through(self, tournament):
        async for match in tournament.matches():
            await self._play_match(match)
            winner = match.state.result.winner
            self._points[match.id, match.state.seat] = 0.5 if winner is None else float(winner == match.state.seat)


async def kill_repeatedly(server, kills, seed=0):
    """Gives the matches played, the moves acknowledged and the tournaments finished."""
    random = Random(seed)
    async with Crowd(server.url, 20, seed) as crowd, League(server.url, 7, seed) as league:
        for _ in range(kills):
            await crowd.plays(random.randrange(1, 400))
            await server.kill()
            await server.start()
        matches = sum(await asyncio.gather(crowd.settle(), league.settle()))
        return matches, crowd.moves + league.moves, len(league.tournaments)
