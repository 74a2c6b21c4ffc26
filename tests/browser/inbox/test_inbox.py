import re

import pytest
from playwright.async_api import expect

from tests.browser.account.people import is_player
from tests.browser.inbox.presence import open_inbox
from tests.browser.tab import PHONE, gone, site
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn

DAYS = {"clock": 86400}

RECORD_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when) };"""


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
    match, white, _black = await host.duel(**DAYS)
    tab = await browse("about:blank", white.token)
    for path in f"m/{match}", "", f"p/{white.tag}":
        await tab.page.goto(site(host) + path, wait_until="networkidle")
        await is_player(tab, "Ada")
        await tab.press(key)
        await expect(tab.dialog).to_have_accessible_name(title)


async def test_the_sound_is_off_until_asked_for_and_comes_once_for_each_thing(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    tab = await browse("about:blank", ada.token)
    await tab.page.add_init_script(RECORD_NOTES)
    await tab.page.goto(site(host))
    await open_inbox(tab)

    async def has_rung(times):
        await tab.page.wait_for_function("least => notes >= least", arg=2 * times)
        assert await tab.page.evaluate("notes") == 2 * times

    match = await bo.create(opponent=ada.tag, settings=DAYS)
    await expect(tab.card("Challenges to you")).to_be_visible()
    await has_rung(0)
    await tab.page.get_by_label("Play a sound").check()
    await has_rung(1)
    await ada.ok("join", match=match)
    await expect(tab.card("Your move")).to_be_visible()
    await has_rung(2)
    await ada.set_code(match, WHITE_CODE)
    await bo.set_code(match, BLACK_CODE)
    await has_rung(3)


async def declined(host, ada, bo):
    match = await ada.create(opponent=bo.tag)
    await ada.ok("unwatch", match=match)
    await bo.ok("decline", match=match)
    return match


async def lost_on_time(host, ada, bo):
    match = await bo.create(settings={"clock": 5})
    await ada.ok("join", match=match)
    for player in ada, bo:
        await player.set_code(match, WHITE_CODE)
    await turn(match, ada, bo, 1)
    await ada.ok("unwatch", match=match)
    await bo.guess(match, 2, MISS)
    await host.clock.advance(7)
    return match


async def cracked(host, ada, bo):
    match = await bo.create(settings=DAYS)
    await ada.ok("join", match=match)
    for player in ada, bo:
        await player.set_code(match, WHITE_CODE)
    await ada.guess(match, 1, WHITE_CODE)
    await ada.ok("unwatch", match=match)
    await bo.guess(match, 1, MISS)
    return match


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        (declined, "The match is aborted. Bo declined the challenge."),
        (lost_on_time, "You lose, Bo wins. You ran out of time."),
        (cracked, "You win."),
    ],
)
async def test_a_missed_ending_waits_in_the_inbox_and_leads_to_its_match(host, browse, ending, words):
    ada, bo = await host.player(), await host.player("Bo")
    match = await ending(host, ada, bo)
    tab = await browse(site(host), ada.token)
    await tab.click("Inbox: 1 thing waits")
    await expect(tab.card("While you were away").get_by_text(words, exact=True)).to_be_visible()
    await tab.visit("Show")
    await expect(tab.page).to_have_url(f"{site(host)}m/{match}")


async def test_a_missed_ending_leaves_once_the_inbox_has_shown_it(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    tab = await browse(site(host), ada.token)
    await expect(tab.button("Inbox")).to_be_visible()
    await declined(host, ada, bo)
    await tab.click("Inbox: 1 thing waits")
    await expect(tab.card("While you were away")).to_be_visible()
    await tab.press("Escape")
    await expect(tab.button("Inbox")).to_be_visible()
    assert (await ada.ok("inbox"))["missed"] == []
