"""Opening a link that ends in `#player=`."""

from playwright.async_api import expect

from tests.browser.account.people import (
    choose,
    devices_of,
    full_name,
    is_player,
    linked,
    newcomer,
    read_and_close,
    stored_in,
    token_of,
    works,
)
from tests.browser.tab import site
from tests.browser.tap import tapped


async def link_of(host, player):
    return f"{site(host)}#player={(await player.ok('link'))['code']}"


async def test_add_a_device_shows_a_code_in_three_forms_and_no_token(new_host, browse):
    tab = await newcomer(await new_host(public_url="https://club.example"), browse)
    await choose(tab, "Add a device")
    link = f"https://club.example/#player={await tab.page.get_by_label('One-time code').input_value()}"
    await expect(tab.page.get_by_label("One-time link")).to_have_value(link)
    await expect(tab.page.get_by_role("img", name=f"QR code of {link}")).to_be_visible()
    await expect(tab.dialog).to_contain_text("It works once, for 10 minutes")
    assert await token_of(tab) not in link


async def test_a_link_works_in_one_browser_only(host, browse):
    link = await link_of(host, await host.player())
    await is_player(await browse(link), "Ada")
    await expect((await browse(link)).card("This link does not work")).to_contain_text("used already")


async def test_a_browser_that_stays_its_player_leaves_the_code_unspent(host, browse):
    link = await link_of(host, await host.player())
    bo = await newcomer(host, browse, "Bo")
    await bo.page.goto(link)
    await expect(bo.card("Switch player?")).to_be_visible()
    await expect(bo.page).to_have_url(site(host))
    await bo.page.get_by_role("button", name="Stay Bo").click()
    await is_player(bo, "Bo")
    await is_player(await browse(link), "Ada")


async def test_a_double_click_on_the_link_adds_one_device(host, browse):
    ada = await host.player()
    tab = await newcomer(host, browse, "Bo")
    await tab.page.goto(await link_of(host, ada))
    await tab.button("Use the link").dblclick()
    await is_player(tab, full_name(ada))
    assert len(await devices_of(ada)) == 2


async def test_a_browser_that_is_a_device_already_stays_that_one(host, browse):
    ada = await host.player()
    tab = await linked(host, browse, ada)
    token = await token_of(tab)
    await tab.page.goto(await link_of(host, ada))
    await tab.click("Use the link")
    await is_player(tab, "Ada")
    assert await token_of(tab) == token and len(await devices_of(ada)) == 2


async def test_a_browser_with_a_copied_token_gets_one_of_its_own(host, browse):
    ada = await host.player()
    tab = await browse(f"{site(host)}#player={ada.token}")
    await choose(tab, "Add a device")
    await tab.page.goto(await read_and_close(tab, "One-time link"))
    await tab.click("Use the link")
    await is_player(tab, "Ada")
    assert ada.token not in await stored_in(tab) and await works(host, ada.token)


async def test_a_reload_before_the_reply_loses_nothing(host, browse):
    ada = await host.player()
    tab, tap = await tapped(browse)
    tap.holding = {"hello"}
    await tab.page.goto(await link_of(host, ada))
    await tap.holds(1)
    tap.holding = set()
    await tab.page.reload()
    await is_player(tab, full_name(ada))
    assert len(await devices_of(ada)) == 2


async def test_a_link_outlasts_a_wrong_password_and_a_reload(new_host, browse):
    host = await new_host(password="open sesame")
    tab = await browse(await link_of(host, await host.player(password="open sesame")))
    await tab.enter("Server password", "wrong")
    await expect(tab.dialog).to_contain_text("Wrong password")
    await tab.page.reload()
    await tab.enter("Server password", "open sesame")
    await is_player(tab, "Ada")


async def test_a_private_link_with_a_token_still_leads_to_its_match(host, browse):
    match, white, _ = await host.duel()
    tab = await browse(f"{site(host)}m/{match}#player={white.token}")
    await tab.says("Your move")
    await expect(tab.page).to_have_url(f"{site(host)}m/{match}")
