"""A double click or a double Enter on a tournament's page does one thing."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.lobby.test_repeats import covers
from tests.browser.tab import PHONE, site
from tests.support.club import Club, column, games


async def by_clicks(_tab, control):
    await control.dblclick(delay=50)


async def by_keys(tab, control):
    await control.focus()
    await tab.page.keyboard.press("Enter", delay=100)
    await tab.press("Enter")


TWICE = pytest.mark.parametrize("twice", [by_clicks, by_keys])


async def page_of(host, browse, club, player, **options):
    return await browse(f"{site(host)}t/{club.id}", player.token, **options)


@TWICE
async def test_joining_twice_does_not_leave(host, browse, twice):
    club = await Club(host).open(2)
    tab = await page_of(host, browse, club, await host.player("Zed"))
    await twice(tab, tab.button("Join"))
    await expect(tab.card("You")).to_contain_text("You have joined.")
    assert column(await club.look(), "attendance")["Zed"] == "playing"


async def test_the_ways_in_and_out_never_take_each_others_place(host, browse):
    club = await Club(host).open(2)
    tab = await page_of(host, browse, club, await host.player("Zed"), **PHONE)
    way_in = tab.card("You").locator("button.primary")
    way_out = tab.button("Leave the tournament")
    for pressed, next_one in (way_in, way_out), (way_out, way_in):
        x, y = await tab.middle(pressed)
        await tab.page.touchscreen.tap(x, y)
        assert not await covers(next_one, x, y)


@TWICE
async def test_starting_twice_starts_one_round(host, browse, twice):
    club = await Club(host).open(4, pause=600)
    tab = await page_of(host, browse, club, club.organiser)
    await twice(tab, tab.button("Start the tournament"))
    await expect(tab.button("Start round 2 now")).to_be_disabled()
    await expect(tab.dialog).to_have_count(0)
    assert (await club.look())["round"] == 1


@TWICE
async def test_pressing_remove_twice_only_asks(host, browse, twice):
    club = await Club(host).open(3)
    tab = await page_of(host, browse, club, club.organiser)
    await twice(tab, tab.page.get_by_role("button", name=re.compile("Remove.*P0")))
    await expect(tab.dialog).to_contain_text("Remove P0")
    assert len((await club.look())["standings"]) == 3


@TWICE
async def test_confirming_twice_removes_one_player(host, browse, twice):
    club = await Club(host).open(8)
    tab = await page_of(host, browse, club, club.organiser, **PHONE)
    await tab.page.get_by_role("button", name=re.compile("Remove.*P0")).click()
    await twice(tab, tab.button("Remove"))
    await expect(tab.card("Players").get_by_role("listitem")).to_have_count(7)
    assert len((await club.look())["standings"]) == 7


@TWICE
async def test_pressing_the_pencil_twice_sets_no_result(host, browse, twice):
    club = await Club(host).open(2)
    await club.start()
    tab = await page_of(host, browse, club, club.organiser, **PHONE)
    await twice(tab, tab.page.get_by_role("button", name="Set the result"))
    await expect(tab.dialog).to_contain_text("Nobody scores")
    assert [pairing["award"] for pairing in games(await club.look())] == [None]


async def test_no_answer_appears_where_its_question_was_asked(host, browse):
    club = await Club(host).open(8)
    await club.start()
    tab = await page_of(host, browse, club, club.organiser, **PHONE)
    for opener in tab.page.get_by_role("button", name="Set the result").first, tab.button("End it now"):
        for block in "start", "center", "end":
            await opener.evaluate("(control, block) => control.scrollIntoView({ block })", block)
            x, y = await tab.middle(opener)
            await tab.page.touchscreen.tap(x, y)
            await expect(tab.dialog).to_be_in_viewport(ratio=1)
            answers = await tab.dialog.locator("button:not(.close)").all()
            assert answers and not any([await covers(each, x, y) for each in answers])
            await tab.page.mouse.move(x, y)
            await tab.click_again()
            await expect(tab.dialog).to_be_visible()
            await tab.press("Escape")
