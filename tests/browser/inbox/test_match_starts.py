"""Being taken to a match that has begun. match-starts.test.mjs has the finer rules."""

from playwright.async_api import expect

from tests.browser.tab import site
from tests.support.club import Club, games


async def test_a_start_takes_the_last_used_tab_there_and_leaves_the_other_a_banner(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    match = await ada.create(opponent=bo.tag)
    other = await browse(f"{site(host)}#history", ada.token)
    await other.page.wait_for_load_state("networkidle")
    tab = await browse(site(host), beside=other)
    await tab.play_anyone.click()
    await expect(tab.dialog).to_be_visible()

    await bo.ok("join", match=match)
    await expect(tab.page).to_have_url(f"{site(host)}m/{match}")
    await expect(tab.dialog).to_have_count(0)
    await expect(other.page.locator(".banner")).to_contain_text("Your match against Bo has started.")
    await expect(other.page).to_have_url(f"{site(host)}#history")
    await bo.ok("resign", match=match)
    await expect(other.page.locator(".banner")).to_be_empty()


async def test_a_start_never_takes_a_player_out_of_a_running_match(host, browse):
    first, ada, _bo = await host.duel(clock=86400)
    second = await ada.create(private=True)
    tab = await browse(f"{site(host)}m/{first}", ada.token)
    await expect(tab.button("Guess")).to_be_visible()
    await (await host.player("Cy")).ok("join", match=second)
    await expect(tab.page.locator(".banner")).to_contain_text("Your match against Cy has started.")
    await expect(tab.page).to_have_url(f"{site(host)}m/{first}")
    await tab.visit("Go there")
    await expect(tab.page).to_have_url(f"{site(host)}m/{second}")
    await expect(tab.page.locator(".banner")).to_be_empty()


async def test_a_start_during_an_outage_is_not_missed(host, gateway, browse):
    ada, bo = await host.player(), await host.player("Bo")
    match = await ada.create()
    tab = await browse(f"{gateway.url}#player={ada.token}")
    await expect(tab.card("Your matches")).to_be_visible()
    gateway.cut()
    await bo.ok("join", match=match)
    gateway.mend()
    await expect(tab.page).to_have_url(f"{gateway.url}m/{match}")


async def test_a_tab_that_loads_during_a_round_is_taken_to_its_match_once(host, browse):
    club = await Club(host).open(2)
    [game] = games(await club.start())
    tab = await browse(site(host), club.players["P0"].token)
    await expect(tab.page).to_have_url(f"{site(host)}m/{game['match']}")
    await tab.page.goto(f"{site(host)}#leaderboard", wait_until="networkidle")
    await expect(tab.button("Inbox: 1 thing waits")).to_be_visible()
    await expect(tab.page).to_have_url(f"{site(host)}#leaderboard")
