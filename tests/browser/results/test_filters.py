from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from tests.browser.tab import PHONE, site
from tests.support.host import WHITE_CODE

ZONE = ZoneInfo("Pacific/Auckland")


async def test_history_is_filtered_by_opponent_and_local_days_which_the_address_keeps(host, browse):
    ada, bo, other_bo = await host.player(), await host.player("Bo"), await host.player("Bo")
    await host.rated(ada, other_bo, ada)
    began = (await ada.ok("history"))["matches"][0]["ended_at"]
    day = datetime.fromtimestamp(began, ZONE).date() + timedelta(days=1)
    await host.restart(after=datetime.combine(day, time(23, 59), ZONE).timestamp() - began)
    ada, bo = await host.again(ada), await host.again(bo)
    for _ in range(6):
        await host.rated(ada, bo, bo)
    await host.clock.advance(120)
    ada = await host.again(ada)
    against_bot = await ada.create(bot="hard")
    await ada.set_code(against_bot, WHITE_CODE)
    await ada.ok("resign", match=against_bot)

    tab = await browse(f"{site(host)}#history", ada.token, timezone_id=ZONE.key, **PHONE)
    matches = tab.card("Your matches").get_by_role("listitem")
    problem = tab.page.locator("form .problem")
    await expect(matches.filter(has_text="No rating moved")).to_have_count(1)
    await tab.enter("Opponent", "Cy")
    await expect(problem).to_have_text("No player has the name or the tag 'Cy'.")
    await tab.enter("Opponent", "ada")
    await expect(problem).to_contain_text("Name an opponent.")
    await tab.enter("Opponent", " bo ")
    await tab.page.get_by_role("button", name=f"Bo#{other_bo.tag}").click()
    await expect(matches).to_contain_text([f"Bo#{other_bo.tag}"])
    await expect(matches).to_have_count(1)

    await tab.page.get_by_label("Or a bot").select_option("Level 8 bot")
    await tab.click("Filter")
    await expect(matches).to_contain_text(["aborted"])
    await expect(matches.locator(".player-link")).to_contain_text(["Ada"])
    await expect(matches.locator(".player-link")).to_have_count(1)

    await tab.visit("Clear the filters")
    await tab.page.get_by_label("First day").fill(str(day))
    await tab.enter("Last day", str(day - timedelta(days=1)))
    await expect(problem).to_have_text("The first day is after the last.")
    await tab.enter("Last day", str(day))
    await expect(matches).to_have_count(6)
    await tab.enter("Opponent", f"#{other_bo.tag.upper()}")
    await expect(tab.card("Your matches")).to_contain_text("No match fits these filters.")
    await tab.page.go_back()
    await tab.page.reload()
    await expect(matches).to_have_count(6)
    await expect(tab.page.get_by_label("Last day")).to_have_value(str(day))
    assert await tab.fits()
    await tab.visit("Show everyone's")
    await expect(tab.card("Everyone's matches").get_by_role("listitem")).to_have_count(6)

    await tab.page.goto(f"{site(host)}?to=2026-02-30#history")
    await expect(tab.card("This page cannot be shown")).to_contain_text("'2026-02-30' is not a day.")
    await tab.page.goto(f"{site(host)}?opponent={'x' * 5000}#history")
    await expect(tab.card("This page cannot be shown")).to_contain_text("Nobody has the tag")


@pytest.mark.parametrize(("typed", "tag"), [("Hard", "HARD"), ("easy bot", "EASY"), (" Level 2 bot", "LEVEL2")])
async def test_a_bot_is_found_by_its_level_as_an_opponent(host, browse, typed, tag):
    tab = await browse(f"{site(host)}#history", (await host.player()).token)
    await tab.enter("Opponent", typed)
    await expect(tab.page.get_by_label("Or a bot")).to_have_value(tag)
