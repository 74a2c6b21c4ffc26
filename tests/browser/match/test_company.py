import re

from playwright.async_api import expect

from tests.browser.account.people import come_back
from tests.browser.tab import site
from tests.support.host import BLACK_CODE, MISS, turn

HOSTILE = "<img src=x onerror=alert(1)>"


async def test_two_tabs_are_two_people_and_a_link_seats_only_who_asks(host, browse):
    ada = await browse(site(host))
    await ada.choose("Friend", variant="mastermind-advanced", clock="days a move", time=2)
    await ada.click("Create invitation")
    await ada.enter("Your name", "\u202e")
    await expect(ada.dialog).to_contain_text("A name cannot hold control")
    await ada.enter("Your name", "Ada")
    await expect(ada.card("Invitation")).to_contain_text("only on this machine")
    await expect(ada.page.locator(".details")).to_contain_text("2d a move")
    link = await ada.page.get_by_label("Send this link").input_value()

    bo = await browse(link, beside=ada)
    await bo.page.locator(".account").click()
    await bo.enter("New player", "Bo")
    await bo.says("Ada invites you")
    assert (await (await host.guest()).state(link.rpartition("/")[2]))["players"][1] is None
    await bo.click("Take the seat")
    await bo.play(0, "1-2-")
    await ada.page.bring_to_front()
    await ada.page.reload()
    await ada.play(0, "3456")
    await ada.play(1, "1-2-")
    await bo.play(1, "1111")
    await bo.says(re.compile("You lose, Ada wins.*verified"))

    await ada.page.locator(".account").click()
    await ada.enter("Name", "Adela")
    await expect(ada.page.locator(".account")).to_contain_text("Adela")
    await ada.page.locator(".account").click()
    await come_back(ada, (await host.player("Cy")).token)
    await expect(ada.page.locator(".account")).to_contain_text("Cy")
    await ada.says("Adela wins")


async def test_names_and_chat_are_only_text_and_spectators_follow_a_rematch(host, browse):
    match, white, black = await host.duel()
    await black.ok("rename", name=HOSTILE)
    await white.ok("rename", name="שלום")
    fan = await browse(f"{site(host)}m/{match}", "a token that the server has forgotten")
    await expect(fan.card("You are not signed in")).to_be_visible()
    await fan.click("Watch as a guest")
    await fan.says(f"Waiting for \u2068שלום\u2069 and {HOSTILE} to guess")
    await black.ok("chat", match=match, text=f"{HOSTILE}\u202e")
    log = fan.page.get_by_role("log")
    await expect(log).to_contain_text(f"{HOSTILE}\ufffd")
    await expect(fan.page.locator("main img")).to_have_count(0)

    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    await fan.enter("Message", "well played")
    await fan.enter("Your name", "Cy")
    assert (await white.next("chat", seat=None))["text"] == "well played"
    await expect(log).to_contain_text("watching well played")
    await fan.click("Mute")
    await expect(log).to_be_hidden()

    await white.ok("rematch", match=match)
    rematch = (await black.ok("rematch", match=match))["match"]
    await expect(fan.page).to_have_url(f"{site(host)}m/{rematch}")
    await white.ok("watch", match=rematch)
    await expect(fan.page.locator(".presence")).to_have_text(["White · away", "Black"])

    await host.restart(chat=False)
    await fan.page.reload()
    await fan.says("to set a code")
    await expect(fan.page.locator(".chat")).to_be_hidden()
    await fan.page.goto(f"{site(host)}m/nothing")
    await expect(fan.card("This page cannot be shown")).to_be_visible()


async def test_a_line_that_was_missed_while_muted_comes_back_in_its_place(host, browse):
    match, white, black = await host.duel()
    tab = await browse(f"{site(host)}m/{match}", white.token)
    await tab.says("Turn 1")
    await black.ok("chat", match=match, text="zero")
    await tab.click("Mute")
    await expect(tab.button("Unmute")).to_be_visible()
    await black.ok("chat", match=match, text="first")
    await tab.click("Unmute")
    await tab.enter("Message", "second")
    await black.next("chat", text="second")
    await host.restart()
    await expect(tab.page.get_by_role("log").locator("p > bdi")).to_have_text(["zero", "first", "second"])
