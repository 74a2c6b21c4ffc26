"""The row that is played is the row that the player meant."""

from playwright.async_api import expect

from tests.browser.tab import PHONE, site
from tests.support.peer import board

UNFILLED = "Unfilled slots count as empty. Enter again plays the row as it is."
MISS = [2, 2, 2, 2]


class Duel:
    """Ada is in the browser, in a variant with empty slots. Her page's time passes only when she pauses."""

    def __init__(self, tab, match, white, black):
        self.tab = tab
        self.match = match
        self.white = white
        self.black = black

    @classmethod
    async def begin(cls, host, browse, codes=([0] * 4, [5] * 4), mode="duel", **options):
        match, white, black = await host.duel(codes=codes, variant="mastermind-advanced", mode=mode)
        tab = await browse(f"{site(host)}m/{match}", white.token, **options)
        await expect(tab.status).to_be_visible()
        await tab.stop_time()
        return cls(tab, match, white, black)

    async def locked(self):
        return board(await self.white.state(self.match), 0)["pending"]

    async def plays(self, turn, row):
        await self.tab.says("locked in")
        assert await self.locked() == row
        await self.black.guess(self.match, turn, MISS)
        await self.tab.says(f"Turn {turn + 1}")


async def test_spaces_between_digits_change_nothing_and_a_chosen_gap_needs_no_question(host, browse):
    duel = await Duel.begin(host, browse)
    await duel.tab.type("1 2 3 4\n")
    await duel.plays(1, [0, 1, 2, 3])
    await duel.tab.type("1 - 3 .")
    await duel.tab.page.reload()
    await expect(duel.tab.page.locator(".slots .chosen")).to_have_count(2)
    await duel.tab.press("Enter")
    await duel.plays(2, [0, None, 2, None])


async def test_a_row_that_is_not_as_typed_takes_a_second_deliberate_enter(host, browse):
    duel = await Duel.begin(host, browse)
    ada = duel.tab
    await ada.type("1934")
    await expect(ada.advice).to_contain_text("This game has 6 colours.")
    await ada.page.keyboard.down("Enter")
    await expect(ada.advice).to_contain_text(UNFILLED)
    await ada.pause()
    await ada.page.keyboard.down("Enter")
    await ada.page.keyboard.up("Enter")
    await ada.press("Enter")
    await ada.holds("Re - Bl Or")
    assert await duel.locked() is None
    await ada.type("5\n")
    await expect(ada.advice).to_contain_text("This game has 6 colours. Enter again")
    await ada.press("ArrowLeft", "2", "Enter")
    await duel.plays(1, [0, 1, 2, 3])

    for keys, notice in ("12", UNFILLED), ("3455", "The row was full"):
        await ada.type(f"{keys}\n")
        await expect(ada.advice).to_contain_text(notice)
    assert await duel.locked() is None
    await ada.pause()
    await ada.press("Enter")
    await duel.plays(2, [0, 1, 2, 3])


async def test_a_double_tap_does_not_confirm_unfilled_slots(host, browse):
    duel = await Duel.begin(host, browse, **PHONE)
    ada = duel.tab
    await expect(ada.button("empty").get_by_text("empty")).to_be_visible()
    for name in "red", "empty", "blue", "Guess", "Guess":
        await ada.button(name).tap()
    await expect(ada.advice).to_contain_text("Unfilled slots count as empty. Tap again")
    assert await duel.locked() is None
    await ada.pause()
    await ada.click("Guess")  # Chromium would count a third tap, by its own clock, as part of the first two.
    await duel.plays(1, [0, None, 2, None])


async def test_a_row_typed_while_waiting_is_a_draft_of_the_next_guess(host, browse):
    duel = await Duel.begin(host, browse)
    ada = duel.tab
    await ada.type("1111\n12")
    await duel.plays(1, [0] * 4)
    await ada.pause()
    await ada.type("34\n")
    await ada.says("locked in")
    await ada.type("4321\n")
    await expect(ada.advice).to_contain_text("No move is due yet")
    await duel.plays(2, [0, 1, 2, 3])
    await expect(ada.advice).to_contain_text("Lock it in")
    await ada.holds("Or Bl Ye Re")
    assert await duel.locked() is None
    await ada.press("Backspace", "5", "Enter")
    await duel.plays(3, [3, 2, 1, 4])


async def test_a_draft_of_a_code_never_becomes_a_guess(host, browse):
    duel = await Duel.begin(host, browse, codes=None)
    await duel.tab.type("12")
    await duel.white.set_code(duel.match, MISS)
    await duel.black.set_code(duel.match, MISS)
    await duel.tab.says("Turn 1")
    await duel.tab.type("34\n")
    await expect(duel.tab.keys_owner).to_contain_text("ignored")
    await duel.tab.holds("- - - -")


async def test_a_draft_never_reaches_the_next_round(host, browse):
    duel = await Duel.begin(host, browse, codes=None, mode="alternating")
    ada, match = duel.tab, duel.match
    await duel.white.set_code(match, MISS)
    await ada.says("Waiting for Bo to guess")
    await ada.type("12")
    await expect(ada.keys_owner).to_contain_text("ignored")
    await duel.black.guess(match, 1, MISS)
    await ada.says("Round 2")
    await expect(ada.keys_owner).to_contain_text("Keys go to your row")
    await ada.type("34\n")
    await ada.holds("- - - -")
    await ada.type("56")
    await ada.holds("Pu Gr - -")


async def test_a_phrase_leaves_no_peg_and_a_stray_letter_blocks_nothing(host, browse):
    duel = await Duel.begin(host, browse)
    ada = duel.tab
    await ada.type("1")
    for phrase in "2 min\n", "2m\n", "2 ticks\n", "15 sec", "b4 u go":
        await ada.pause()
        await ada.type(phrase)
        await expect(ada.keys_owner).to_contain_text("words")
        await ada.holds("Re - - -")
    await ada.pause()
    await ada.type("2q")
    await expect(ada.keys_owner).to_contain_text("That key does nothing")
    await ada.type("34\n")
    await expect(ada.advice).to_contain_text("Some keys were ignored. Enter again")
    await ada.pause()
    await ada.press("Enter")
    await duel.plays(1, [0, 1, 2, 3])
    await ada.type("q4321\n")
    await duel.plays(2, [3, 2, 1, 0])
