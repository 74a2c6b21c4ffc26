"""A tournament as its organiser sees it."""

import re

from playwright.async_api import expect

from tests.browser.tab import site
from tests.support.club import Club, column, games, names

NAME = "<img src=x onerror=alert(1)> Cup"


async def confirm(tab, verb):
    await tab.dialog.get_by_role("button", name=verb, exact=True).click()


async def test_an_organiser_creates_runs_corrects_and_ends_a_tournament(host, browse):
    tab = await browse(site(host))
    await tab.visit("More ways to play")
    await tab.visit("New tournament")
    await tab.page.get_by_label("Name", exact=True).fill(f" {NAME} ")
    for typed in "1e", "31":
        await tab.page.get_by_label("Rounds", exact=True).clear()
        await tab.type(f"{typed}\n")
        await expect(tab.page.locator("form .problem")).to_have_text("A Swiss has 1 to 30 rounds.")
    await tab.page.get_by_label("Rating").select_option("rated")
    await tab.page.get_by_label("Pause between rounds").select_option("300")
    await tab.page.reload()
    await tab.enter("Rounds", "3")
    await tab.enter("Your name", "Org")
    await expect(tab.page.get_by_role("heading", level=1)).to_contain_text(NAME)
    await expect(tab.button("Start the tournament")).to_be_disabled()
    projector = tab.page.get_by_role("link", name="Open the projector view")
    await expect(projector).to_have_attribute("href", f"{tab.page.url}/tv")

    club = Club(host)
    club.id, club.organiser = tab.page.url.rpartition("/")[2], await host.guest()
    about = (await club.look())["about"]
    assert about.items() >= {"name": NAME, "format": "swiss", "rounds": 3, "rated": True, "pause": 300}.items()
    for _ in range(5):
        await club.enter()
    await tab.click("Level 3 bot")
    await tab.page.get_by_role("button", name=re.compile("Remove.*Level 3")).click()
    await confirm(tab, "Remove")
    await expect(tab.card("Players").get_by_role("listitem")).to_have_count(5)
    visitor = await browse(f"{site(host)}#new-match")
    await expect(visitor.card("Tournaments")).to_contain_text("Open to join")
    await tab.button("Start the tournament").dblclick()
    await expect(visitor.card("Tournaments")).to_contain_text("Round 1 of 3")
    await visitor.card("Tournaments").get_by_role("link", name=NAME).click()
    await expect(visitor.card("Pairings")).to_contain_text("bye")
    await expect(visitor.card("Organiser")).to_have_count(0)
    await club.play_round()

    first = games(await club.look())[0]
    await tab.button("Start round 2 now").dblclick()
    await expect(tab.card("Pairings")).to_contain_text("Round 2")
    await tab.click("Previous round")
    await tab.card("Pairings").locator(f"li:has([href$='{first['match']}'])").get_by_role("button").press("Enter")
    await confirm(tab, "Draw")
    await expect(tab.card("Pairings")).to_contain_text("corrected")
    await visitor.page.goto(f"{site(host)}m/{first['match']}")
    await expect(visitor.card("Tournament")).to_contain_text("The organiser set the result. Each player gets half")

    leaver = names(first)[0]
    remove = tab.page.get_by_role("button", name=re.compile(f"Remove.*{leaver}"))
    await remove.press("Enter")
    await confirm(tab, "Cancel")
    assert column(await club.look(), "attendance")[leaver] == "playing"
    await remove.click()
    await confirm(tab, "Remove")
    await expect(tab.card("Standings").get_by_role("row").last).to_contain_text(re.compile(f"{leaver}.*removed"))

    await tab.click("End it now")
    await confirm(tab, "End it now")
    await expect(tab.page.get_by_role("list", name="Podium")).to_be_visible()
    await expect(tab.card("Organiser")).to_have_count(0)
    await visitor.visit("Play")
    await visitor.visit("More ways to play")
    await visitor.visit("Finished tournaments")
    await expect(visitor.page.get_by_role("listitem")).to_contain_text([NAME])


async def test_a_private_tournament_is_listed_only_for_its_own_and_can_be_called_off(host, browse):
    club = await Club(host).open(2, private=True)
    await Club(host).open(0, format="round_robin")
    stranger, tab = await browse(f"{site(host)}#new-match"), await browse(site(host), club.organiser.token)
    await expect(stranger.card("Tournaments").get_by_role("listitem")).to_contain_text(["round robin"])
    await expect(stranger.card("Tournaments")).not_to_contain_text("private")
    await tab.card("Tournaments").get_by_role("listitem").filter(has_text="private").get_by_role("link").click()
    player = await browse(tab.page.url, club.players["P0"].token)
    await expect(player.card("You")).to_contain_text("You have joined.")
    await tab.click("Start the tournament")
    await player.says("set your secret code")
    await tab.click("Call it off")
    await confirm(tab, "Call it off")
    await expect(tab.card("You")).to_have_text("The tournament was cancelled.")
    await expect(player.card("Tournament")).to_contain_text("this match gave no point")
