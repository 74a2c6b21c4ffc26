import re

from playwright.async_api import expect

from tests.browser.tab import site
from tests.support.host import WHITE_CODE


async def test_history_shows_ratings_as_they_were_and_who_did_not_move(host, browse):
    aborted, ada, bo = await host.duel(codes=None)
    await ada.set_code(aborted, WHITE_CODE)
    await host.clock.advance(181)
    changes = []
    for winner in ada, bo:
        state = await ada.state(await host.rated(ada, bo, winner))
        changes.insert(0, state["result"]["ratings"][state["seat"]])
        await host.clock.advance(1)
    tag = ada.welcome["player"]["tag"]

    tab = await browse(f"{site(host)}#history/{tag}")
    matches = tab.card(f"Matches of Ada#{tag}").get_by_role("listitem")
    shown = [f"#{tag} {each['after']}? ({each['after'] - each['before']:+})".replace("-", "−") for each in changes]
    await expect(matches).to_contain_text([*shown, "Bo did not move"])
    await expect(matches.last.locator(".nameplate small")).to_have_text([re.compile(r"^#\w+$")] * 2)
    await tab.page.goto(f"{site(host)}#history/nobody")
    await expect(tab.card("This page cannot be shown")).to_be_visible()


async def test_an_empty_leaderboard_points_to_one_with_standings_and_keeps_the_choice(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    for player in ada, bo:
        await player.ok("queue", settings={"variant": "mastermind"})
    match = (await ada.next("paired"))["match"]
    for player in ada, bo:
        await player.set_code(match, [0, 1, 2, 3])
    await ada.guess(match, 1, [0, 1, 2, 3])
    await bo.guess(match, 1, [0, 0, 0, 0])

    tab = await browse(f"{site(host)}#leaderboard")
    await tab.click("Mastermind · Duel")
    await tab.page.get_by_role("link", name="Bo#").click()
    await expect(tab.page.get_by_role("heading", name="Bo#")).to_be_visible()
    await tab.page.go_back()
    await tab.page.reload()
    await expect(tab.page.locator("tbody bdi")).to_have_text(["Ada", "Bo"])
    await expect(tab.page.get_by_label("Variant")).to_have_value("mastermind")
