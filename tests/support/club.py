"""A tournament's organiser and players, as bare peers."""

import asyncio

from tests.support.host import MISS, WHITE_CODE
from tests.support.peer import PATIENCE


class Club:
    """`players` are by name: P0, P1 and so on."""

    def __init__(self, host):
        self.host = host
        self.players = {}

    async def open(self, count, format="swiss", pause=0, **fields):
        self.organiser = await self.host.player("Org")
        created = await self.organiser.ok("create_tournament", name="Club night", format=format, pause=pause, **fields)
        self.id = created["tournament"]
        for _ in range(count):
            await self.enter()
        return self

    async def enter(self):
        name = f"P{len(self.players)}"
        self.players[name] = await self.host.player(name)
        await self.players[name].ok("join_tournament", tournament=self.id)
        return self.players[name]

    async def organise(self, kind, **fields):
        return await self.organiser.ok(kind, tournament=self.id, **fields)

    async def start(self):
        await self.organise("start_tournament")
        return await self.look()

    async def look(self, **fields):
        return await self.organise("tournament", **fields)

    async def after(self, round):
        """The tournament once that round is behind it. The next one is paired in the background."""
        async with asyncio.timeout(PATIENCE):
            while (found := await self.look())["round"] <= round and found["status"] != "over":
                await asyncio.sleep(0.005)
        return found

    async def sit_out_the_pause(self, round):
        """Like `after`, and lets the time pass that it takes."""
        async with asyncio.timeout(PATIENCE):
            while (found := await self.look())["round"] <= round and found["status"] != "over":
                await self.host.clock.advance(1 if found["next_round_in"] else 0.1)
        return found

    async def play(self, pairing, winner):
        """`winner` is a seat, or `None` for a draw."""
        seated = self.seated(pairing)
        for player in seated:
            await player.set_code(pairing["match"], WHITE_CODE)
        for seat, player in enumerate(seated):
            await player.guess(pairing["match"], 1, WHITE_CODE if winner in (seat, None) else MISS)

    async def play_round(self):
        """The lower number wins."""
        for pairing in games(await self.look()):
            if pairing["award"] is None:
                await self.play(pairing, names(pairing).index(min(names(pairing))))

    def seated(self, pairing):
        return [self.players[name] for name in names(pairing)]

    async def come_back(self):
        """After a restart."""
        self.organiser = await self.host.again(self.organiser)
        self.players = {name: await self.host.again(player) for name, player in self.players.items()}


def names(pairing):
    return [player["name"] for player in pairing["players"]]


def games(found):
    return [pairing for pairing in found["pairings"] if pairing["match"]]


def byes(found):
    return [names(pairing)[0] for pairing in found["pairings"] if not pairing["match"]]


def column(found, field):
    return {each["player"]["name"]: each[field] for each in found["standings"]}
