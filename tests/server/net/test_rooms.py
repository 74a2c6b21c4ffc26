"""Whole rooms behind one address, under the default limits. Any refusal fails the test."""

import asyncio
import random
import re
from contextlib import suppress

import pytest

from logik_protocol.messages.tournaments import MAX_PLAYERS
from logik_protocol.settings import Settings, resolve
from logik_server.embedding import Limits
from tests.support.host import MISS, WHITE_CODE

pytestmark = pytest.mark.slow

ROUNDS = 3
GAME_SECONDS = 30
BROWSERS_SOCKETS = 6


@pytest.fixture
async def host(new_host):
    return await new_host(limits=Limits())


async def answer(peer, kind, **fields):
    """For as long as the server says that it is holding the request back."""
    id = await peer.send(kind, **fields)
    while True:
        with suppress(TimeoutError):
            reply = await peer.next("ok", "error", id=id)
            assert reply["type"] == "ok", reply
            return reply
        assert peer.log[-1]["type"] == "held_back"


class Browser:
    """Asks what a tournament's page does. A projector has no name."""

    def __init__(self, host, tournament, name=None):
        self._host, self._tournament = host, tournament
        self._who = {"name": name} if name else {"guest": True}

    async def connect(self):
        """An earlier connection is left open, as the server sees it after the wifi has dropped."""
        self.peer = await self._host.player(**{"name": None, "text": True} | self._who)
        if self.peer.token:
            self._who = {"token": self.peer.token}
        await self.look()

    async def look(self):
        self.page = await answer(self.peer, "tournament", tournament=self._tournament, follow=True)
        if self.peer.token:
            await answer(self.peer, "inbox")

    async def enter(self):
        await answer(self.peer, "join_tournament", tournament=self._tournament)

    async def sit_down(self):
        await self.look()
        self.match = self.page["own"]["games"][-1]["match"]
        await answer(self.peer, "watch", match=self.match)
        await self.peer.set_code(self.match, WHITE_CODE)
        await answer(self.peer, "chat", match=self.match, text="Good luck")

    async def guess(self):
        await answer(self.peer, "watch", match=self.match)
        await self.peer.guess(self.match, 1, MISS if self.page["own"]["games"][-1]["seat"] else WHITE_CODE)


async def everyone(browsers, action):
    await asyncio.gather(*map(action, browsers))


async def test_a_full_tournament_is_held_from_start_to_end(host):
    organiser = await host.player("Org")
    id = (await organiser.ok("create_tournament", name="Open", format="swiss", rounds=ROUNDS))["tournament"]
    projector = Browser(host, id)
    players = [Browser(host, id, f"P{number}") for number in range(MAX_PLAYERS)]
    await everyone([projector, *players], Browser.connect)
    await everyone(players, Browser.enter)
    for round in range(1, ROUNDS + 1):
        await organiser.ok("start_tournament", tournament=id, round=round)
        await everyone(players, Browser.sit_down)
        if round == 2:
            await everyone([projector, *players], Browser.connect)
        await everyone(players, Browser.guess)
        await everyone([projector, *players], Browser.look)
        host.clock.jump(30)
    assert projector.page["about"]["cause"] == "completed"
    assert projector.page["standings"][0]["points"] == ROUNDS
    assert {len(each.page["own"]["games"]) for each in players} == {ROUNDS}


async def test_a_full_room_loads_the_page_at_once(host):
    page = (await host.get("/t/any"))[2].decode()
    (folder,) = set(re.findall(r"static-\w+", page))
    files = set(re.findall(r"[\w/-]+\.(?:js|css|json)\b", page.replace(f"/{folder}/", " ")))
    paths = [f"/{folder}/{file}" for file in sorted(files) if (await host.get(f"/{folder}/{file}"))[0] == 200]
    assert len(paths) > 50

    async def fetch(some):
        reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
        for path in some:
            writer.write(f"HEAD {path} HTTP/1.1\r\nHost: x\r\nConnection: keep-alive\r\n\r\n".encode())
            assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 200")
        writer.close()

    shares = [paths[socket::BROWSERS_SOCKETS] for socket in range(BROWSERS_SOCKETS)]
    await asyncio.gather(*map(fetch, shares * (MAX_PLAYERS + 1)))


async def play_with_the_coach(pupil):
    match = await pupil.create(settings={"mode": "solo", "variant": "codebreaker-easy"}, coach=True)
    pupil.forget()
    for turn in range(1, 11):
        move = {"match": match, "round": 1, "turn": turn}
        guess = (await answer(pupil, "suggest", **move))["guess"] if turn > 1 else random.sample(range(5), 3)
        await answer(pupil, "review", **move, guess=guess)
        await pupil.guess(match, turn, guess)
        if (await pupil.next("revealed", match=match))["rows"][0]["black"] == 3:
            break
    return await answer(pupil, "analyse", match=match)


async def test_a_class_plays_with_the_coach_back_to_back(host):
    """For more games than come in one burst, so that every count is shown to come back as fast as it is spent."""
    pupils = [await host.player() for _ in range(40)]
    for _ in range(31):
        for reply in await asyncio.gather(*map(play_with_the_coach, pupils)):
            assert reply["analysis"]["boards"][0]["rows"]
        host.clock.jump(GAME_SECONDS)


async def test_a_class_has_storage_for_eight_hours_of_such_games(host):
    terms = resolve(Settings(mode="solo"))
    for _ in range(8 * 3600 // GAME_SECONDS):
        for _pupil in range(40):
            host.node.budgets.reserve_match("127.0.0.1", terms)
        host.clock.jump(GAME_SECONDS)
    assert await play_with_the_coach(await host.player())
