import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import LAN_NAME
from tests.browser.tab import PHONE, gone, site
from tests.support.host import BLACK_CODE, WHITE_CODE

DAYS = {"clock": 86400}

# Headless, a tab is never hidden, and neither a speaker nor a desktop can be looked at.
RECORD_ALERTS = """window.notes = 0; window.shown = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when) };
window.Notification = class extends Notification {
  constructor(title, options) { super(title, options); shown.push(options.body); window.latest = this }
};
Object.defineProperty(document, "hidden", { get: () => Boolean(window.away) })"""


async def open_inbox(tab):
    await tab.page.locator(".inbox-button").click()


async def test_the_inbox_counts_what_waits_and_answers_it_in_one_step(host, browse):
    ada, bo, cy = await host.player(), await host.player("Bo"), await host.player("Cy")
    finished = await host.rated(ada, cy, winner=ada)
    slow = await ada.create(settings=DAYS)
    await bo.ok("join", match=slow)
    await bo.ok("chat", match=slow, text="see you tomorrow")
    await host.restart()
    bo, cy = await host.again(bo), await host.again(cy)
    tab = await browse(f"{site(host)}#leaderboard", ada.token, **PHONE)
    badge = tab.page.locator(".inbox-button .count")
    await expect(badge).to_have_text("1")

    unwanted = await bo.create(opponent=ada.tag, rated=True, settings={"bank": 180, "increment": 2})
    await cy.ok("rematch", match=finished)
    await expect(tab.page).to_have_title(re.compile(r"^\(3\) "))
    await open_inbox(tab)
    await expect(tab.card("Challenges to you")).to_contain_text("3+2 time bank · rated")
    assert await tab.fits()
    await tab.card("Challenges to you").get_by_role("button", name="Decline").dblclick()
    await expect(badge).to_have_text("2")
    assert (await bo.state(unwanted))["result"]["forfeited"] == [1]

    await gone(cy, bo)
    await tab.button("Accept").press("Enter")
    await expect(tab.dialog).to_contain_text("Cy cannot play now, so your offer waits for them.")
    await expect(badge).to_have_text("1")

    await tab.card("Your move").get_by_role("link", name="Play").click()
    await tab.says("set your secret code")
    await expect(tab.dialog).to_have_count(0)
    await tab.type("14")
    await tab.holds("Re Or - - -")
    await expect(badge).to_have_text("")
    await expect(tab.page.get_by_role("log")).to_contain_text("see you tomorrow")
    await expect(tab.page.locator(".to-chat")).to_have_accessible_name(re.compile("1 new message"))

    wanted = await bo.create(opponent=ada.tag)
    await expect(badge).to_have_text("1")
    assert await tab.fits()
    await open_inbox(tab)
    await tab.click("Accept")
    await expect(tab.page).to_have_url(f"{site(host)}m/{wanted}")
    await tab.page.go_back()
    await expect(tab.page).to_have_url(f"{site(host)}m/{slow}")


async def test_nothing_moves_in_an_open_inbox(host, browse):
    ada, bo, cy, di = [await host.player(name) for name in ("Ada", "Bo", "Cy", "Di")]
    await bo.create(opponent=ada.tag)
    withdrawn = await cy.create(opponent=ada.tag)
    tab = await browse(site(host), ada.token)
    await open_inbox(tab)
    answer = tab.dialog.get_by_role("listitem").filter(has_text="Bo").get_by_role("button", name="Accept")
    place = await answer.bounding_box()
    await cy.ok("resign", match=withdrawn)
    await expect(tab.button("Accept")).to_have_count(1)
    assert await answer.bounding_box() == place
    await di.create(opponent=ada.tag)
    await expect(tab.button("Accept")).to_have_count(2)
    assert await answer.bounding_box() == place


@pytest.mark.parametrize(("key", "title"), [("F1", "Rules"), ("F9", "Inbox")])
async def test_a_function_key_opens_its_dialog_on_any_screen(host, browse, key, title):
    match, white, _black = await host.duel()
    tab = await browse("about:blank", white.token)
    for path in f"m/{match}", "", f"p/{white.tag}":
        await tab.page.goto(site(host) + path, wait_until="networkidle")
        await tab.press(key)
        await expect(tab.dialog).to_have_accessible_name(title)


@pytest.mark.whole_chromium
async def test_alerts_are_off_until_asked_for_and_come_once(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    tab = await browse("about:blank", ada.token, permissions=["notifications"])
    await tab.page.add_init_script(RECORD_ALERTS)
    await tab.page.goto(site(host))
    await open_inbox(tab)
    await tab.page.evaluate("away = true")
    await bo.create(opponent=ada.tag)
    await expect(tab.card("Challenges to you")).to_be_visible()
    assert await tab.page.evaluate("[notes, shown]") == [0, []]
    await tab.page.get_by_label("Play a sound").check()
    await tab.page.get_by_label("Show a notification").check()
    await tab.page.wait_for_function("() => notes === 2 && shown.length === 1")

    await tab.page.reload()
    await open_inbox(tab)
    await expect(tab.dialog.get_by_role("checkbox", checked=True)).to_have_count(3)
    await expect(tab.card("Challenges to you")).to_be_visible()
    await tab.page.evaluate("away = true")
    said = []

    async def alerts(sentence):
        said.append(sentence)
        await tab.page.wait_for_function("count => shown.length >= count", arg=len(said))
        assert await tab.page.evaluate("[notes, shown]") == [2 * len(said), said]

    match = await bo.create(opponent=ada.tag, settings=DAYS)
    await alerts("Bo challenges you.")
    await ada.ok("join", match=match)
    await alerts("A match of yours has started.")
    await tab.says("set your secret code")
    await ada.set_code(match, WHITE_CODE)
    await bo.set_code(match, BLACK_CODE)
    await alerts("It is your move against Bo.")
    await bo.ok("resign", match=match)
    await tab.page.go_back()
    await bo.ok("rematch", match=match)
    await alerts("Bo offers a rematch.")
    await tab.page.evaluate("latest.onclick()")
    await expect(tab.button("Accept rematch")).to_be_visible()


@pytest.mark.whole_chromium
async def test_notifications_say_why_they_cannot_be_had(host, browse):
    ada = await host.player()
    reasons = {site(host): "blocks notifications", f"http://{LAN_NAME}:{host.port}/": "only for an https address"}
    for url, reason in reasons.items():
        tab = await browse(url, ada.token, permissions=[])
        await open_inbox(tab)
        await tab.page.get_by_label("Show a notification").click()
        await expect(tab.card("Alerts").get_by_role("alert")).to_contain_text(reason)
        await expect(tab.page.get_by_label("Show a notification")).not_to_be_checked()
