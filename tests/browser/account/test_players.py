import json

from playwright.async_api import expect

from logik_server.admin import Admin
from tests.browser.account.people import adopt, full_name, is_player
from tests.browser.tab import Tab, site

SECRETS = ".code .peg:not(.covered, .hole)"


async def two_tabs(host, browse, first, second):
    """One browser, in which `second` was used last."""
    one = await browse(site(host))
    await adopt(one, first)
    other = await browse(site(host), beside=one)
    await adopt(other, second)
    return one, other


async def opened(tab, link, **click):
    await tab.page.bring_to_front()
    async with tab.page.context.expect_page() as new:
        await link.click(**click)
    return Tab(await new.value)


async def test_what_a_tab_opens_is_its_player_and_a_pasted_link_asks(host, browse):
    match, white, black = await host.duel(clock=86400)
    ada, bo = await two_tabs(host, browse, white, black)
    link = ada.card("Your matches").locator(".match-link")
    await expect(link).to_have_attribute("href", f"{site(host)}m/{match}")
    await is_player(await opened(ada, link, modifiers=["Control"]), "Ada")
    await is_player(await opened(bo, bo.page.get_by_role("link", name="History"), button="middle"), "Bo")

    pasted = await browse(f"{site(host)}m/{match}", beside=ada)
    await expect(pasted.card("Who is playing in this tab?")).to_be_visible()
    await pasted.page.reload()
    await expect(pasted.button(f"Play as {full_name(black)}")).to_be_visible()
    await pasted.click("Watch as a guest")
    await pasted.says("Turn 1")
    await expect(pasted.page.locator(SECRETS)).to_have_count(0)
    lobby = pasted.page.get_by_role("link", name="Play", exact=True)
    await is_player(await opened(pasted, lobby, button="middle"), "Guest")


async def test_forgetting_reaches_every_tab_and_leaves_the_other_player(host, browse):
    match, white, black = await host.duel(clock=86400)
    ada, bo = await two_tabs(host, browse, white, black)
    away = await browse(site(host), beside=bo)
    await is_player(away, "Bo")
    await away.page.goto("about:blank")
    await bo.card("Your matches").locator(".match-link").click()
    await expect(bo.page.locator(SECRETS)).to_have_count(5)

    await ada.page.locator(".account").click()
    await ada.click("Forget")
    await expect(ada.dialog).to_contain_text("Forget Bo")
    await ada.click("Forget only here")
    await is_player(bo, "Guest")
    await bo.says("Turn 1")
    await expect(bo.page.locator(SECRETS)).to_have_count(0)
    await away.page.goto(site(host))
    await is_player(away, "Guest")
    assert black.token not in await away.page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    await is_player(await browse(site(host), beside=ada), "Ada")
    await away.play_anyone.click()
    await away.click(f"Play as {full_name(white)}")
    await expect(away.queue).to_contain_text("Waiting for an opponent")
    await adopt(bo, black)
    await bo.page.reload()
    await is_player(bo, "Bo")
    await expect(bo.page).to_have_url(f"{site(host)}m/{match}")


async def test_a_rename_elsewhere_reaches_the_header_and_the_saved_list(host, browse):
    ada = await host.player()
    tab = await browse(site(host), ada.token)
    await is_player(tab, "Ada")
    await ada.ok("rename", name="Adela")
    await is_player(tab, "Adela")
    await host.stop()
    await Admin(host.db).rename(ada.welcome["player"]["tag"], "Addy")
    await host.start()
    await is_player(tab, "Addy")
    assert [each["name"] for each in json.loads(await tab.page.evaluate("localStorage['/players']"))] == ["Addy"]


async def test_a_ban_is_stated_until_the_person_acts(host, browse):
    ada = await host.player()
    tab = await browse(site(host), ada.token)
    await is_player(tab, "Ada")
    await Admin(host.db).ban(ada.welcome["player"]["tag"])
    await host.clock.advance(5)
    for _ in range(2):
        await expect(tab.card("You are banned")).to_contain_text(f"The host has banned {full_name(ada)}")
        await expect(tab.play_anyone).to_have_count(0)
        await tab.page.reload()
    await tab.click("Watch as a guest")
    await is_player(tab, "Guest")


async def test_a_tab_opened_by_hand_is_the_player_used_last_not_loaded_last(host, browse):
    ada, bo = await two_tabs(host, browse, await host.player(), await host.player("Bo"))
    await ada.visit("History")
    await bo.page.reload()
    await is_player(bo, "Bo")
    await is_player(await browse(site(host), beside=ada), "Ada")


async def test_at_my_own_match_another_player_can_become_me(host, browse):
    match, white, _ = await host.duel(clock=86400)
    ada, _ = await two_tabs(host, browse, white, await host.player("Cy"))
    tab = await browse(f"{site(host)}m/{match}", beside=ada)
    await is_player(tab, "Cy")
    await tab.click(f"Play as {full_name(white)}")
    await tab.says("Your move")


async def test_at_my_own_match_a_guest_can_become_me(host, browse):
    match, white, _ = await host.duel()
    tab = await browse(f"{site(host)}m/{match}", white.token)
    await tab.page.locator(".account").click()
    await tab.click("Watch as a guest")
    await is_player(tab, "Guest")
    await tab.page.get_by_role("main").get_by_role("button", name=f"Play as {full_name(white)}").click()
    await tab.says("Your move")


async def test_a_challenge_between_two_saved_players_asks_who_has_opened_it(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    first, _ = await two_tabs(host, browse, ada, bo)
    tab = await browse(f"{site(host)}m/{await bo.create(opponent=ada.tag)}", beside=first)
    await tab.click(f"Play as {full_name(ada)}")
    await expect(tab.button("Accept")).to_be_visible()


async def test_my_name_leads_to_my_profile_and_to_unblock(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    await ada.ok("block", player=bo.tag)
    tab = await browse(site(host), ada.token)
    await tab.page.locator(".account").click()
    await tab.visit("Your profile and blocked players")
    await tab.click("Unblock")
    await expect(tab.card("Blocked players")).to_contain_text("You have blocked nobody.")


async def test_only_a_long_match_asks_for_lasting_storage(host, browse):
    tab = await browse(site(host), (await host.player()).token)
    await tab.page.evaluate("() => { window.asked = 0; navigator.storage.persist = async () => ++window.asked }")
    await tab.choose("Bot")
    await tab.click("Play a bot")
    await tab.says("set your secret code")
    await expect(tab.button("Recovery code")).to_have_count(0)
    await tab.visit("Play")
    await tab.choose("Friend", clock="no clock")
    await tab.click("Create invitation")
    await expect(tab.button("Recovery code")).to_be_visible()
    assert await tab.page.evaluate("asked") == 1
