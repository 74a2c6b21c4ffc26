"""Forgetting a player: what it asks, what stops working, and what a browser still holds of them."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.account.people import (
    adopt,
    choose,
    devices_of,
    is_player,
    linked,
    newcomer,
    read_and_close,
    recovery_code,
    stored_in,
    token_of,
    works,
)
from tests.browser.tab import site


async def forget(tab, button, answer="Forget only here"):
    await choose(tab, button)
    await expect(tab.dialog).to_contain_text("on this browser?")
    await tab.click(answer)
    await expect(tab.dialog).to_have_count(0)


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
    match_link = tab.page.url
    await tab.page.goto("about:blank")
    await forget(await browse(match_link, beside=tab), "Forget this player")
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


async def test_forget_signs_the_browser_out_and_leaves_the_other_device(host, browse):
    ada = await host.player(label="Terminal")
    tab = await linked(host, browse, ada)
    await choose(tab, "Forget this player")
    await expect(tab.dialog.get_by_role("listitem")).to_contain_text("Terminal")
    await tab.click("Forget")
    await is_player(tab, "Guest")
    assert [each["label"] for each in await devices_of(ada)] == ["Terminal"]


async def test_a_saved_player_who_is_not_the_tabs_is_signed_out_too(host, browse):
    tab = await newcomer(host, browse)
    token = await token_of(tab)
    await adopt(tab, await host.player("Bo"))
    await forget(tab, "Forget", "Forget")
    await is_player(tab, "Bo")
    assert not await works(host, token)


async def test_the_only_device_warns_and_offers_to_add_another(host, browse):
    tab = await newcomer(host, browse)
    await choose(tab, "Forget this player")
    await expect(tab.dialog).to_contain_text("This player has no other device")
    await tab.click("Add a device")
    await is_player(await browse(await read_and_close(tab, "One-time link")), "Ada")


async def test_a_recovery_code_made_here_is_no_other_way_unless_it_is_kept(host, browse):
    tab = await newcomer(host, browse)
    code = await recovery_code(tab)
    await choose(tab, "Forget this player")
    await expect(tab.dialog).to_contain_text(re.compile("signing out cancels it.*no other device"))
    await tab.click("Forget, and keep my code")
    await is_player(tab, "Guest")
    assert await works(host, code)


@pytest.mark.parametrize(("answer", "goes_on"), [("Forget only here", True), ("Sign out everywhere", False)])
async def test_an_imported_token_stops_working_everywhere_only_if_asked(host, browse, answer, goes_on):
    ada = await host.player()
    tab = await browse(f"{site(host)}#player={ada.token}")
    await forget(tab, "Forget this player", answer)
    await is_player(tab, "Guest")
    assert await works(host, ada.token) == goes_on


async def test_a_token_that_has_been_copied_from_this_browser_is_asked_about(host, browse):
    tab = await newcomer(host, browse)
    await host.player(token=await token_of(tab), label="Terminal")
    await host.player(token=await token_of(tab), label="Program")
    await choose(tab, "Forget this player")
    await expect(tab.button("Sign out everywhere")).to_be_visible()


async def test_a_link_in_the_history_does_not_undo_it(host, browse):
    link = f"{site(host)}#player={(await host.player()).token}"
    tab = await browse(link)
    await forget(tab, "Forget this player")
    again = await browse(link, beside=tab)
    await expect(again.page.locator(".toast")).to_contain_text("has used that link before")
    await is_player(again, "Guest")


async def test_with_no_connection_it_says_that_nothing_is_signed_out(host, browse):
    tab = await newcomer(host, browse)
    await host.stop()
    await expect(tab.page.locator(".outage")).to_be_visible()
    await choose(tab, "Forget this player")
    await expect(tab.dialog).to_contain_text("cannot be signed out now")
    await expect(tab.dialog.get_by_role("button")).to_have_text(["Cancel", "Forget only here", "×"])


async def test_a_connection_that_is_lost_at_the_question_leaves_the_player_saved(host, browse):
    tab = await newcomer(host, browse)
    token = await token_of(tab)
    await choose(tab, "Forget this player")
    await expect(tab.dialog).to_contain_text("on this browser?")
    await host.stop()
    await expect(tab.page.locator(".outage")).to_be_visible()
    await tab.click("Forget")
    await expect(tab.dialog).to_contain_text("There is no connection")
    assert token in await stored_in(tab)
