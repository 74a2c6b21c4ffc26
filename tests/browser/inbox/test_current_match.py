"""Being taken to the match that needs the player now, and being told of any other."""

import pytest
from playwright.async_api import expect

from tests.browser.account.people import is_player
from tests.browser.inbox.presence import hide, reveal
from tests.browser.net.test_clock import asleep, on_device
from tests.browser.tab import queue_has, site
from tests.support.club import Club, games
from tests.support.host import turn

DAYS = {"clock": 86400}


def banner(tab):
    return tab.page.locator(".banner")


async def is_at(tab, host, path):
    await expect(tab.page).to_have_url(site(host) + path)


async def stays_at(tab, host, path, player):
    """A challenge that shows in the title has come in an inbox that the tab has since acted on."""
    title = await tab.page.title()
    await (await host.player("Zed")).create(opponent=player.tag)
    await expect(tab.page).not_to_have_title(title)
    await is_at(tab, host, path)


async def walked_away(host, browse):
    match, white, _black = await host.duel()
    tab = await on_device(browse, f"{site(host)}m/{match}", white.token)
    await expect(tab.button("Guess")).to_be_visible()
    await tab.visit("Leaderboard")
    await expect(tab.button("Inbox: 1 thing waits")).to_be_visible()
    return tab, match, white


async def test_a_start_takes_the_last_used_tab_there_and_leaves_the_other_a_banner(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    match = await ada.create(opponent=bo.tag, settings={"clock": 60})
    other = await browse(f"{site(host)}#history", ada.token)
    await other.page.wait_for_load_state("networkidle")
    await is_player(other, "Ada")
    tab = await browse(site(host), beside=other)
    await tab.click("Rules")

    await bo.ok("join", match=match)
    await is_at(tab, host, f"m/{match}")
    await expect(tab.dialog).to_have_count(0)
    await expect(banner(other)).to_contain_text("Your match against Bo has started.")
    await is_at(other, host, "#history")
    await bo.ok("resign", match=match)
    await expect(banner(other)).to_be_empty()


async def test_a_start_during_an_outage_is_not_missed(host, gateway, browse):
    ada, bo = await host.player(), await host.player("Bo")
    match = await ada.create()
    tab = await browse(f"{gateway.url}#player={ada.token}")
    await expect(tab.card("Your matches")).to_be_visible()
    gateway.cut()
    await bo.ok("join", match=match)
    gateway.mend()
    await expect(tab.page).to_have_url(f"{gateway.url}m/{match}")


@pytest.mark.parametrize("place", ["lobby", "another board", "a dead link"])
async def test_a_tab_that_loads_during_a_round_is_taken_to_it_each_time(host, browse, place):
    club = await Club(host).open(4)
    own, other = games(await club.start())
    path = {"lobby": "", "another board": f"m/{other['match']}", "a dead link": "m/nothing"}[place]
    tab = await browse("about:blank", club.seated(own)[0].token)
    for _ in range(2):
        await tab.page.goto(site(host) + path)
        await is_at(tab, host, f"m/{own['match']}")


@pytest.mark.parametrize("seat", [0, 1])
async def test_a_woken_tab_is_taken_to_a_round_of_turns_whoever_is_to_move(host, browse, seat):
    club = await Club(host).open(2, settings={"mode": "alternating"})
    tab = await on_device(browse, site(host), club.players[f"P{seat}"].token)
    await expect(tab.play_anyone).to_be_visible()
    async with asleep(tab, host, 10):
        [game] = games(await club.start())
    await is_at(tab, host, f"m/{game['match']}")


async def test_a_player_can_walk_away_from_their_match(host, browse):
    tab, _match, ada = await walked_away(host, browse)
    await stays_at(tab, host, "#leaderboard", ada)
    await expect(banner(tab)).to_be_empty()


async def test_a_player_can_walk_away_from_an_invitation_that_began_before_their_eyes(host, browse):
    ada = await host.player()
    match = await ada.create()
    tab = await browse(f"{site(host)}m/{match}", ada.token)
    await expect(tab.card("Invitation")).to_be_visible()
    await (await host.player("Bo")).ok("join", match=match)
    await tab.says("set your secret code")
    await stays_at(tab, host, f"m/{match}", ada)
    await tab.visit("Leaderboard")
    await expect(tab.button("Inbox: 2 things wait")).to_be_visible()
    await stays_at(tab, host, "#leaderboard", ada)


async def test_a_tab_that_walked_away_goes_back_when_it_wakes(host, browse):
    tab, match, _ada = await walked_away(host, browse)
    async with asleep(tab, host, 10):
        pass
    await is_at(tab, host, f"m/{match}")


async def test_a_tab_that_walked_away_goes_back_when_it_is_looked_at_again(host, browse):
    tab, match, _ada = await walked_away(host, browse)
    await hide(tab)
    await reveal(tab)
    await is_at(tab, host, f"m/{match}")


async def test_a_new_tab_stays_while_another_shows_the_match(host, browse):
    match, white, _black = await host.duel()
    first = await browse(f"{site(host)}m/{match}", white.token)
    await expect(first.button("Guess")).to_be_visible()
    tab = await browse(f"{site(host)}#leaderboard", beside=first)
    await expect(banner(tab)).to_contain_text("Your match against Bo has started.")
    await stays_at(tab, host, "#leaderboard", white)


async def test_a_tab_that_sleeps_at_the_match_keeps_no_other_from_it(host, browse):
    match, white, _black = await host.duel()
    first = await on_device(browse, f"{site(host)}m/{match}", white.token)
    await expect(first.button("Guess")).to_be_visible()
    await expect(first.button("Inbox")).to_be_visible()
    async with asleep(first, host, 1):
        tab = await browse(site(host), beside=first)
        await is_at(tab, host, f"m/{match}")


async def test_a_round_waits_on_a_banner_until_the_short_match_on_screen_ends(host, browse):
    club = await Club(host).open(2)
    ada, bo = club.players["P0"], await host.player("Bo")
    match = await ada.create()
    await bo.ok("join", match=match)
    await ada.set_code(match, [0, 1, 2, 3, 4])
    tab = await browse(f"{site(host)}m/{match}", ada.token)
    await tab.says("Waiting for Bo")
    [game] = games(await club.start())
    await expect(banner(tab)).to_contain_text("Your match against P1 has started.")
    await tab.page.reload()
    await expect(banner(tab)).to_contain_text("Your match against P1 has started.")
    await stays_at(tab, host, f"m/{match}", ada)
    await bo.ok("resign", match=match)
    await is_at(tab, host, f"m/{game['match']}")


async def test_a_long_match_on_screen_gives_way_to_a_short_clock(host, browse):
    first, ada, bo = await host.duel(**DAYS)
    second = await ada.create(private=True)
    tab = await browse(f"{site(host)}m/{first}", ada.token)
    await expect(tab.button("Guess")).to_be_visible()
    await bo.ok("join", match=second)
    await is_at(tab, host, f"m/{second}")


async def test_a_long_match_that_starts_is_only_announced(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    match = await ada.create(opponent=bo.tag, settings=DAYS)
    tab = await browse(site(host), ada.token)
    await tab.page.wait_for_load_state("networkidle")
    await is_player(tab, "Ada")
    await bo.ok("join", match=match)
    await expect(banner(tab)).to_contain_text("Your match against Bo has started.")
    await is_at(tab, host, "")
    await tab.visit("Go there")
    await is_at(tab, host, f"m/{match}")
    await expect(banner(tab)).to_be_empty()


async def test_an_accepted_long_challenge_leaves_its_maker_in_the_queue(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    match = await ada.create(opponent=bo.tag, settings=DAYS)
    tab = await browse(site(host), ada.token)
    await tab.play_anyone.click()
    await queue_has(bo, 1)
    await bo.ok("join", match=match)
    await expect(banner(tab)).to_contain_text("Your match against Bo has started.")
    await bo.ok("queue")
    await is_at(tab, host, f"m/{(await bo.next('paired'))['match']}")


async def test_a_player_whom_a_round_takes_out_of_the_queue_is_told(host, browse):
    club = await Club(host).open(2)
    tab = await browse(site(host), club.players["P0"].token)
    await tab.play_anyone.click()
    await queue_has(club.organiser, 1)
    await club.start()
    await tab.says("set your secret code")
    await expect(tab.page.locator(".toast")).to_have_text("You are no longer in the queue.")


async def test_the_tv_stays_where_it_is(host, browse):
    match, white, black = await host.duel()
    tab = await browse(f"{site(host)}tv", white.token)
    await expect(tab.page.locator(".tile")).to_be_visible()
    await turn(match, white, black, 1)
    await expect(tab.page.locator(".tile .played").first).to_be_visible()
    await is_at(tab, host, "tv")
