import re

from playwright.async_api import expect

from tests.browser.alone.games import crack_daily, give_up_daily, miss_of, todays_code
from tests.browser.chromium import LAN_NAME
from tests.browser.match.seats import keys_of
from tests.browser.tab import SMALL_PHONE, site

DAY = 86400
TITLE = "Code of Jan 15, 2027"


def todays(tab):
    return tab.page.get_by_role("link", name="Today's code")


async def test_the_link_takes_a_visitor_through_a_name_to_the_board(host, browse):
    code = await todays_code(host)
    tab = await browse(f"{site(host)}#daily", **SMALL_PHONE)
    await tab.enter("Your name", "Ada")
    await tab.play(1, keys_of(miss_of(code)))
    await tab.play(2, keys_of(code))
    await expect(tab.card(TITLE)).to_contain_text(re.compile(r"Rows2Par\dStreak1.*Next code in 16h\."))
    await expect(tab.card(TITLE)).to_be_in_viewport(ratio=1)


async def test_a_game_that_was_left_goes_on_from_the_front_page(host, browse):
    code, ada = await todays_code(host), await host.player()
    tab = await browse(site(host), ada.token)
    await todays(tab).dblclick()
    await tab.play(1, keys_of(miss_of(code)))
    await tab.says("Turn 2")
    await tab.page.go_back()
    await expect(todays(tab)).to_contain_text("Go on with your game.")
    await expect(tab.card("Your matches")).to_have_count(0)
    await todays(tab).click()
    await tab.says("Turn 2")


async def test_the_others_are_counted_and_ones_own_bar_is_marked(host, browse):
    code = await todays_code(host)
    for name, misses in ("Bo", 0), ("Cy", 1), ("Di", 1):
        await crack_daily(await host.player(name), code, misses)
    ada = await host.player()
    await crack_daily(ada, code, misses=1)
    tab = await browse(f"{site(host)}#daily", ada.token)
    for bar in "1 row · 1", "2 rows · 2 · Your result", "Not cracked. · 1":
        await expect(tab.card(TITLE).get_by_role("img", name=bar, exact=True)).to_be_visible()


async def test_giving_up_warns_of_the_one_try_and_offers_no_other(host, browse):
    tab = await browse(f"{site(host)}#daily", (await host.player()).token)
    await tab.click("Resign")
    await expect(tab.dialog).to_contain_text("You have only one try")
    await tab.dialog.get_by_role("button", name="Resign").click()
    await expect(tab.card(TITLE)).to_contain_text("You are the first to finish.")
    await expect(tab.page.locator(".next > *")).to_have_text(["Copy result", "Lobby"])


async def test_the_result_is_copied_as_hints_and_a_link_on_plain_http(host, browse):
    ada = await host.player()
    match = await crack_daily(ada, await todays_code(host), misses=1)
    address = f"http://{LAN_NAME}:{host.port}/"
    await host.restart(allowed_origins=[address.rstrip("/")])
    tab = await browse(f"{address}m/{match}", ada.token)
    await tab.click("Copy result")
    await expect(tab.button("Copied")).to_be_visible()
    await tab.page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    await tab.page.evaluate("addEventListener('paste', (event) => event.stopPropagation(), true)")
    await tab.press("Control+V")
    lines = f"Logik 2027-01-15 2/10\n⚫⚫⚫⚫➖\n⚫⚫⚫⚫⚫\n{address}#daily"
    await expect(tab.page.locator("textarea")).to_have_value(lines)


async def test_somebody_elses_game_leads_to_ones_own(host, browse):
    match = await give_up_daily(await host.player("Bo"))
    tab = await browse(f"{site(host)}m/{match}", (await host.player()).token)
    await expect(tab.card("Today's code")).to_contain_text("once you have finished yours")
    await tab.visit("Play today's code")
    await tab.says("Turn 1")


async def test_an_open_front_page_offers_the_new_code_at_midnight(host, browse):
    ada = await host.player()
    await crack_daily(ada, await todays_code(host))
    left = (await ada.ok("daily"))["next_in"]
    host.clock.jump(left - 0.5)
    tab = await browse(site(host), ada.token)
    await expect(todays(tab)).to_contain_text("Cracked in 1 row. Streak: 1 day.")
    host.clock.jump(1)
    await expect(todays(tab)).to_contain_text("One try, the same code for everyone. Streak: 1 day.")


async def test_an_earlier_days_result_leads_to_todays_code(host, browse):
    ada = await host.player()
    match = await crack_daily(ada, await todays_code(host))
    host.clock.jump(DAY)
    tab = await browse(f"{site(host)}m/{match}", ada.token)
    await tab.card(TITLE).get_by_role("link", name="Play today's code").click()
    await expect(tab.page.locator(".aside-note")).to_contain_text("Code of Jan 16, 2027")
