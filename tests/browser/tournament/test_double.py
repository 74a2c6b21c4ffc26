"""A round robin in which each pair meets twice."""

from playwright.async_api import expect

from tests.browser.tab import site
from tests.support.club import Club, games


async def white_wins_twice(host):
    """Gives the two matches of P0 and P1."""
    club = await Club(host).open(2, format="round_robin", cycles=2)
    [first] = games(await club.start())
    await club.play(first, 0)
    [second] = games(await club.after(1))
    await club.play(second, 0)
    await club.after(2)
    return club, first, second


async def test_it_is_chosen_as_a_format_and_named_on_its_page(host, browse):
    tab = await browse(f"{site(host)}#new-tournament", (await host.player()).token)
    await tab.page.get_by_label("Format").select_option(label="double round robin")
    await tab.click("Create tournament")
    await expect(tab.page.locator(".overview")).to_contain_text("double round robin")


async def test_a_cell_of_the_cross_table_leads_to_both_matches(host, browse):
    club, first, second = await white_wins_twice(host)
    tab = await browse(f"{site(host)}t/{club.id}")
    results = tab.card("Cross table").get_by_role("row").filter(has_text=first["players"][0]["tag"]).locator(".game a")
    await expect(results).to_have_text(["1", "0"])
    for result, pairing in zip(await results.all(), (first, second), strict=True):
        await expect(result).to_have_attribute("href", f"{site(host)}m/{pairing['match']}")


async def test_one_of_a_pairs_matches_is_corrected_without_the_other(host, browse):
    club, _first, _second = await white_wins_twice(host)
    tab = await browse(f"{site(host)}t/{club.id}", club.organiser.token)
    await tab.page.get_by_role("button", name="Set the result").click()
    await tab.click("Draw")
    await expect(tab.card("Cross table").locator(".game a")).to_have_text(["1", "½*", "0", "½*"])
