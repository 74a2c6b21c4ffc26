"""A double click or a double Enter in the lobby does one thing."""

import pytest
from playwright.async_api import expect

from tests.browser.tab import PHONE, queue_has, site

SIZES = pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])


async def covers(control, x, y):
    box = await control.bounding_box()
    return 0 <= x - box["x"] <= box["width"] and 0 <= y - box["y"] <= box["height"]


@SIZES
async def test_a_double_click_leaves_a_dialog_open(host, browse, device):
    tab = await browse(site(host), **device)
    await tab.page.get_by_role("button", name="Play a friend").dblclick()
    await expect(tab.page.get_by_label("Your name", exact=True)).to_be_focused()


async def test_a_click_outside_closes_a_dialog(host, browse):
    tab = await browse(site(host))
    await tab.click("Rules")
    await expect(tab.dialog).to_be_visible()
    await tab.page.mouse.click(5, 300)
    await expect(tab.dialog).to_have_count(0)


async def test_a_double_enter_starts_one_match(host, browse):
    ada = await host.player()
    tab = await browse(site(host), ada.token)
    await tab.page.get_by_role("button", name="Play a friend").focus()
    await tab.press("Enter", "Enter")
    await expect(tab.page.get_by_label("Send this link")).to_be_visible()
    assert len((await ada.ok("unfinished"))["matches"]) == 1


async def test_a_double_enter_on_leaving_does_not_queue_again(host, browse):
    ada = await host.player()
    tab = await browse(site(host), ada.token)
    await tab.play_anyone.press("Enter")
    await queue_has(ada, 1)
    await tab.button("Leave the queue").focus()
    await tab.press("Enter", "Enter")
    await expect(tab.queue).to_have_count(0)
    await queue_has(ada, 0)


async def test_a_double_click_that_closes_a_dialog_does_not_press_what_lay_under_it(host, browse):
    ada = await host.player()
    tab = await browse(site(host), ada.token)
    corner = await tab.play_anyone.bounding_box()
    left = corner["x"] + 5, corner["y"] + 5
    await tab.click("Rules")
    assert not await covers(tab.dialog, *left)
    await tab.page.mouse.dblclick(*left, delay=50)
    await expect(tab.dialog).to_have_count(0)
    assert (await ada.ok("lobby"))["queue"] == []
