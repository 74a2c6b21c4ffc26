"""On a small screen, a player sees their rows, the colours and Guess together, whatever else the page has to say.

With `SCREENSHOTS=folder`, each state is also saved there as a picture.
"""

import json
import os
from pathlib import Path

import pytest
from playwright.async_api import expect

from logik_protocol import languages
from logik_web.catalogues import catalogue_json
from tests.browser.tab import gone, site
from tests.browser.tap import tapped
from tests.support.club import Club, games
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn

SIZES = (360, 560), (360, 640), (740, 360), (960, 470)
GUESSES = [[(row + slot * (row % 3 + 1)) % 8 for slot in range(5)] for row in range(9)]
LONG_NAME = "Bartholomew the Magnificent"

# Whether a finger would land on each element, at its top, its middle and its foot.
ARE_HIT = """elements => elements.map(element => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const isHit = (share) => element.contains(document.elementFromPoint(left + width / 2, top + height * share));
  return height >= 18 && [0.1, 0.5, 0.9].every(isHit);
})"""

pytestmark = pytest.mark.parametrize("language", languages.available())


class Screen:
    """A phone, or a small window, in some language."""

    def __init__(self, tab, language):
        self.tab = tab
        self.language = language
        self.messages = {} if language == "en" else json.loads(catalogue_json(language))["messages"]

    @classmethod
    async def open(cls, browse, language, url, player):
        tab, tap = await tapped(browse, player.token, locale=language, has_touch=True, is_mobile=True)
        await tab.page.goto(url)
        await expect(tab.status).to_be_visible()
        screen = cls(tab, language)
        screen.tap = tap
        return screen

    def button(self, label):
        return self.tab.button(self.messages.get(label, label))

    async def shows(self, name, notice, rows=9, controls=None):
        """At each size: so many of the player's played rows, and the controls, with nothing scrolled."""
        page = self.tab.page
        await expect(page.locator(notice).first).to_be_visible()
        controls = controls or page.locator(".making, .palette button").or_(self.button("Guess"))
        for width, height in SIZES:
            await page.set_viewport_size({"width": width, "height": height})
            await page.evaluate("async () => { for (const frame of [1, 2]) await new Promise(requestAnimationFrame) }")
            if folder := os.environ.get("SCREENSHOTS"):
                await page.screenshot(path=Path(folder) / f"{self.language}-{name}-{width}x{height}.png")
            where = f"{name} at {width}x{height}"
            assert sum(await page.locator("[data-own] .played").evaluate_all(ARE_HIT)) >= rows, where
            assert set(await controls.evaluate_all(ARE_HIT)) == {True}, where
            await expect(page.locator(notice).first, where).to_be_in_viewport(ratio=0.9)
            assert await page.evaluate("scrollY") == 0 and await self.tab.fits(), where


async def to_the_last_turn(match, white, black):
    for number, guess in enumerate(GUESSES, start=1):
        await turn(match, white, black, number, (guess, GUESSES[-number]))


async def test_the_last_turn_of_a_duel_fits_with_each_notice(host, browse, language):
    match, white, black = await host.duel(bank=600)
    await black.ok("rename", name=LONG_NAME)
    await black.ok("watch", match=match)
    await to_the_last_turn(match, white, black)
    screen = await Screen.open(browse, language, f"{site(host)}m/{match}", white)
    await screen.tab.type("123")
    await screen.shows("plain", ".slots [data-colour]")
    await screen.tab.type("4567\n")
    await screen.shows("problem", ".advice .problem")
    await screen.tab.press("Escape")
    await black.ok("chat", match=match, text="Are you still there? " * 5)
    await screen.shows("chat", ".to-chat")

    await gone(black, white)
    await host.clock.advance(2)
    await screen.shows("gone", ".claim")
    screen.tap.replace('"black":0', '"black":1')
    await host.restart()
    await screen.shows("false", ".faults")
    await host.stop()
    await screen.shows("outage", ".outage")


async def test_an_organisers_notice_leaves_the_rows_in_sight(host, browse, language):
    club = await Club(host).open(4)
    pairing = games(await club.start())[0]
    match, (white, black) = pairing["match"], club.seated(pairing)
    await white.set_code(match, WHITE_CODE)
    await black.set_code(match, BLACK_CODE)
    await black.ok("watch", match=match)
    await to_the_last_turn(match, white, black)
    screen = await Screen.open(browse, language, f"{site(host)}m/{match}", white)
    await screen.shows("tournament", ".strip .event")
    await club.organise("correct_result", match=match, award="white")
    await screen.shows("organiser", ".gave strong")


async def test_the_last_turn_of_a_round_fits_and_so_does_the_card_after_it(host, browse, language):
    match, white, black = await host.duel(codes=[WHITE_CODE], mode="alternating")
    await white.ok("watch", match=match)
    for number, guess in enumerate(GUESSES, start=1):
        await black.guess(match, number, guess)
    screen = await Screen.open(browse, language, f"{site(host)}m/{match}", black)
    await screen.shows("alternating", ".score")
    await screen.tab.type("11223\n")
    await screen.shows("card", ".halt p", controls=screen.tab.page.locator(".halt button"))


async def test_a_coach_or_a_hint_in_words_leaves_six_rows(host, browse, language):
    ada = await host.player()
    match = await ada.create(settings={"mode": "solo", "variant": "master-intermediate"}, coach=True)
    for number in range(1, 10):
        await ada.guess(match, number, MISS)
    screen = await Screen.open(browse, language, f"{site(host)}m/{match}", ada)
    await screen.shows("coach", ".advice")
    await screen.tab.type("/hint\n")
    await screen.shows("words", ".reading", rows=6)
    await screen.tab.type("11223\n")
    await screen.shows("warning", ".halt p", rows=6, controls=screen.tab.page.locator(".halt button"))


@pytest.mark.parametrize("mode", ["solo", "duel"])
async def test_a_lesson_leaves_six_rows(host, browse, language, mode):
    ada, bo = await host.player(), await host.player("Bo")
    match = await ada.create(settings={"mode": mode, "variant": "codebreaker-easy", "clock": None})
    if mode == "duel":
        await bo.ok("join", match=match)
        await bo.ok("watch", match=match)
        for player in ada, bo:
            await player.set_code(match, [0, 1, 2])
    for number in range(1, 10):
        for player in (ada, bo) if mode == "duel" else (ada,):
            await player.guess(match, number, [0, 0, 1])
    screen = await Screen.open(browse, language, f"{site(host)}m/{match}", ada)
    await screen.tab.page.evaluate("match => localStorage['/lessons'] = JSON.stringify([match])", match)
    await screen.tab.page.reload()
    await screen.shows(f"lesson-{mode}", ".guide", rows=6)
    if mode == "duel":
        await screen.tab.page.set_viewport_size({"width": 360, "height": 640})
        guide, own, other = [
            await screen.tab.page.locator(each).bounding_box() for each in (".guide", ".board[data-own]", ".folded")
        ]
        assert guide["y"] < own["y"] < other["y"]
