"""Signing a device out, as seen from both ends."""

from playwright.async_api import expect

from tests.browser.account.people import (
    choose,
    devices_of,
    full_name,
    is_player,
    linked,
    stored_in,
    token_of,
    works,
)
from tests.browser.tab import site


async def ask_to_sign_out(tab, label):
    await choose(tab, "Your devices")
    await tab.dialog.get_by_role("listitem").filter(has_text=label).get_by_role("button").click()
    await expect(tab.dialog.get_by_role("heading")).to_contain_text("?")


async def sign_out_the_other(player):
    await player.ok("sign_out", device=(await devices_of(player))[1]["device"])


async def test_a_browser_is_listed_by_its_kind(host, browse):
    ada = await host.player(label="<b>Terminal")
    agent = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36"
    tab = await browse(f"{site(host)}#player={(await ada.ok('link'))['code']}", user_agent=agent)
    await choose(tab, "Your devices")
    await expect(tab.dialog.get_by_role("listitem")).to_contain_text(["Chrome, Androidthis device", "<b>Terminallast"])


async def test_another_device_is_signed_out_from_the_list(host, browse):
    ada = await host.player(label="Terminal")
    tab = await linked(host, browse, ada)
    await ask_to_sign_out(tab, "Terminal")
    await tab.click("Sign out")
    await expect(tab.dialog.get_by_role("listitem")).to_have_count(1)
    assert not await works(host, ada.token)


async def test_the_end_of_the_recovery_code_is_told_and_a_new_one_offered(host, browse):
    ada = await host.player(label="Terminal")
    await ada.ok("recovery")
    tab = await linked(host, browse, ada)
    await ask_to_sign_out(tab, "Terminal")
    await expect(tab.dialog).to_contain_text("Your recovery code was made there, and stops working")
    await tab.click("Sign out")
    await expect(tab.dialog).to_contain_text("You have no recovery code.")
    await tab.click("Recovery code")
    await expect(tab.page.get_by_label("Your recovery code")).to_be_visible()


async def test_a_browser_that_is_signed_out_says_so_and_drops_the_player_and_their_draft(host, browse):
    match, white, _ = await host.duel(codes=None)
    tab = await linked(host, browse, white)
    await tab.page.goto(f"{site(host)}m/{match}")
    await tab.says("set your secret code")
    await tab.press(*"14482")
    token = await token_of(tab)
    assert "0,3,3,7,1" in await stored_in(tab)
    await sign_out_the_other(white)
    await expect(tab.card("You are signed out")).to_contain_text(full_name(white))
    assert token not in await stored_in(tab) and "0,3,3,7,1" not in await stored_in(tab)


async def test_a_browser_that_was_signed_out_while_closed_can_come_back(host, browse):
    ada = await host.player()
    tab = await linked(host, browse, ada)
    await tab.page.goto("about:blank")
    await sign_out_the_other(ada)
    await tab.page.goto(site(host))
    await expect(tab.card("You are not signed in")).to_contain_text("may have been signed out")
    await tab.enter("Code, link or token", (await ada.ok("link"))["code"])
    await is_player(tab, full_name(ada))
    assert len(await tab.page.evaluate("JSON.parse(localStorage['/players'])")) == 1


async def test_a_server_on_the_wrong_database_destroys_no_token(host, browse, tmp_path):
    ada = await host.player()
    tab = await linked(host, browse, ada)
    right, host.db = host.db, str(tmp_path / "wrong.sqlite")
    await host.restart()
    await expect(tab.card("You are not signed in")).to_be_visible()
    host.db = right
    await host.restart()
    await tab.click("Reload")
    await is_player(tab, full_name(ada))
