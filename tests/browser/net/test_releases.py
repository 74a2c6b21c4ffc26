"""A tab that was opened before an upgrade."""

import pytest
from playwright.async_api import expect

from logik_server.net import static_files
from logik_web import files
from tests.browser.tab import site

GONE = ["Failed to load resource: the server responded with a status of 404 (Not Found)"]
NOTICE = "A new version will load when you are done here."


@pytest.fixture
def upgrade():
    """From now on the server has another release, in which the rules' button says "New rules"."""

    def change():
        bodies, path = files._bodies(), "header/header.js"
        changed = bodies[path].replace(b'_("Rules")', b'_("New rules")')
        patch.setattr(files, "_bodies", lambda: {**bodies, path: changed})
        patch.setattr(static_files, "_prepared", {})
        files.version.cache_clear()

    with pytest.MonkeyPatch.context() as patch:
        yield change
    files.version.cache_clear()


async def test_an_idle_tab_moves_to_the_new_release(host, browse, upgrade):
    tab = await browse(f"{site(host)}#leaderboard", may_log=GONE)
    await expect(tab.page.get_by_text("Nobody has a rating yet.")).to_be_visible()
    upgrade()
    await host.restart()
    await expect(tab.button("New rules")).to_be_visible()
    assert tab.page.url.endswith("#leaderboard")


async def test_a_restart_of_the_same_release_reloads_nothing(host, browse):
    tab = await browse(site(host))
    await expect(tab.play_anyone).to_be_visible()
    await tab.page.evaluate("window.isFirstLoad = true")
    async with tab.page.expect_response("**/main.js"):
        await host.restart()
    await tab.visit("Leaderboard")
    await expect(tab.page.get_by_text("Nobody has a rating yet.")).to_be_visible()
    assert await tab.page.evaluate("window.isFirstLoad")


async def playing_through_an_upgrade(host, browse, upgrade):
    match, white, _black = await host.duel()
    tab = await browse(f"{site(host)}m/{match}", white.token, may_log=GONE)
    await expect(tab.button("Guess")).to_be_visible()
    upgrade()
    await host.restart()
    await expect(tab.page.get_by_text(NOTICE)).to_be_visible()
    return tab


async def test_a_player_keeps_the_old_release_until_they_leave_their_match(host, browse, upgrade):
    tab = await playing_through_an_upgrade(host, browse, upgrade)
    await expect(tab.button("Rules")).to_be_visible()
    await tab.visit("Logik")
    await expect(tab.button("New rules")).to_be_visible()


async def test_an_old_tab_can_still_change_its_language(host, browse, upgrade):
    tab = await playing_through_an_upgrade(host, browse, upgrade)
    await tab.click("Language")
    await tab.click("Français")
    await expect(tab.button("Règles")).to_be_visible()


async def test_what_is_being_typed_is_not_lost_to_an_upgrade(host, browse, upgrade):
    tab = await browse(site(host), may_log=GONE)
    await tab.play_anyone.click()
    name = tab.dialog.get_by_label("Your name", exact=True)
    await name.fill("Ad")
    upgrade()
    await host.restart()
    await expect(tab.page.get_by_text(NOTICE)).to_be_visible()
    await expect(name).to_have_value("Ad")


async def test_a_screen_whose_files_are_gone_comes_from_the_new_release(host, browse, upgrade):
    tab = await browse(site(host), may_log=GONE)
    await expect(tab.play_anyone).to_be_visible()
    upgrade()
    await tab.visit("Leaderboard")
    await expect(tab.button("New rules")).to_be_visible()
    await expect(tab.page.get_by_text("Nobody has a rating yet.")).to_be_visible()
