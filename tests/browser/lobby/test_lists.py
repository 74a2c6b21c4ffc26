import re

from playwright.async_api import expect

from tests.browser.tab import site


async def invite(host, name, **fields):
    player = await host.player(name)
    match = await player.create(**fields)
    await host.clock.advance(1)
    return player, match


async def test_the_focus_follows_an_entry_and_rests_on_nothing_when_it_goes(host, browse):
    bo, bos = await invite(host, "Bo")
    ada = await host.player()
    tab = await browse(site(host), ada.token)
    waiting = tab.card("Waiting for an opponent").get_by_role("listitem")
    await tab.button("Join").focus()
    await invite(host, "Cy")
    await expect(waiting).to_contain_text(["Cy", "Bo"])
    await expect(waiting.last.get_by_role("button")).to_be_focused()

    await bo.ok("resign", match=bos)
    await host.clock.advance(1)
    await expect(waiting).to_have_count(1)
    await expect(tab.page.locator(":is(a, button):focus")).to_have_count(0)
    await tab.press("Enter")
    assert (await ada.ok("unfinished"))["matches"] == []


async def with_cy_slid_under_the_mouse(host, browse):
    await invite(host, "Bo")
    ada = await host.player()
    tab = await browse(site(host), ada.token)
    await tab.button("Join").hover()
    await invite(host, "Cy")
    await expect(tab.button("Join")).to_have_count(2)
    await tab.page.mouse.down()
    await tab.page.mouse.up()
    return tab, ada


async def opponents(tab, player):
    await expect(tab.page).to_have_url(re.compile("/m/"))
    return [match["players"][0]["name"] for match in (await player.ok("unfinished"))["matches"]]


async def test_a_click_misses_an_entry_that_has_slid_under_the_mouse(host, browse):
    tab, ada = await with_cy_slid_under_the_mouse(host, browse)
    await tab.button("Join").last.click()
    assert await opponents(tab, ada) == ["Bo"]


async def test_a_later_click_on_that_entry_is_meant(host, browse):
    tab, ada = await with_cy_slid_under_the_mouse(host, browse)
    await tab.page.mouse.down()
    await tab.page.mouse.up()
    assert await opponents(tab, ada) == ["Cy"]


async def test_a_screen_readers_click_needs_no_pointer(host, browse):
    await invite(host, "Bo")
    ada = await host.player()
    tab = await browse(site(host), ada.token)
    await tab.button("Join").dispatch_event("click", {"detail": 1})
    assert await opponents(tab, ada) == ["Bo"]


async def test_each_list_has_its_own_page_which_is_kept_until_it_empties(host, browse):
    invitations = [await invite(host, f"Inviter {number}") for number in range(26)]
    tab = await browse(site(host))
    waiting = tab.card("Waiting for an opponent")
    await tab.click("Next")
    await expect(waiting.get_by_role("listitem")).to_contain_text(["Inviter 0"])
    await tab.visit("More ways to play")
    await expect(tab.card("New match")).to_be_visible()
    await tab.page.go_back()
    await expect(waiting).to_contain_text("Page 2")
    await tab.page.reload()
    await expect(waiting).to_contain_text("Page 2")

    player, match = invitations[0]
    await player.ok("resign", match=match)
    await host.clock.advance(1)
    await expect(waiting.get_by_role("listitem")).to_have_count(25)
    await expect(tab.button("Next")).to_have_count(0)


async def test_a_due_move_comes_first_and_invitations_say_who_can_see_them(host, browse):
    _, white, _ = await host.duel(clock=86400)
    await white.create(private=True)
    await white.create()
    tab = await browse(site(host), white.token)
    badges = tab.card("Your matches").locator(".badge")
    await expect(badges).to_have_text(["Your move", "Open invitation", "Private invitation"])
