import json
import re

from playwright.async_api import expect

from logik_protocol.variants import VARIANTS
from tests.browser.tab import site


async def test_nothing_tried_during_an_outage_happens_after_it(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    await bo.create()
    tab = await browse(f"{site(host)}#new-match", ada.token)
    await expect(tab.card("New match")).to_be_visible()
    await tab.visit("Play")
    await expect(tab.play_anyone).to_be_visible()
    await expect(tab.button("Join")).to_be_visible()
    await tab.has_fetched_ahead()
    await host.stop()
    outage = tab.page.get_by_text("The connection is lost")
    await expect(outage).to_be_visible()

    await tab.play_anyone.click()
    await tab.click("Leave the queue")
    await tab.click("Join")
    await expect(tab.page.locator(".toast")).to_contain_text("There is no connection")
    await tab.choose("Solo")
    await tab.click("Play solo")
    await expect(tab.card("New match")).to_contain_text("There is no connection")
    await tab.page.locator(".account").click()
    await tab.enter("Name", "Adela")
    await tab.enter("New player", "Cy")
    await expect(tab.dialog.get_by_text("There is no connection")).to_have_count(2)
    await tab.press("Escape")

    await host.start()
    await expect(outage).to_be_hidden()
    await tab.visit("Statistics")
    await expect(tab.card("Your results")).to_be_visible()
    ada = await host.again(ada)
    assert (ada.welcome["player"]["name"], ada.welcome["matches"]) == ("Ada", [])
    assert (await ada.ok("lobby"))["queue"] == []
    await expect(tab.page.locator(".account")).to_contain_text("Ada")


async def test_the_form_keeps_a_clock_and_refuses_odd_numbers_plainly(host, browse):
    tab = await browse(site(host), (await host.player()).token)
    clock, time = tab.page.get_by_label("Clock", exact=True), tab.page.get_by_label("Time", exact=True)
    await tab.choose("Friend", clock="days a move", time=3)
    await tab.choose("Bot")
    await expect(clock.locator(":checked")).to_have_text("no clock")
    await tab.choose("Friend", mode="alternating")
    await expect(clock.locator(":checked")).to_have_text("days a move")
    await expect(time).to_have_value("3")

    sentences = {"Time": "1 second and 14 days a move", "Rows": "1 to 30 rows.", "Rounds": "from 2 to 20,"}
    for label, sentence in sentences.items():
        for odd in "1e30", "-1", "0", "":
            await tab.enter(label, odd)
            await expect(tab.card("New match").get_by_role("alert")).to_contain_text(sentence)
        await tab.page.get_by_label(label, exact=True).fill("4")
    await tab.click("Create invitation")
    await expect(tab.page.locator(".details")).to_contain_text("4d a move")


async def test_the_queue_gets_only_what_was_chosen_for_it(host, browse):
    tab = await browse(site(host), (await host.player()).token)
    await tab.choose("Anyone", time=5)
    await tab.choose("Friend", clock="days a move", time=3, rows=4)
    await tab.page.reload()
    await tab.choose("Anyone")
    await tab.click("Quick play")
    await expect(tab.queue.locator("small")).to_have_text("5m a move, Logik · Duel")
    await tab.click("Leave the queue")
    await tab.enter("Time", "1e30")
    await expect(tab.card("New match").get_by_role("alert")).to_have_text(
        "The clock must be between 1 second and 14 days a move, or none."
    )
    await tab.choose("Friend", rows=4)
    await tab.choose("Anyone")
    await tab.choose("Friend")
    await tab.click("Create invitation")
    await expect(tab.page.locator(".details")).to_contain_text("4 rows, 3d a move")


async def test_the_form_keeps_the_saved_choices_that_it_knows(host, browse):
    tab = await browse("about:blank")
    saved = {"opponent": "Bot", "variant": "mastermind", "mode": "alternating", "scoring": "total"}
    await tab.page.add_init_script(f"if (location.host) sessionStorage['/setup'] = '{json.dumps(saved)}'")
    await tab.page.goto(f"{site(host)}#new-match")
    await expect(tab.page.get_by_role("radio", name="Anyone")).to_be_checked()
    chosen = tab.card("New match").locator("select:enabled option:checked")
    await expect(chosen).to_have_text(
        [re.compile("^Mastermind –"), "minutes a move", re.compile("^Taking turns"), "total"]
    )
    variants = tab.page.get_by_label("Variant")
    assert await variants.evaluate("select => [...select.options].map(({ value }) => value)") == list(VARIANTS)
    master = variants.locator("optgroup[label='Codebreaker Master'] option")
    await expect(master.nth(2)).to_contain_text("Codebreaker Master, Hard – 6 pegs")


async def test_a_new_language_keeps_the_form_and_translates_its_choices(host, browse):
    tab = await browse(site(host))
    await tab.choose("Friend", mode="alternating", rows=7)
    await tab.click("Language")
    await tab.click("Français")
    await expect(tab.page.locator("[name=rows]")).to_have_value("7")
    await expect(tab.page.locator("[name=mode]")).to_have_value("alternating")
    await expect(tab.page.locator("[name=mode]")).not_to_contain_text("Taking turns")
