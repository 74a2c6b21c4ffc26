"""What a browser still holds of a player who has been forgotten."""

from playwright.async_api import expect

from tests.browser.account.test_players import adopt, is_player
from tests.browser.tab import site


async def stored_in(tab):
    return await tab.page.evaluate("[sessionStorage, localStorage].flatMap(Object.entries).join(' ')")


async def forget(tab, button):
    await tab.page.locator(".account").click()
    await tab.click(button)
    await expect(tab.dialog).to_contain_text("on this browser?")
    await tab.click("Forget")


async def with_a_code_drafted(host, browse):
    match, white, black = await host.duel(codes=None)
    tab = await browse(f"{site(host)}m/{match}")
    await adopt(tab, white)
    await tab.says("set your secret code")
    await tab.press(*"14482")
    await tab.message.fill("unsent words")
    assert "[0,3,3,7,1]" in await stored_in(tab)
    return tab, white, black


async def test_the_code_and_unsent_chat_go_with_their_player(host, browse):
    tab, *_ = await with_a_code_drafted(host, browse)
    await forget(tab, "Forget this player")
    await is_player(tab, "Guest")
    assert "0,3,3,7,1" not in await stored_in(tab) and "unsent" not in await stored_in(tab)


async def test_a_tab_that_was_on_another_site_drops_them_when_it_returns(host, browse):
    tab, white, _ = await with_a_code_drafted(host, browse)
    await tab.page.goto("about:blank")
    await forget(await browse(site(host), beside=tab), "Forget this player")
    await tab.page.goto(f"{site(host)}tv")
    await expect(tab.page.locator("main")).to_be_visible()
    assert "0,3,3,7,1" not in await stored_in(tab) and white.token not in await stored_in(tab)


async def test_another_player_of_the_same_tab_keeps_their_draft(host, browse):
    tab, _, black = await with_a_code_drafted(host, browse)
    await adopt(tab, black)
    await tab.says("set your secret code")
    await tab.press("1")
    await forget(tab, "Forget")
    await tab.page.reload()
    await tab.holds("Re - - - -")
    assert "0,3,3,7,1" not in await stored_in(tab)


async def test_a_double_click_on_forget_only_asks(host, browse):
    tab = await browse(site(host), (await host.player()).token)
    await tab.page.locator(".account").click()
    await tab.button("Forget this player").dblclick(delay=50)
    await expect(tab.dialog).to_contain_text("Forget Ada on this browser?")
    await tab.press("Escape")
    await is_player(tab, "Ada")
