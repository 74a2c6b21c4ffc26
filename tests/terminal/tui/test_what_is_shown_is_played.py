"""For any keys, at any timing of replies, the server stores just the rows that the screen showed at an Enter.

The test knows only what a player sees. Without colour, that is all in the text.
"""

import re
from collections import deque
from random import Random

import pytest

from logik_protocol import Settings
from logik_protocol.colours import COLOURS
from logik_protocol.messages.replies import Ok
from logik_protocol.messages.requests import Ping
from tests.support.host import BLACK_CODE
from tests.support.terminal import ESC, F4, F8, LEFT, UP, terminal

STEPS = 120
ROWS = 6
PEGS = {colour.marker: peg for peg, colour in enumerate(COLOURS)}
ROW = r"((?:[ \[](?:[A-Z][a-z]|__|--)[ \]]){5}) *(\S*)"
STRAY_KEYS = ESC, ESC, UP, LEFT, F4, F8, "\x7f", "\r", "red ", "t", "9", "3"


class Gate:
    """Keeps back all that the server sends, but for the answer to a ping and what is let through before it."""

    def __init__(self, proxy, client):
        self.held, self._client = deque(), client
        self._ping, self._count = None, 0
        proxy.up, proxy.down = self._up, self._down

    async def let_through(self, count):
        self._count = count
        await self._client.request(Ping(), Ok)

    def _up(self, message):
        self._ping = message["id"] if message["type"] == "ping" else self._ping
        return [message]

    def _down(self, message):
        if self._ping and message.get("id") == self._ping:
            return [*(self.held.popleft() for _ in range(min(self._count, len(self.held)))), message]
        self.held.append(message)
        return []


class Player:
    """`entered` has, by round and turn, the row that was shown at an Enter and not seen to be taken back."""

    def __init__(self, screen):
        self.screen, self.entered = screen, {}

    def rows(self):
        """The pegs and the label of each of the player's own rows."""
        text = self.screen.text
        if "Press Esc" in text or "until you press Esc" in text:
            return {}
        round = int(found[1]) if (found := re.search(r"Round (\d) of", text)) else 1
        lines = text.splitlines()
        own = [line[20 if "Solo" in text else 39 :] for line in lines[5 : 5 + ROWS]]
        rows = {}
        for turn, line in enumerate([lines[3][:39], *own]):
            if (found := re.search(ROW, line)) and (turn or found[2] or "Set your code" in text):
                rows[round, turn] = [PEGS.get(marker) for marker in re.findall(r"[\w-]{2}", found[1])], found[2]
        return rows

    def waiting(self):
        return [place for place, (_, label) in self.rows().items() if label in ("waiting", "held")]

    async def press(self, key):
        before, waiting = self.rows(), self.waiting()
        drafts = {place: pegs for place, (pegs, label) in before.items() if not label and None not in pegs}
        if key == "\r" and not re.search(r"\n> ", self.screen.text):
            self.entered |= {place: pegs for place, pegs in drafts.items() if max(pegs) < 8}
        self.screen.type(key)
        await self.screen.pilot.pause(0)
        await self.screen.pilot.pause(0)
        for place in waiting if key == ESC else ():
            if place not in self.waiting():
                del self.entered[place]


async def move_if_due(rival, id):
    prompt = (await rival.state(id))["prompt"]
    if prompt and 1 in prompt["seats"] and prompt["turn"]:
        await rival.guess(id, prompt["turn"], [7] * 5, prompt["round"])
    elif prompt and 1 in prompt["seats"]:
        await rival.set_code(id, BLACK_CODE, prompt["round"])
    return prompt and 1 in prompt["seats"]


def stored_in(state):
    rows = {}
    for board in state["boards"]:
        guesses = [*(row["guess"] for row in board["rows"]), *filter(None, [board["pending"]])]
        own = dict(enumerate(guesses, start=1)) if board["breaker"] == 0 else {0: board["code"]}
        rows |= {(board["round"], turn): pegs for turn, pegs in own.items()}
    return rows


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("mode", ["duel", "alternating", "solo"])
async def test_the_rows_that_are_stored_are_those_shown_at_an_enter(host, proxy, monkeypatch, mode, seed):
    monkeypatch.setenv("NO_COLOR", "1")
    random = Random(f"{mode} {seed}")
    client, rival = await host.client("Ada", proxy.url), await host.player("Bo")
    settings = Settings(mode=mode, rows=ROWS, **({"rounds": 8} if mode == "alternating" else {}))
    match = await client.create(settings, coach=mode == "solo")
    if mode != "solo":
        await rival.ok("join", match=match.id)
    async with terminal(lambda navigator: navigator.show_match(client, match)) as screen:
        await screen.shows("enter play")
        gate, player = Gate(proxy, client), Player(screen)
        for _ in range(STEPS):
            if match.state.result:
                break
            chance = random.random()
            if chance < 0.15:
                await player.press(random.choice(["76553", *("".join(random.choices("1234567", k=5)) for _ in "123")]))
                await player.press("\r")
            elif chance < 0.5:
                await player.press(random.choice(STRAY_KEYS))
            elif chance < 0.75:
                await move_if_due(rival, match.id)
            else:
                await gate.let_through(random.randrange(8))
                await screen.pilot.pause(0)

        while True:
            await gate.let_through(1000)
            await screen.pilot.pause()
            await gate.let_through(0)
            if not (gate.held or await move_if_due(rival, match.id)):
                break
        state = await (await host.player(token=client.token)).state(match.id)
        round = state["prompt"]["round"] if state["prompt"] else 99
        stored = stored_in(state)
        last = {each: max(turn for at, turn in stored if at == each) for each, _turn in stored}
        left = [(at, turn) for at, turn in player.entered if at < round and turn > last[at]]
        unplayed = *left, *player.waiting()
        assert stored and stored == {place: pegs for place, pegs in player.entered.items() if place not in unplayed}
