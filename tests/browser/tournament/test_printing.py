"""The standings and the cross table print whole on A4."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.tab import site
from tests.support.club import Club, games

# A4 less a margin of 15 mm on each side, where Chromium leaves 10.
PAPER = {"viewport": {"width": 680, "height": 1009}}
STICKING_OUT = """(all) => all
  .filter((each) => each.getBoundingClientRect().right > innerWidth || each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.textContent)"""


async def played(host, players, **plan):
    """The organiser gives every match to White."""
    club = await Club(host).open(players, **plan)
    await club.players["P1"].ok("rename", name="Maximiliana Konstantinopolskaya")
    found = await club.start()
    while found["status"] != "over":
        for pairing in games(found):
            await club.organise("correct_result", match=pairing["match"], award="white")
        found = await club.after(found["round"])
    return club


async def printed(tab):
    """Gives the number of pages, and leaves the tab looking as they do."""
    pdf = await tab.page.pdf(format="A4", margin=dict.fromkeys(("top", "right", "bottom", "left"), "10mm"))
    await tab.page.emulate_media(media="print")
    return len(re.findall(rb"/Type /Page\b", pdf))


async def finished(host, browse, club, **options):
    tab = await browse(f"{site(host)}t/{club.id}", **PAPER, **options)
    await expect(tab.card("Cross table")).to_be_visible()
    return tab


def standings(tab):
    return tab.page.get_by_role("table", name="Standings").get_by_role("rowheader")


@pytest.mark.parametrize(
    ("players", "plan", "results", "pages"),
    [
        (4, {"format": "round_robin", "cycles": 2}, 4 * 3 * 2, 1),
        (12, {"format": "round_robin", "cycles": 2}, 12 * 11 * 2, 1),
        (20, {"format": "round_robin"}, 20 * 19, 1),
        (60, {"rounds": 9}, 60 * 9, 2),
    ],
)
async def test_every_player_and_result_is_on_the_paper(host, browse, players, plan, results, pages):
    tab = await finished(host, browse, await played(host, players, **plan))
    assert await printed(tab) == pages
    await expect(standings(tab)).to_have_count(players)
    await expect(tab.page.get_by_role("link", name="against")).to_have_count(results)
    assert await tab.page.locator(".sheet :is(th, td, .scrolls)").evaluate_all(STICKING_OUT) == []


async def test_the_paper_names_the_club_and_the_tournament(new_host, browse):
    host = await new_host(title="Sofia <Chess> Club")
    tab = await finished(host, browse, await played(host, 2))
    await printed(tab)
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text("Sofia <Chess> Club · Club night")


async def test_the_paper_has_no_controls(host, browse):
    club = await played(host, 2)
    tab = await finished(host, browse, club, token=club.organiser.token)
    await printed(tab)
    await expect(tab.page.locator("button, input, nav").filter(visible=True)).to_have_count(0)


async def test_a_dark_page_prints_in_black(host, browse):
    tab = await finished(host, browse, await played(host, 2), color_scheme="dark")
    await printed(tab)
    colours = await tab.page.locator(".sheet *").evaluate_all("all => all.map((each) => getComputedStyle(each).color)")
    assert set(colours) == {"rgb(0, 0, 0)"}


async def test_a_swiss_gives_each_opponent_by_their_line(host, browse):
    tab = await finished(host, browse, await played(host, 2, rounds=1))
    await printed(tab)
    await expect(tab.page.get_by_role("link", name="against")).to_have_text(["1*(2)", "0*(1)"])


async def test_print_gets_everyone_during_the_rounds(host, browse):
    club = await Club(host).open(26)
    await club.start()
    tab = await browse(f"{site(host)}t/{club.id}")
    await tab.page.evaluate(
        "print = () => { document.body.dataset.lines = document.querySelector('.sheet tbody').rows.length }; 0"
    )
    await tab.click("Print")
    await expect(tab.page.locator("body")).to_have_attribute("data-lines", "26")


async def test_the_browsers_own_printing_says_if_it_lacks_players(host, browse):
    club = await Club(host).open(26)
    await club.start()
    tab = await browse(f"{site(host)}t/{club.id}")
    await expect(tab.card("Standings")).to_be_visible()
    await printed(tab)
    await expect(tab.page.get_by_text("These are only the leaders.")).to_be_visible()
