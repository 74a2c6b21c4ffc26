"""A player's notes are their own, and outlast the page."""

from playwright.async_api import expect

from tests.browser.match.seats import Duel
from tests.browser.tab import PHONE, site
from tests.browser.tap import tapped


async def test_a_tap_rules_a_colour_out_and_a_second_makes_it_certain(host, browse):
    ada = (await Duel.begin(host, browse, device=PHONE)).tab
    await expect(ada.page.get_by_role("group", name="Notes")).to_be_hidden()
    for name in "Notes", "All slots: red", "Slot 1: blue", "Slot 1: blue, ruled out", "Slot 2: green", "Notes":
        await ada.button(name).tap()
    for name in "red, ruled out", "blue, certain", "green":
        await expect(ada.button(name)).to_be_visible()
    await ada.button("blue, certain").tap()
    for name in "red, ruled out", "blue", "green, ruled out":
        await expect(ada.button(name)).to_be_visible()


async def test_held_pegs_start_the_next_row_and_are_not_played_by_themselves(host, browse):
    duel = await Duel.begin(host, browse)
    ada = duel.tab
    await ada.type("12345\n")
    await duel.answer(1)
    await ada.type("/hold 12345\n\n/hold 24\n")
    await ada.holds("Re - Bl - Pu")
    for name in "green", "black", "Guess":
        await ada.click(name)
    await duel.answer(2)
    await ada.holds("Re - Bl - Pu")
    await ada.type("77\n")
    await duel.answer(3)
    assert await duel.guesses() == ["12345", "16385", "17375"]


async def test_two_tabs_share_notes_but_not_the_rows_that_wait(host, browse):
    duel = await Duel.begin(host, browse)
    other = await browse(f"{site(host)}m/{duel.match}", beside=duel.tab)
    await other.says("Turn 1")
    await duel.tab.type("/out 3\n11223\n34455\n")
    await expect(other.button("blue, ruled out")).to_be_visible()
    await other.type("1")
    for tab in other, duel.tab:
        await tab.page.reload()
    await expect(duel.tab.waiting).to_have_count(1)
    await expect(other.button("blue, ruled out")).to_be_visible()
    await expect(other.waiting).to_have_count(0)


async def test_notes_outlast_the_tab_and_never_reach_the_server(host, browse):
    match, white, _ = await host.duel()
    ada, tap = await tapped(browse, white.token)
    await ada.page.goto(f"{site(host)}m/{match}")
    await ada.says("Turn 1")
    await ada.type("/out 38\n/out green @2\n/sure 5 @1\n/hold 1\n12")
    await ada.holds("Re Ye - - -")
    assert set(tap.asked) <= {"hello", "visible", "watch", "inbox", "ping"}

    again = await browse(f"{site(host)}m/{match}", beside=ada)
    await ada.page.close()
    await again.holds("Re Ye - - -")
    await again.press("F2")
    notes = again.page.get_by_role("group", name="Notes")
    await expect(notes.locator(".out")).to_have_count(2 * 6 + 1)
    await expect(again.button("Slot 1: purple, certain")).to_be_visible()
    await expect(again.button("Hold slot 1")).to_have_attribute("aria-pressed", "true")


async def test_forgetting_a_player_removes_their_notes(host, browse):
    ada = (await Duel.begin(host, browse)).tab
    stored = "Object.keys(localStorage).filter(key => key.includes('entries')).length"
    await ada.type("/out 3\n")
    assert await ada.page.evaluate(stored) == 1
    await ada.page.locator(".account").click()
    await ada.click("Forget this player")
    await ada.dialog.get_by_role("button", name="Forget only here", exact=True).click()
    await expect(ada.page.locator(".account")).to_contain_text("Guest")
    assert await ada.page.evaluate(stored) == 0
