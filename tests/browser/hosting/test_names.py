"""The club's own name, and the names that a player cannot take."""

import pytest
from playwright.async_api import expect

from logik_server.admin import Admin
from tests.browser.match.seats import Duel
from tests.browser.screens.test_screens import CUT_OFF
from tests.browser.tab import SMALL_PHONE, site
from tests.support.club import Club

TITLE = "<i>Sofia</i> Chess & Go"
ABOUT = "Be kind. <a href=x>Write</a> to ada@example.org"


async def test_the_front_page_has_the_title_and_the_line_as_text(new_host, browse):
    tab = await browse(site(await new_host(title=TITLE, about=ABOUT)))
    await expect(tab.page.locator(".club > *")).to_have_text([TITLE, ABOUT])


async def test_an_open_projector_takes_the_title_and_the_line_after_a_restart(host, browse):
    tab = await browse(f"{site(host)}tv")
    await expect(tab.page.get_by_text("No public match is live")).to_be_visible()
    await host.restart(title=TITLE, about=ABOUT)
    await expect(tab.page.get_by_role("heading", name=TITLE)).to_be_visible()
    await expect(tab.page.get_by_text(ABOUT)).to_be_in_viewport()


async def test_the_chat_shows_the_name_that_the_host_has_given(host, browse):
    duel = await Duel.begin(host, browse)
    await duel.black.ok("chat", match=duel.match, text="gg")
    await expect(duel.tab.page.get_by_role("log")).to_contain_text("Bo#")
    await Admin(host.db).rename(duel.black.tag, "Polite")
    await host.clock.advance(1)
    await expect(duel.tab.page.get_by_role("log")).to_contain_text("Polite#")


async def test_the_tab_has_the_title_on_every_screen(new_host, browse):
    tab = await browse(site(await new_host(title=TITLE)))
    await tab.visit("Leaderboard")
    await expect(tab.page).to_have_title(f"Leaderboard · {TITLE} · Logik")


@pytest.mark.parametrize("path", ["tv", "t/{id}/tv"])
async def test_a_projector_has_the_title(new_host, browse, path):
    host = await new_host(title=TITLE)
    club = await Club(host).open(0)
    tab = await browse(site(host) + path.format(id=club.id))
    await expect(tab.page.locator(".tv").get_by_text(TITLE)).to_be_in_viewport()


@pytest.mark.parametrize("path", ["", "tv"])
async def test_the_longest_words_fit_a_phone(new_host, browse, path):
    tab = await browse(site(await new_host(title="W" * 64, about="W" * 200)) + path, **SMALL_PHONE)
    await expect(tab.page.get_by_role("heading", name="W" * 64)).to_be_visible()
    assert await tab.page.evaluate(CUT_OFF) == []


async def test_a_newcomer_is_told_why_a_name_is_reserved_and_takes_another(host, browse):
    tab = await browse(f"{site(host)}#learn")
    await tab.enter("Your name", "Admin")
    await expect(tab.page.get_by_text("The name 'Admin' would pass for the host or for a bot.")).to_be_visible()
    await tab.enter("Your name", "Ada")
    await expect(tab.page.locator(".account")).to_contain_text("Ada")


async def test_a_player_whom_the_host_has_renamed_is_told_that_it_stays(host, browse):
    rude = await host.player("Rude")
    await Admin(host.db).rename(rude.tag, "Bo")
    tab = await browse(site(host), rude.token)
    await tab.page.locator(".account").click()
    await tab.enter("Name", "Rude again")
    await expect(tab.dialog.get_by_role("alert")).to_contain_text(["only the host can change it"])
