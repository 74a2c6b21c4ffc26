"""What the page says when a tournament, or somebody's part in it, does not run its course."""

from playwright.async_api import expect

from tests.browser.tab import PHONE, site
from tests.support.club import Club, games
from tests.support.host import WHITE_CODE


async def test_the_organiser_is_warned_of_more_rounds_than_the_field_is_sure_of(host, browse):
    club = await Club(host).open(6, rounds=5)
    tab = await browse(f"{site(host)}t/{club.id}", club.organiser.token)
    await expect(tab.card("Organiser")).to_contain_text("it may run out of pairings after round 3 of 5")


async def test_the_page_and_the_projector_say_why_a_swiss_ended_early(host, browse):
    club = await Club(host).open(2, rounds=5, pause=600)
    tabs = [
        await browse(f"{site(host)}t/{club.id}", club.organiser.token, **PHONE),
        await browse(f"{site(host)}t/{club.id}/tv"),
    ]
    await club.start()
    await club.play_round()
    for tab in tabs:
        await expect(tab.page.locator("main")).to_contain_text("no further round could be paired without a repeat")
        await expect(tab.page.locator("main")).to_contain_text("ended in round 1 of 5")


async def test_a_removed_player_is_told_so_in_place_of_the_countdown(host, browse):
    club = await Club(host).open(4, pause=600)
    own, other = games(await club.start())
    removed = club.seated(own)[0]
    tab = await browse(f"{site(host)}m/{own['match']}", removed.token)
    await tab.says("set your secret code")
    await club.play(other, 0)
    await club.organise("remove_player", player=removed.tag)
    await tab.says("The organiser called it off")
    await expect(tab.card("Tournament")).to_contain_text("The organiser has removed you")
    await expect(tab.card("Tournament")).not_to_contain_text("Round 2 starts")


async def test_nobody_is_asked_to_come_back_during_the_last_round(host, browse):
    club = await Club(host).open(4, rounds=1)
    pairing, _ = games(await club.start())
    came, no_show = club.seated(pairing)
    await came.set_code(pairing["match"], WHITE_CODE)
    await club.organise("correct_result", match=pairing["match"], award="white")
    tab = await browse(f"{site(host)}t/{club.id}", no_show.token)
    await expect(tab.card("You")).to_contain_text("The last matches are being played.")
    await expect(tab.button("Come back")).to_have_count(0)
