"""A player reports a name or a chat in one step, and the host gets the evidence."""

from playwright.async_api import expect

from logik_server.admin import Admin
from tests.browser.match.seats import Duel
from tests.browser.tab import site
from tests.support.host import BLACK_CODE, MISS, turn

INSULT = "you are hopeless"


async def received(host, tab):
    """Each report as whom it is about, its match and its lines, once the page has said that the host has it."""
    await expect(tab.page.get_by_text("The host has your report about")).to_be_visible()
    reports = (await Admin(host.db).reports()).entries
    return [(each.name, each.match, [line.text for line in each.chat]) for each in reversed(reports)]


async def insulted(host, browse):
    duel = await Duel.begin(host, browse)
    await duel.black.ok("chat", match=duel.match, text=INSULT)
    await expect(duel.tab.page.get_by_role("log")).to_contain_text(INSULT)
    return duel


async def heckled(host, browse):
    """By a spectator, whom the players hear once the match is over."""
    duel = await Duel.begin(host, browse)
    await turn(duel.match, duel.white, duel.black, 1, (BLACK_CODE, MISS))
    await expect(duel.tab.button("Rematch")).to_be_visible()
    cy = await host.player("Cy")
    await cy.ok("chat", match=duel.match, text=INSULT)
    await expect(duel.tab.page.get_by_role("log")).to_contain_text(INSULT)
    return duel, cy


async def test_a_name_is_reported_from_its_profile(host, browse):
    ada, rude = await host.player(), await host.player("Rude")
    tab = await browse(f"{site(host)}p/{rude.tag}", ada.token)
    await tab.button("Report").dblclick()
    assert await received(host, tab) == [("Rude", None, [])]


async def test_one_click_reports_the_opponent_with_the_chat(host, browse):
    duel = await insulted(host, browse)
    await duel.tab.click("Report")
    assert await received(host, duel.tab) == [("Bo", duel.match, [INSULT])]


async def test_the_chat_can_be_reported_after_blocking_and_muting(host, browse):
    duel = await insulted(host, browse)
    await duel.tab.type("/block\n")
    await expect(duel.tab.advice).to_have_text("You have blocked Bo.")
    await duel.tab.click("Mute")
    await duel.tab.click("Report")
    assert await received(host, duel.tab) == [("Bo", duel.match, [INSULT])]


async def test_the_typed_word_takes_a_reason(host, browse):
    duel = await insulted(host, browse)
    await duel.tab.type("/report He was rude\n")
    await received(host, duel.tab)
    assert [each.text for each in (await Admin(host.db).reports()).entries] == ["He was rude"]


async def test_a_line_from_before_a_rematch_is_reported_with_its_own_match(host, browse):
    duel = await insulted(host, browse)
    await turn(duel.match, duel.white, duel.black, 1, (BLACK_CODE, MISS))
    await duel.black.ok("rematch", match=duel.match)
    await duel.white.ok("rematch", match=duel.match)
    await duel.tab.says("set your secret code")
    rematch = duel.tab.match
    await duel.black.ok("chat", match=rematch, text="gl")
    await expect(duel.tab.page.get_by_role("log")).to_contain_text("gl")
    await duel.tab.click("Report")
    assert await received(host, duel.tab) == [("Bo", duel.match, [INSULT]), ("Bo", rematch, ["gl"])]


async def test_a_spectator_who_spoke_can_be_chosen(host, browse):
    duel, cy = await heckled(host, browse)
    await duel.tab.click("Report")
    await duel.tab.click(f"Cy#{cy.tag}")
    assert await received(host, duel.tab) == [("Cy", duel.match, [INSULT])]


async def test_closing_the_choice_reports_nobody(host, browse):
    duel, _cy = await heckled(host, browse)
    await duel.tab.click("Report")
    await duel.tab.click("Close")
    await duel.tab.click("Report")
    await duel.tab.click(f"Bo#{duel.black.tag}")
    assert await received(host, duel.tab) == [("Bo", duel.match, [INSULT])]


async def test_a_report_during_an_outage_is_refused(host, browse):
    duel = await insulted(host, browse)
    await host.stop()
    await expect(duel.tab.page.get_by_text("The connection is lost")).to_be_visible()
    await duel.tab.click("Report")
    await expect(duel.tab.page.locator(".toast")).to_contain_text("There is no connection.")


async def test_a_guest_cannot_report(host, browse):
    match, _ada, _bo = await host.duel()
    tab = await browse(f"{site(host)}m/{match}")
    await expect(tab.left).to_be_visible()
    await expect(tab.card("Chat").get_by_role("button")).to_have_text(["Send", "Mute"])


async def test_a_bot_cannot_be_reported(host, browse):
    tab = await browse(site(host), (await host.player()).token)
    await tab.play_a_bot()
    await expect(tab.card("Chat").get_by_role("button")).to_have_text(["Send", "Mute"])
