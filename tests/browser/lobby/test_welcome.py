"""A newcomer's first minutes: the front page, a link from a friend, and Learn."""

import re
from itertools import permutations

from playwright.async_api import expect

from logik_protocol.hints import score
from logik_protocol.titles import TAGLINE
from tests.browser.tab import PHONE, SMALL_PHONE, site
from tests.support.club import Club
from tests.support.peer import board


async def test_a_visitor_is_told_what_the_game_is_and_offered_the_lesson_first(host, browse):
    tab = await browse(site(host), **SMALL_PHONE)
    await expect(tab.card("Play")).to_contain_text(TAGLINE)
    await expect(tab.page.locator(".choice b")).to_have_text(
        ["Learn", "Today's code", "Play a bot", "Play anyone", "Play a friend"]
    )
    await expect(tab.page.get_by_role("img", name="A board")).to_be_in_viewport(ratio=1)


async def test_a_returning_player_sees_all_that_there_is_to_do_without_scrolling(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    await ada.create(bot="1", settings={"clock": None})
    await bo.ok("queue")
    await host.duel()
    tab = await browse(site(host), ada.token, **SMALL_PHONE)
    await expect(tab.page.locator(".choice b")).to_have_text(
        ["Today's code", "Play a bot", "Play anyone", "Play a friend"]
    )
    for shown in tab.button("Accept"), tab.card("Your matches").locator(".badge"):
        await expect(shown).to_be_in_viewport(ratio=1)
    await expect(tab.card("Live matches")).to_have_count(0)


async def test_one_click_starts_a_game_and_a_link_says_what_it_is(host, browse):
    ada = await host.player()
    tab = await browse(site(host), ada.token, **PHONE)
    await tab.page.get_by_role("button", name="Play a bot").dblclick()
    await expect(tab.page.locator(".details")).to_contain_text(re.compile("Level 1 bot.*Duel, 10 rows, no clock"))
    await tab.page.go_back()
    await expect(tab.card("Your matches").get_by_role("listitem")).to_have_count(1)
    await tab.page.get_by_role("button", name="Play a friend").click()

    friend = await browse(await tab.page.get_by_label("Send this link").input_value(), **PHONE)
    await expect(friend.card("About the game")).to_contain_text(TAGLINE)
    await friend.click("How to play")
    await expect(friend.dialog).to_contain_text("A code is 5 pegs of 8 colours.")
    await expect(friend.dialog.get_by_role("listitem").last).to_contain_text("Every colour is right")
    await expect(friend.dialog.get_by_text("Remove a peg")).to_be_hidden()
    await expect(friend.dialog.get_by_role("link", name="Learn")).to_be_visible()
    await friend.click("Close")
    await friend.enter("Your name", "Bo")
    await friend.says("set your secret code")
    await expect(friend.card("About the game")).to_be_hidden()


async def play_well(tab, peer, after_each):
    """Guesses what agrees with every hint, until the match is over."""
    match = tab.page.url.rpartition("/")[2]
    while not (state := await peer.state(match))["result"]:
        rows = board(state, state["seat"])["rows"]
        guess = next(
            code
            for code in permutations(range(5), 3)
            if all(score(code, row["guess"]) == (row["black"], row["white"]) for row in rows)
        )
        await tab.play(len(rows) + 1, [str(peg + 1) for peg in guess])
        await expect(tab.right.locator(".played")).to_have_count(len(rows) + 1)
        await after_each()


async def test_learn_from_start_to_end(host, browse):
    tab = await browse(site(host), **PHONE)
    guide = tab.card("Learn")
    await tab.page.get_by_role("link", name="Learn").click()
    await tab.enter("Your name", "Ada")
    await expect(guide).to_contain_text("A secret code is hidden")
    lesson = tab.page.url
    ada = await host.player(token=await tab.page.evaluate("JSON.parse(localStorage['/player'])"))
    await tab.play(1, "112")
    await expect(guide).to_contain_text("The hint does not say which pegs earned it.")
    [row] = board(await ada.state(lesson.rpartition("/")[2]), 0)["rows"]
    said = f"Your row 1: {row['black']} black, {row['white']} white."
    await expect(guide).to_contain_text(re.compile(f"{said}.*(that this row lacks|None of these colours)"))
    await tab.page.reload()
    await expect(guide).to_contain_text(said)
    await tab.page.go_back()
    await tab.page.get_by_role("link", name="Learn").click()
    await expect(tab.page).to_have_url(lesson)

    async def all_is_in_view():
        await expect(guide).to_be_in_viewport(ratio=1)
        await expect(tab.right.locator(".played").last).to_be_in_viewport()

    await play_well(tab, ada, all_is_in_view)
    await expect(guide).to_contain_text("You cracked it")
    await tab.button("On to the duel").dblclick()
    await expect(guide).to_contain_text("Now for a duel.")
    await tab.play(0, "531")
    await expect(guide).to_contain_text("The bot has set one for you too.")
    await expect(tab.button("Guess")).to_be_in_viewport(ratio=1)
    await play_well(tab, ada, all_is_in_view)
    await expect(guide).to_contain_text("That is all there is to it.")
    await tab.click("Play the full game")
    await expect(tab.page.locator(".details")).to_contain_text(re.compile("Level 1 bot.*Logik · Duel"))
    await expect(guide).to_have_count(0)


async def resign(tab, step):
    await expect(tab.card("Learn")).to_contain_text(step)
    await tab.click("Resign")
    await tab.dialog.get_by_role("button", name="Resign").click()


async def give_up_the_lesson(tab):
    await tab.visit("Learn")
    await tab.enter("Your name", "Bo")
    await resign(tab, "Learn, 1 of 2")
    await tab.click("On to the duel")
    await resign(tab, "Learn, 2 of 2")


async def test_a_lesson_leads_back_to_its_invitation_as_the_same_player(host, browse):
    ada = await host.player()
    match = await ada.create()
    tab = await browse(f"{site(host)}m/{match}")
    await give_up_the_lesson(tab)
    await tab.visit("Back to the invitation")
    await tab.click("Take the seat")
    await tab.says("set your secret code")
    [saved] = await tab.page.evaluate("JSON.parse(localStorage['/players'])")
    assert {player["tag"] for player in (await ada.state(match))["players"]} == {ada.tag, saved["tag"]}


async def test_a_lesson_leads_back_to_its_tournament(host, browse):
    club = await Club(host).open(2)
    tab = await browse(f"{site(host)}t/{club.id}")
    await give_up_the_lesson(tab)
    await tab.visit("Back to the tournament")
    await tab.click("Join")
    await expect(tab.card("Players")).to_contain_text("Bo")
