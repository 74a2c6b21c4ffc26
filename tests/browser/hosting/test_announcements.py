"""The host's announcement shows on every screen, and is in nobody's way."""

import pytest
from playwright.async_api import expect

from tests.browser.match.seats import Duel
from tests.browser.screens.test_screens import CUT_OFF
from tests.browser.tab import SMALL_PHONE, announce, site
from tests.browser.tv.sizes import LEAST_PX
from tests.support.club import Club

SHORT = "A restart at <b>20:00</b>"
LONG = ("We restart at 20:00, and the clocks will stand still until we are back. " * 3)[:200]
WIDE = {"viewport": {"width": 1280, "height": 720}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}

COVERED = """(own) => {
  const over = own.getBoundingClientRect();
  const isUnder = ({ left, right, top, bottom }) =>
    left < over.right && right > over.left && top < over.bottom - 1 && bottom > over.top + 1;
  const others = [...document.querySelectorAll("a, button, input, h1, .qr-code")].filter((each) => !own.contains(each));
  return others.filter((each) => isUnder(each.getBoundingClientRect())).map((each) => each.outerHTML);
}"""
PLACES = "(all) => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"


def shown(tab):
    return tab.page.locator(".from-host")


async def showing(host, browse, seconds=900):
    await announce(host, SHORT, seconds)
    tab = await browse(site(host))
    await expect(shown(tab)).to_be_visible()
    return tab


async def test_a_guest_reads_it_as_text(host, browse):
    await expect(shown(await showing(host, browse))).to_contain_text(f"From the host: {SHORT}")


async def test_a_later_one_takes_its_place(host, browse):
    tab = await showing(host, browse)
    await announce(host, "At 21:00, sorry")
    await expect(shown(tab).get_by_role("button")).to_have_text(["From the host: At 21:00, sorry", "×"])


async def test_it_goes_when_it_expires(host, browse):
    tab = await browse("about:blank")
    await tab.page.clock.install()
    await announce(host, SHORT, 60)
    await tab.page.goto(site(host))
    await expect(shown(tab)).to_be_visible()
    await tab.page.clock.fast_forward(60_000)
    await expect(shown(tab)).to_be_hidden()


async def test_it_goes_if_it_has_expired_during_an_outage(host, browse):
    tab = await showing(host, browse)
    await host.restart(after=900)
    await expect(shown(tab)).to_be_hidden()


async def test_one_that_was_closed_does_not_come_back_with_the_next_connection(host, browse):
    tab = await showing(host, browse)
    await tab.click("Close")
    await tab.page.reload()
    # This is the answer to a request, so it comes after the announcement.
    await tab.visit("Leaderboard")
    await expect(tab.page.get_by_text("Nobody has a rating")).to_be_visible()
    await expect(shown(tab)).to_be_hidden()


async def test_closing_one_does_not_hide_the_next(host, browse):
    tab = await showing(host, browse)
    await tab.click("Close")
    await announce(host, "At 21:00, sorry")
    await expect(shown(tab)).to_contain_text("At 21:00, sorry")


async def test_closing_it_leaves_it_on_the_tv_of_the_same_browser(host, browse):
    tab = await showing(host, browse)
    await tab.click("Close")
    await expect(shown(await browse(f"{site(host)}tv", beside=tab))).to_contain_text(SHORT)


async def test_it_can_be_closed_on_the_tv(host, browse):
    await announce(host, SHORT)
    tab = await browse(f"{site(host)}tv")
    await tab.click("Close")
    await expect(shown(tab)).to_be_hidden()


async def test_the_longest_is_whole_on_a_phones_front_page(host, browse):
    await announce(host, LONG)
    tab = await browse(site(host), **SMALL_PHONE)
    await expect(shown(tab)).to_be_visible()
    await expect(tab.play_anyone).to_be_visible()
    assert await tab.page.evaluate(CUT_OFF) + await shown(tab).evaluate(COVERED) == []


@pytest.mark.parametrize("device", [SMALL_PHONE, WIDE], ids=["phone", "wide"])
async def test_it_moves_and_covers_nothing_of_a_match(host, browse, device):
    ada = (await Duel.begin(host, browse, device=device)).tab
    parts = ada.page.locator(".board, .palette, .slots")
    before = await parts.evaluate_all(PLACES)
    await announce(host, LONG)
    await expect(shown(ada)).to_be_in_viewport()
    assert (await parts.evaluate_all(PLACES), await shown(ada).evaluate(COVERED)) == (before, [])


@pytest.mark.parametrize("device", [SMALL_PHONE, WIDE], ids=["phone", "wide"])
async def test_it_leaves_the_buttons_of_the_queues_line_free(host, browse, device):
    ada, bo = await host.player(), await host.player("Bo")
    await bo.ok("queue", settings={"bank": 600, "increment": 5})
    await announce(host, LONG)
    tab = await browse(site(host), ada.token, **device)
    await tab.play_anyone.click()
    await tab.play_a_bot()
    for part in tab.offer, tab.queue, shown(tab):
        await expect(part).to_be_visible()
    assert await shown(tab).evaluate(COVERED) == []


async def test_a_tap_shows_all_of_it_above_a_board(host, browse):
    ada = (await Duel.begin(host, browse, device=SMALL_PHONE)).tab
    await announce(host, LONG)
    await shown(ada).get_by_text("From the host").tap()
    await expect(ada.dialog).to_contain_text(LONG)


async def test_a_row_is_typed_through_its_coming_and_its_closing(host, browse):
    ada = (await Duel.begin(host, browse)).tab
    await ada.type("12")
    await announce(host, SHORT)
    await expect(shown(ada)).to_be_visible()
    await ada.type("3")
    await ada.click("Close")
    await ada.type("45\n")
    await ada.says("Waiting for Bo")


async def test_an_outage_is_said_in_its_place_above_a_board(host, browse):
    ada = (await Duel.begin(host, browse)).tab
    await announce(host, SHORT)
    await expect(shown(ada)).to_be_visible()
    await host.stop()
    await expect(ada.page.get_by_text("The connection is lost")).to_be_visible()
    await expect(shown(ada)).to_be_hidden()


@pytest.mark.parametrize("path", ["tv", "t/{id}/tv"])
async def test_a_room_can_read_it_and_all_else_on_a_projector(host, browse, path):
    club = await Club(host).open(4)
    await club.start()
    await announce(host, LONG)
    tab = await browse(site(host) + path.format(id=club.id), **PROJECTOR)
    await expect(shown(tab)).to_be_visible()
    await expect(tab.page.locator(".tv")).to_be_in_viewport(ratio=0.999)
    size = await shown(tab).evaluate("(own) => parseFloat(getComputedStyle(own).fontSize)")
    assert size >= LEAST_PX["text"]
    assert await shown(tab).evaluate(COVERED) == []
