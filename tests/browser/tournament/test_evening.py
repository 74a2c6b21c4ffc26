"""A tournament as its players see it."""

import re

from playwright.async_api import expect

from tests.browser.tab import PHONE, site
from tests.support.club import Club, games, names
from tests.support.host import MISS, WHITE_CODE, turn

WHITE_KEYS = "".join(str(peg + 1) for peg in WHITE_CODE)
AT_A_MATCH = re.compile("/m/")


async def match_of(club, name):
    return next(pairing for pairing in games(await club.look()) if name in names(pairing))


async def test_a_newcomer_joins_on_a_phone_and_is_led_through_every_round(host, gateway, browse):
    club = await Club(host).open(2, format="round_robin", pause=30)
    tab = await browse(f"{gateway.url}t/{club.id}", **PHONE)
    you, strip = tab.card("You"), tab.card("Tournament")
    await expect(tab.page.get_by_role("img", name=f"QR code of {tab.page.url}")).to_be_visible()
    await tab.page.get_by_label("Your name").fill("<b>Zed")
    await club.enter()
    await expect(tab.card("Players").get_by_role("listitem")).to_have_count(3)
    await tab.press("Enter")
    await expect(you).to_contain_text("You have joined.")
    await expect(tab.card("Players")).to_contain_text("<b>Zed")
    assert await tab.fits()

    await club.start()
    await expect(strip).to_have_text("Club night, round 1")
    await tab.page.reload()
    pairing = await match_of(club, "<b>Zed")
    [opponent] = [club.players[name] for name in names(pairing) if name in club.players]
    await opponent.set_code(pairing["match"], WHITE_CODE)
    await tab.play(0, WHITE_KEYS)
    await tab.play(1, WHITE_KEYS)
    await opponent.guess(pairing["match"], 1, MISS)
    await expect(strip).to_contain_text("You get the point.")
    await expect(tab.button("Rematch")).to_have_count(0)
    assert await tab.fits()
    await tab.visit("Standings")
    await expect(you).to_contain_text("Place 1, with 1 point")
    await club.play_round()
    await expect(tab.page.get_by_role("timer")).to_contain_text("Round 2 of 3 starts in 0:")
    assert await tab.fits()

    # The round begins while the phone is away, and the server is restarted too.
    gateway.cut()
    await host.restart()
    await club.come_back()
    await club.organise("start_tournament", round=2)
    await club.after(1)
    gateway.mend()
    await expect(strip).to_have_text("Club night, round 2")
    await tab.page.go_back()
    await expect(you).to_contain_text("is being played.")
    await tab.visit("Go to your match")
    await tab.click("Resign")
    await expect(tab.dialog).to_contain_text("You forfeit this round")
    await tab.dialog.get_by_role("button", name="Resign").click()
    await expect(strip).to_contain_text("You forfeit this round, and get no point.")
    await tab.visit("Standings")
    await expect(tab.card("Pairings")).to_contain_text("by forfeit")

    await tab.click("Leave the tournament")
    await expect(you).to_contain_text("You have left, so you are not paired.")
    await club.play_round()
    await club.organise("start_tournament", round=3)
    await expect(tab.card("Pairings")).to_contain_text("bye")
    await club.play_round()
    await expect(tab.page.get_by_role("list", name="Podium")).to_contain_text("P0")
    links = tab.card("Cross table").locator("a[href*='/logik/m/']")
    await expect(links).to_have_count(2 * 5)
    await tab.card("Cross table").scroll_into_view_if_needed()
    await expect(links.last).to_be_in_viewport()
    assert await tab.fits()
    await tab.card("Cross table").locator(f"a[href$='{pairing['match']}']").first.click()
    await expect(strip).to_contain_text("Club night, round 1")
    await expect(tab.button("Rematch")).to_have_count(0)
    assert gateway.strays == []


async def test_a_no_show_comes_back_and_only_the_tab_in_use_goes_to_the_match(host, browse):
    club = await Club(host).open(3, rounds=3, pause=30, settings={"clock": 20})
    late = await host.player("Zed the Late")
    await club.start()
    await club.play_round()
    tab = await browse(f"{site(host)}t/{club.id}", late.token, **PHONE)
    await expect(tab.card("You")).to_contain_text("you can join the next round with half a point")
    await tab.button("Join").dblclick()
    await expect(tab.card("You")).to_contain_text("with ½ point")
    line = tab.card("Standings").get_by_role("row", name="Zed")
    await expect(line).to_contain_text("late, +½")
    assert await line.locator("bdi").evaluate("name => name.scrollWidth <= name.clientWidth")
    second = await browse(tab.page.url, beside=tab)
    await expect(second.card("You")).to_contain_text("You are in, and each round will take you to your match.")

    await club.organise("start_tournament", round=2)
    await expect(second.page).to_have_url(AT_A_MATCH)
    await expect(second.card("Tournament")).to_have_text("Club night, round 2")
    await expect(tab.card("You").get_by_role("link", name="Go to your match")).to_be_visible()
    await second.page.close()
    for pairing in games(await club.look()):
        if "Zed the Late" in names(pairing):
            [opponent] = set(names(pairing)) - {"Zed the Late"}
            await club.players[opponent].set_code(pairing["match"], WHITE_CODE)
        else:
            await club.play(pairing, None)
    await host.clock.advance(22)
    await expect(tab.card("You")).to_contain_text("You missed your match")
    await expect(line).to_contain_text("late, +½ · absent")
    await tab.click("Come back")
    await expect(tab.card("You")).to_contain_text("You are in, and each round will take you to your match.")
    await club.organise("start_tournament", round=3)
    await expect(tab.card("Tournament")).to_have_text("Club night, round 3")


async def test_a_player_is_told_that_the_organiser_has_decided_their_running_match(host, browse):
    club = await Club(host).open(4, format="round_robin", pause=30)
    pairing, other = games(await club.start())
    match, (white, black) = pairing["match"], club.seated(pairing)
    await club.play(other, 0)
    for player in white, black:
        await player.set_code(match, WHITE_CODE)
    await turn(match, white, black, 1, (MISS, MISS))
    tab = await browse(f"{site(host)}m/{match}", white.token, **PHONE)
    strip = tab.card("Tournament")
    await expect(strip).to_have_text("Club night, round 1")

    await club.organise("correct_result", match=match, award="white")
    await expect(strip).to_contain_text("The organiser set the result. You get the point. This match no longer counts")
    await expect(strip).to_contain_text("Round 2 of 3 starts in 0:")
    await expect(tab.button("Guess")).to_be_in_viewport(ratio=1)
    await club.organise("start_tournament", round=2)
    await expect(strip.get_by_role("link", name="Go to your match")).to_be_in_viewport(ratio=1)
    await strip.get_by_role("link", name="Go to your match").click()
    await expect(strip).to_have_text("Club night, round 2")


async def test_a_full_tournament_is_shown_a_page_at_a_time(host, browse):
    club = await Club(host).open(256)
    tab = await browse(f"{site(host)}t/{club.id}", **PHONE)
    await expect(tab.card("You")).to_contain_text("This tournament is full")
    await club.start()
    await expect(tab.card("Pairings").get_by_role("listitem")).to_have_count(20)
    last = games(await club.look())[-1]
    await club.play(last, 1)
    for _ in range(6):
        await tab.card("Pairings").get_by_role("button", name="Next", exact=True).click()
    await expect(tab.card("Pairings").get_by_role("listitem").last).to_contain_text("0–1")
    await club.organise("end_tournament")
    await expect(tab.page.get_by_role("list", name="Podium")).to_contain_text(names(last)[1])
    for title in "Standings", "Cross table":
        card, seen, page = tab.card(title), set(), 1
        onward = card.get_by_role("button", name="Next", exact=True)
        while True:
            await expect(card.locator(".pager")).to_contain_text(f"Page {page}")
            seen.update(await card.locator("tbody th bdi").all_text_contents())
            if await onward.is_disabled():
                break
            await onward.click()
            page += 1
        assert seen == set(club.players)
    assert await tab.fits()

    await tab.page.goto(f"{site(host)}t/nothing")
    await expect(tab.card("This page cannot be shown")).to_contain_text("tournament")


async def test_the_countdown_above_the_standings_is_a_line_and_not_the_projectors_banner(host, browse):
    club = await Club(host).open(3, format="round_robin", pause=30)
    await club.start()
    await club.play_round()
    tab = await browse(f"{site(host)}t/{club.id}")
    countdown = tab.page.get_by_role("timer")
    await expect(countdown).to_contain_text("Round 2 of 3 starts in")
    title = tab.page.get_by_role("heading", name="Club night")
    assert (await countdown.bounding_box())["height"] < (await title.bounding_box())["height"]
