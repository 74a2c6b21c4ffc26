import re

from playwright.async_api import expect

from logik_server.admin import Admin
from tests.browser.lobby.test_repeats import covers
from tests.browser.tab import PHONE, site

MARKUP = "<img src=x>" + "W" * 21


async def test_a_name_leads_to_a_profile_from_which_to_challenge_and_block(host, gateway, browse):
    ada, bo = await host.player(), await host.player(MARKUP)
    ratings = []
    for winner in ada, ada, None, bo:
        state = await bo.state(await host.rated(ada, bo, winner))
        ratings.append(state["result"]["ratings"][state["seat"]]["after"])
        await host.clock.advance(60)
    await ada.create(opponent=bo.tag)

    tab = await browse(gateway.url, **PHONE)
    await tab.page.evaluate("token => localStorage['/logik/player'] = JSON.stringify(token)", ada.token)
    tab = await browse(gateway.url, beside=tab)
    challenge = tab.card("Your matches").get_by_role("listitem")
    await expect(challenge).to_contain_text(re.compile(f"Ada#.* challenges {MARKUP}#{bo.tag}"))
    await expect(tab.page.locator(":is(a, button) a")).to_have_count(0)
    await challenge.get_by_role("link", name=f"#{bo.tag}").click()
    await tab.page.reload()
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text(f"{MARKUP}#{bo.tag}")
    await expect(tab.page.get_by_text("Connected", exact=True)).to_be_visible()
    await expect(tab.card("Your record against them")).to_contain_text("2 won, 1 lost, 1 drawn")
    await expect(tab.card("Results").get_by_role("cell")).to_have_text(["People", "1", "2", "1"])
    await expect(tab.card("Recent matches").locator(".badge")).to_have_text(["won", "draw", "lost", "lost"])
    chart = tab.card("Ratings").get_by_role("img").first
    words = f"from {ratings[0]} on .* to {ratings[-1]} on .* between {min(ratings)} and {max(ratings)}"
    await expect(chart).to_have_accessible_name(re.compile(words))
    heights = [-(await dot.bounding_box())["y"] for dot in await chart.locator("circle").all()]
    assert sorted(range(4), key=heights.__getitem__) == sorted(range(4), key=ratings.__getitem__)
    assert await tab.fits()
    invite = tab.page.get_by_role("link", name="Challenge", exact=True)
    await expect(invite).to_have_attribute("href", f"{gateway.url}?with={bo.tag}")

    gateway.cut()
    bo.drop()
    await expect(tab.page.get_by_text("The connection is lost.")).to_be_visible()
    await tab.button("Block").press("Enter")
    await expect(tab.page.get_by_text("There is no connection.")).to_be_visible()
    gateway.mend()
    await expect(tab.page.get_by_text("Not connected")).to_be_visible()

    await tab.click("Block")
    await expect(invite).to_have_count(0)
    await tab.card("Recent matches").get_by_role("link", name=f"Ada#{ada.tag}").first.click()
    await expect(tab.card("Blocked players").get_by_role("listitem")).to_contain_text([MARKUP])
    await expect(invite.or_(tab.button("Block"))).to_have_count(0)
    await tab.click("Unblock")
    await expect(tab.card("Blocked players")).to_contain_text("You have blocked nobody.")

    await tab.page.go_back()
    await tab.visit("Show your matches together")
    await expect(tab.page.get_by_label("Opponent")).to_have_value(f"{MARKUP}#{bo.tag}")
    await tab.page.mouse.click(*await tab.middle(tab.page.locator(".summary > small").first))
    await tab.says("You lose")
    assert not gateway.strays


async def test_a_guest_can_look_and_is_told_of_a_player_who_is_not_there(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    await host.rated(ada, bo, ada)
    await ada.ok("resign", match=await ada.create(settings={"mode": "solo"}))
    tab = await browse(f"{site(host)}p/{ada.tag.upper()}).")
    chart = tab.card("Ratings").get_by_role("img").first
    await expect(chart).to_have_accessible_name(re.compile(r"The rating was 1\d{3} on"))
    await expect(tab.button("Block").or_(tab.card("Your record against them"))).to_have_count(0)

    await Admin(host.db).erase(bo.tag)
    for tag, sentence in (bo.tag, "is no longer here"), ("nobody", "Nobody has the tag 'nobody'"):
        await tab.page.goto(f"{site(host)}p/{tag}")
        await expect(tab.card("This page cannot be shown")).to_contain_text(sentence)


async def test_a_bot_has_a_profile_with_nothing_to_challenge_or_block(host, browse):
    tab = await browse(f"{site(host)}p/hard", (await host.player()).token)
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text("Level 8 bot")
    await expect(tab.card("Your record against them")).to_contain_text("no result against this player yet")
    await expect(tab.page.get_by_role("main").get_by_text(re.compile("Challenge|Block"))).to_have_count(0)


async def test_unblock_takes_neither_the_place_nor_the_focus_of_block(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    tab = await browse(f"{site(host)}p/{bo.tag}", ada.token, **PHONE)
    x, y = await tab.middle(tab.button("Block"))
    await tab.page.mouse.dblclick(x, y, delay=50)
    assert not await covers(tab.button("Unblock"), x, y)
    await expect(tab.button("Unblock")).not_to_be_focused()
    assert (await ada.ok("profile", player=bo.tag))["blocked"]


async def test_a_double_click_unblocks_one_player_of_the_list(host, browse):
    ada = await host.player()
    for name in "Bo", "Cy":
        await ada.ok("block", player=(await host.player(name)).tag, blocked=True)
    tab = await browse(f"{site(host)}p/{ada.tag}", ada.token)
    await tab.button("Unblock").first.click()
    await expect(tab.button("Unblock")).to_have_count(1)
    await tab.click_again()
    await tab.page.reload()
    await expect(tab.button("Unblock")).to_have_count(1)


async def test_a_browsers_translator_is_told_to_leave_names_alone(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    await host.rated(ada, bo, ada)
    tab = await browse(f"{site(host)}p/{bo.tag}")
    names = tab.page.locator("main bdi")
    await expect(names).to_have_count(3)
    assert await names.evaluate_all("names => names.map((name) => name.translate)") == [False] * 3
