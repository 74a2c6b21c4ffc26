"""A careless player against a busy opponent: the server must store exactly the moves that were meant."""

import asyncio
import random

import pytest
from playwright.async_api import expect

from logik_protocol.variants import VARIANTS
from tests.browser.tab import site

MATCHES = 3
ROWS = 2
WORDS = "sorry", "really", "r u there", "nice 1", "cheers", "hurry", "good game", "brr", "wait 4 me"


class Evening:
    """Ada plays in the browser; her bare connection only looks. `meant` holds her moves by match and turn."""

    def __init__(self, tab, ada, bo, match, rules, seed):
        self.tab = tab
        self.ada = ada
        self.bo = bo
        self.match = match
        self.rules = rules
        self.random = random.Random(seed)
        self.meant = {}
        self.said = []

    def row(self):
        """Never in Bo's colour, so that no match ends early."""
        colours = [*range(self.rules.colours - 1)]
        if self.rules.empty == "peg":
            colours += [None] * 4
        return self.random.choices(colours, k=self.rules.pegs)

    def typed(self, row):
        return "".join("-" if peg is None else str(peg + 1) for peg in row)

    async def words_at_the_row(self):
        await self.tab.type(self.random.choice(WORDS) + "\n")

    async def chat(self):
        first, second = self.random.sample(WORDS, 2)
        await self.tab.type(f"t{first}")
        await self.random.choice([lambda: self.tab.button("Send").dblclick(), lambda: self.tab.press("Enter")])()
        await self.tab.type(f"{second}\n")
        self.said += first, second
        await self.tab.press("Escape")

    async def row_in_the_chat(self):
        await self.tab.type(f"t{self.typed(self.row())}\n\n")
        await self.tab.press("ControlOrMeta+a", "Backspace", "Escape")

    async def be_renamed_at(self):
        renaming = self.bo.ok("rename", name=self.random.choice(["Ada", "Bo", "Bob"]))
        await asyncio.gather(renaming, self.bo.ok("chat", match=self.match, text="hm"), self.chat())

    async def fidget(self):
        acts = self.words_at_the_row, self.words_at_the_row, self.chat, self.row_in_the_chat, self.be_renamed_at
        await self.random.choice(acts)()

    async def bo_moves(self, turn):
        if turn:
            await self.bo.guess(self.match, turn, [self.rules.colours - 1] * self.rules.pegs)
        else:
            await self.bo.set_code(self.match, [self.rules.colours - 1] + [0] * (self.rules.pegs - 1))

    async def move(self, turn):
        """Bo moves while the row is made, so the page has moved on by the time that the last act is repeated."""
        tab = self.tab
        await tab.says(f"Turn {turn} of" if turn else "set your secret code")
        await self.random.choice([lambda: tab.type(" \n"), lambda: tab.press("Shift", "Enter"), self.fidget])()
        row = self.meant[self.match, turn] = self.row()
        await tab.press("ArrowLeft", "Escape")
        await tab.type(self.typed(row))
        await asyncio.gather(self.bo_moves(turn), self.fidget())
        assert await self.stored(self.match, turn) is None, "the row was played before Ada locked it in"

        # No hand is as quick as this script, whose Enter would pass for a repeat of the one that ended its words.
        await tab.press("Shift")
        by_key = self.random.random() < 0.5
        await (tab.page.keyboard.down("Enter") if by_key else tab.click("Guess" if turn else "Set code"))
        await tab.says("It is a draw" if turn == ROWS else f"Turn {turn + 1} of")
        await (tab.press("Enter") if by_key else tab.click_again())
        await expect(tab.status).to_be_visible()

    async def rematch(self):
        """It begins in the middle of a word, at the chat or at the row, whose tail is a random row and Enter."""
        in_chat = self.random.random() < 0.5
        await self.tab.click("Rematch")
        await expect(self.tab.button("Withdraw offer")).to_be_visible()
        await self.tab.type("tbette" if in_chat else "bette")
        self.match = (await self.bo.ok("rematch", match=self.match))["match"]
        await self.bo.ok("watch", match=self.match)
        await self.tab.says("set your secret code")
        await self.tab.type("r\n")
        if in_chat:
            self.said.append("better")
            await self.tab.press("Escape")

    async def stored(self, match, turn):
        state = await self.ada.state(match)
        for board in state["boards"]:
            if turn == 0 and board["maker"] == state["seat"]:
                return board["code"]
            if turn > 0 and board["breaker"] == state["seat"]:
                return board["rows"][turn - 1]["guess"] if turn <= len(board["rows"]) else board["pending"]
        return None


@pytest.mark.parametrize(("variant", "seed"), [("logik", 1), ("mastermind-advanced", 2)])
async def test_every_stored_move_was_meant(host, browse, variant, seed):
    match, ada, bo = await host.duel(codes=None, variant=variant, rows=ROWS)
    await bo.ok("watch", match=match)
    tab = await browse(f"{site(host)}m/{match}", ada.token)
    evening = Evening(tab, ada, bo, match, VARIANTS[variant], seed)
    for number in range(MATCHES):
        if number:
            await evening.rematch()
        for turn in range(ROWS + 1):
            await evening.move(turn)

    assert {move: await evening.stored(*move) for move in evening.meant} == evening.meant
    await expect(tab.page.locator(".unsent")).to_be_hidden()
    assert [line["text"] for line in await bo.heard("chat") if line["player"]["id"] == ada.id] == evening.said
