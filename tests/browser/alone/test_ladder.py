import re

from playwright.async_api import expect

from tests.browser.alone.games import crack_daily, lose_to_bot, todays_code
from tests.browser.tab import SMALL_PHONE, site
from tests.browser.tap import tapped


async def test_a_result_says_how_the_rating_moved_and_leads_to_the_next_bot(host, browse):
    ada = await host.player()
    match = await ada.create(bot="8", settings={"clock": None})
    tab = await browse(f"{site(host)}m/{match}", ada.token)
    await tab.says("set your secret code")
    await lose_to_bot(ada, match)
    ladder = (await ada.ok("ladder"))["ladder"]
    await tab.says(f"Ladder rating: 1000 → {ladder['rating']['value']}")
    await expect(tab.page.locator(".next > *")).to_have_text(["Next: Level 1 bot", "Rematch", "Analyse", "Lobby"])
    await tab.button("Next: Level 1 bot").dblclick()
    await tab.says("set your secret code")
    await expect(tab.page.locator(".details")).to_contain_text(re.compile("Level 1 bot.*no clock"))
    assert len((await ada.ok("unfinished"))["matches"]) == 1


async def test_a_phone_shows_the_result_to_a_player_who_scrolled_down_to_resign(host, browse):
    ada = await host.player()
    tab = await browse(f"{site(host)}m/{await ada.create(bot='1')}", ada.token, **SMALL_PHONE)
    await tab.play(0, "12345")
    await tab.play(1, "11223")
    await tab.says("Turn 2")
    await tab.click("Resign")
    await tab.dialog.get_by_role("button", name="Resign").click()
    await expect(tab.button("Next: Level 1 bot")).to_be_in_viewport()


async def with_level_4_even(browse, host, path=""):
    tab, tap = await tapped(browse, (await host.player()).token)
    tap.alter = lambda frame: frame.replace('"level":"1"', '"level":"4"')
    await tab.page.goto(site(host) + path)
    return tab


async def test_the_front_page_offers_the_even_opponent(host, browse):
    tab = await with_level_4_even(browse, host)
    await expect(tab.page.get_by_role("button", name="Play a bot")).to_contain_text("Level 4 bot")
    await tab.play_a_bot()
    await expect(tab.page.locator(".details")).to_contain_text("Level 4 bot")


async def test_the_form_starts_at_the_even_opponent(host, browse):
    tab = await with_level_4_even(browse, host, "#new-match")
    await tab.choose("Bot")
    await tab.click("Play a bot")
    await expect(tab.page.locator(".details")).to_contain_text("Level 4 bot")


async def test_the_form_takes_any_level(host, browse):
    tab = await browse(site(host), (await host.player()).token)
    await tab.choose("Bot", level="Level 7 bot · medium")
    await tab.click("Play a bot")
    await expect(tab.page.locator(".details")).to_contain_text("Level 7 bot")


async def test_a_profile_charts_the_ladder_rating(host, browse):
    ada = await host.player()
    await lose_to_bot(ada, await ada.create(bot="2"))
    rating = (await ada.ok("ladder"))["ladder"]["rating"]["value"]
    tab = await browse(site(host), ada.token)
    await tab.visit("Your progress")
    await expect(tab.card("Ratings")).to_contain_text(f"Ladder rating{rating}")
    await expect(tab.card("Ratings").get_by_role("img", name=f"The rating was {rating}")).to_be_visible()
    await expect(tab.card("Results")).to_contain_text("Level 2 bot")


async def test_progress_sets_the_latest_games_against_those_before(host, browse):
    ada = await host.player()
    for misses in 2, 0:
        await crack_daily(ada, await todays_code(host), misses)
        host.clock.jump(86400)
    tab = await browse(f"{site(host)}p/{ada.tag}", ada.token)
    rows = tab.card("Your progress").locator("tbody tr")
    await expect(rows).to_have_text(["Games11", "Mean rows1.03.0", re.compile(r"Skill\d+%\d+%")])


async def test_progress_is_shown_to_nobody_else(host, browse):
    ada = await host.player()
    await crack_daily(ada, await todays_code(host))
    tab = await browse(f"{site(host)}p/{ada.tag}", (await host.player("Bo")).token)
    await expect(tab.card("Ratings")).to_be_visible()
    await expect(tab.card("Your progress")).to_have_count(0)
