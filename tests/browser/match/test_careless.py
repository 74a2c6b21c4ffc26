"""For any keys, at any timing of replies, the server stores just the rows that were shown at an Enter."""

import asyncio
import random

import pytest
from playwright.async_api import expect

from logik_protocol.colours import COLOURS
from logik_protocol.variants import VARIANTS
from tests.browser.match.seats import keys_of
from tests.browser.tab import site
from tests.browser.tap import tapped
from tests.support.peer import PATIENCE

ROWS = 6
KEYS = *"1234-9q ", "Enter", "Enter", "Escape", "Escape", "Backspace", "ArrowUp", "ArrowLeft", "Delete"
DIGITS = {colour.name: colour.key for colour in COLOURS} | {"empty": "-"}

# It reads the page as a person would, just before and after each key. A row counts from the Enter at which it left
# the slots to wait in its line, until it is seen to leave that line for the slots again.
WATCH = """() => {
  window.entered = {};
  const turnOf = (row) => (row?.closest(".code") ? "0" : row?.querySelector(".number").textContent);
  const waiting = () => [...document.querySelectorAll(".queued")].map(turnOf);
  let before;
  addEventListener("keydown", () => {
    const making = document.querySelector(".making");
    const slots = [...document.querySelectorAll(".slot")].map((slot) => slot.ariaLabel.split(": ")[1]);
    before = { turn: turnOf(making), slots, extra: making?.querySelector(".extra")?.textContent, waiting: waiting() };
  }, { capture: true });
  addEventListener("keydown", ({ key }) => {
    if (key === "Enter" && waiting().includes(before.turn)) entered[before.turn] = [...before.slots, before.extra];
    for (const turn of before.waiting) if (!waiting().includes(turn)) delete entered[turn];
  });
}"""


class Opponent:
    """Bo's rows are of a colour that Ada never types, so only the last row ends the match."""

    def __init__(self, peer, match, rules):
        self.peer = peer
        self.match = match
        self.row = [rules.colours - 1] * rules.pegs

    async def move_if_due(self):
        prompt = (await self.peer.state(self.match))["prompt"]
        if prompt and 1 in prompt["seats"] and prompt["turn"]:
            await self.peer.guess(self.match, prompt["turn"], self.row)
        elif prompt and 1 in prompt["seats"]:
            await self.peer.set_code(self.match, self.row)
        return prompt


@pytest.mark.parametrize(("variant", "seed"), [("logik", 1), ("logik", 2), ("mastermind-advanced", 3)])
async def test_the_rows_that_are_stored_are_those_that_were_shown_at_an_enter(host, browse, variant, seed):
    chance = random.Random(seed)
    rules = VARIANTS[variant]
    match, white, black = await host.duel(codes=None, variant=variant, rows=ROWS)
    bo = Opponent(black, match, rules)
    ada, tap = await tapped(browse, white.token)
    await ada.page.goto(f"{site(host)}m/{match}")
    await ada.says("set your secret code")
    await ada.page.evaluate(WATCH)
    tap.holding = {"guess", "set_code"}

    for _burst in range(60):
        row = [*chance.choices("1234", k=rules.pegs), "Enter"]
        await ada.press(*chance.choice([row, ["Escape", *row], chance.choices(KEYS, k=4), chance.choices(KEYS)]))
        if chance.random() < 0.2:
            await bo.move_if_due()
        if tap.held and chance.random() < 0.3:
            tap.release()
    async with asyncio.timeout(PATIENCE):
        while await ada.waiting.count() and await bo.move_if_due():
            if tap.held:
                tap.release()
    await expect(ada.waiting).to_have_count(0)

    boards = {each["breaker"]: each for each in (await white.state(match))["boards"]}
    stored = [boards[1]["code"], *(row["guess"] for row in boards[0]["rows"]), boards[0]["pending"]]
    entered = await ada.page.evaluate("entered")
    shown = {int(turn): "".join(DIGITS[name] for name in row if name) for turn, row in entered.items()}
    assert len(shown) > 3
    assert {turn: keys_of(row) for turn, row in enumerate(stored) if row} == shown
