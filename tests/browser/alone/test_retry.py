"""The row that a story names, in a game whose second guess repeats its first."""

import pytest
from playwright.async_api import expect

from tests.browser.alone.games import crack_daily, give_up_daily, todays_code
from tests.browser.tab import site
from tests.support.host import BLACK_CODE, turn

AGAIN = "Try that row again"


@pytest.fixture(autouse=True)
async def known_code(host):
    """Against one of few colours, the first guess of these games would be a mistake too."""
    await host.node.store.write([], lambda tx: tx.run("INSERT INTO daily_codes VALUES ('2027-01-15', '13457')"))


async def after_a_wasted_row(host, browse):
    ada = await host.player()
    match = await crack_daily(ada, await todays_code(host), misses=2)
    return await browse(f"{site(host)}m/{match}", ada.token), ada


async def test_the_replay_opens_at_the_row_that_the_story_names(host, browse):
    tab, _ = await after_a_wasted_row(host, browse)
    await expect(tab.card("How it was decided")).to_contain_text("Row 2: Ada made a")
    await expect(tab.card("Replay")).to_contain_text("Turn 2 of 3")
    await expect(tab.right.locator(".played").nth(1)).to_contain_class("marked")


async def test_a_mistake_is_told_in_its_place_though_luck_counted_for_more(host, browse):
    match, white, black = await host.duel()
    for number, guess in enumerate([[0, 1, 2, 3, 4], [0, 1, 2, 3, 4], BLACK_CODE], start=1):
        await turn(match, white, black, number, (guess, [number, number, 5, 6, 7]))
    tab = await browse(f"{site(host)}m/{match}", white.token)
    await expect(tab.page.locator(".remarks > *")).to_contain_text(["Row 2: Ada made a", "Row 3: Ada had 1 chance"])


async def test_whoever_sees_a_match_end_keeps_its_last_row_until_they_analyse_it(host, browse):
    ada = await host.player()
    tab = await browse(f"{site(host)}#daily", ada.token)
    await tab.says("Turn 1")
    await crack_daily(ada, await todays_code(host), misses=2)
    await expect(tab.right.locator(".played").nth(1)).to_contain_class("marked")
    await expect(tab.card("Replay")).to_contain_text("Turn 3 of 3")
    await tab.click("Analyse")
    await expect(tab.card("Replay")).to_contain_text("Turn 2 of 3")


async def test_the_story_puts_the_player_back_before_their_mistake(host, browse):
    tab, ada = await after_a_wasted_row(host, browse)
    await tab.card("How it was decided").get_by_role("button", name=AGAIN).dblclick()
    await tab.says("Turn 2 of 10")
    await expect(tab.page.locator(".aside-note")).to_contain_text("colours and slots shuffled")
    await expect(tab.advice).to_contain_text("Coach:")
    assert len((await ada.ok("unfinished"))["matches"]) == 1


async def test_the_analysis_offers_it_beside_the_mistake(host, browse):
    tab, _ = await after_a_wasted_row(host, browse)
    await tab.click("Analyse")
    await tab.card("Analysis").locator("tbody tr").nth(1).get_by_role("button", name=AGAIN).click()
    await tab.says("Turn 2 of 10")


async def test_a_spectator_is_not_offered_it(host, browse):
    match = await crack_daily(await host.player(), await todays_code(host), misses=2)
    bo = await host.player("Bo")
    await give_up_daily(bo)
    fan = await browse(f"{site(host)}m/{match}", bo.token)
    await fan.click("Analyse")
    await expect(fan.card("Analysis")).to_contain_text("It contradicts row 1.")
    await expect(fan.button(AGAIN)).to_have_count(0)
