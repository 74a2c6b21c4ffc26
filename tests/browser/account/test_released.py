import json
import shutil

import pytest
from playwright.async_api import expect

from tests.browser.tab import site
from tests.released.releases import RELEASES, V1


async def ada_chosen(release, db, new_host, browse):
    shutil.copy(release / "database.sqlite", db)
    host = await new_host()
    saved = [{"name": key, "value": value} for key, value in json.loads((release / "browser.json").read_text()).items()]
    origin = {"origin": site(host).rstrip("/"), "localStorage": saved}
    tab = await browse(site(host), storage_state={"cookies": [], "origins": [origin]})
    account = tab.page.locator(".account")
    await expect(account).to_contain_text("Bo#c3yb")
    await expect(tab.status).to_be_visible()  # Bo is taken to a match that was running, which closes any dialog.
    await account.click()
    await tab.dialog.get_by_role("button", name="Ada#p2zn").click()
    return host, tab


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_the_players_that_a_release_saved_in_a_browser_are_still_there(release, db, new_host, browse):
    _, tab = await ada_chosen(release, db, new_host, browse)
    await expect(tab.page.locator(".account")).to_contain_text("Ada#p2zn")


async def test_the_draft_and_the_notes_that_2_0_kept_are_still_there(db, new_host, browse):
    host, tab = await ada_chosen(V1.with_name("v2"), db, new_host, browse)
    await expect(tab.page.locator(".account")).to_contain_text("Ada#p2zn")
    await tab.page.goto(f"{site(host)}m/ehmelan7yghmclar")
    await tab.holds("Re Re Ye - -")
    await expect(tab.button("blue, ruled out")).to_be_visible()
