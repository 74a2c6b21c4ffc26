"""A duel with Ada in the browser, and bare connections for her and for Bo."""

from playwright.async_api import expect

from tests.browser.tab import site
from tests.support.host import CODES, MISS
from tests.support.peer import board


class Duel:
    def __init__(self, tab, match, white, black):
        self.tab = tab
        self.match = match
        self.white = white
        self.black = black

    @classmethod
    async def begin(cls, host, browse, codes=CODES, device=None, url=None, **settings):
        match, white, black = await host.duel(codes=codes, **settings)
        await black.ok("watch", match=match)
        tab = await browse(f"{url or site(host)}m/{match}#player={white.token}", **device or {})
        await expect(tab.page.locator(".palette")).to_be_visible()
        return cls(tab, match, white, black)

    async def guesses(self, round=1):
        """Ada's, as the server has them and as she would type them."""
        own = board(await self.white.state(self.match), 0, round)
        rows = [*(row["guess"] for row in own["rows"]), own["pending"]]
        return [keys_of(row) for row in rows if row]

    async def code(self):
        return keys_of(board(await self.white.state(self.match), 1)["code"])

    async def answer(self, *turns, guess=MISS):
        """Bo guesses in each turn, once Ada has."""
        for turn in turns:
            await self.black.next("guessed", seat=0, turn=turn)
            await self.black.guess(self.match, turn, guess)
        await self.tab.says(f"Turn {turn + 1} of")


def keys_of(row):
    return "".join("-" if peg is None else str((peg + 1) % 10) for peg in row)
