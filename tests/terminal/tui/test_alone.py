"""What the full screen offers with nobody else there: the ladder, today's code, a row again, and progress."""

from functools import partial

import pytest

from logik_protocol.notation import write_keys
from logik_terminal.controllers import finders
from tests.support.host import MISS
from tests.support.terminal import F5, terminal
from tests.terminal.alone import finish_daily, wasted_second_row

pytestmark = pytest.mark.slow


def playing(client, finder=None):
    return terminal(lambda navigator: navigator.play(client, finder, []))


def at(client, match):
    return playing(client, partial(finders.watch, id=match))


async def resign(screen):
    screen.type("/resign\r")
    await screen.click("Yes")


async def test_a_newcomer_gets_an_introduction_and_the_lesson_first(host):
    async with playing(await host.client("Ada")) as screen:
        assert await screen.shows("crack your opponent's(?s:.*)\nPlay *\n> Learn")


async def test_a_returning_player_is_led_with_todays_code_the_next_bot_and_whoever_waits(host):
    match, ada, bo = await host.duel()
    await ada.ok("resign", match=match)
    await bo.create()
    await bo.ok("queue")
    async with playing(await host.client(token=ada.token)) as screen:
        await screen.shows("Accept Bo")
        labels = [line[2:].split("  ")[0] for line in screen.lines[4:-2] if line[:2] in ("> ", "  ") and line.strip()]
        assert labels[:5] == ["Today's code", "Play a bot", "Play anyone", "Invite a friend", "More ways to play"]
        assert labels[5:] == [f"Accept Bo#{bo.tag}"]


async def test_a_bot_games_result_gives_the_rating_and_leads_to_one_next_game(host):
    client = await host.client("Ada")
    async with playing(client, partial(finders.create, settings=None, bot="8")) as screen:
        await screen.shows("Set your code")
        screen.type("12345\r")
        await screen.shows("Turn 1 of")
        screen.type("88888\r")
        await screen.shows("Turn 2 of")
        await resign(screen)
        await screen.shows(r"Ladder rating: 1000 → \d+\.(?s:.*)\nF5 Next: Level 1 bot")
        screen.type(F5 + F5)
        await screen.shows("Guesses by Level 1 bot(?s:.*)Set your code")
        assert len((await (await host.player(token=client.token)).ok("unfinished"))["matches"]) == 1


async def test_todays_code_shows_the_players_bar_among_the_others(host):
    code = await finish_daily(await host.client("Bo"))
    for name in "Cy", "Di":
        await finish_daily(await host.client(name), MISS, code)
    async with playing(await host.client("Ada"), finders.daily) as screen:
        await screen.shows("Code of 2027-01-15(?s:.*)Turn 1 of")
        screen.type(f"{write_keys(code)}\r")
        assert await screen.shows(
            r"How the others did, by rows:.*\n.* 1 \| < you.*\n.* 2 \| #### 2.*\n.* 11\+ \| ## 1.*\n"
            r".*Streak: 1 day.*\n.*Par, by the best bot: \d rows?.*\n.*Next code in 16h"
        )


async def test_ten_bars_leave_the_rest_of_the_days_report_in_view(host):
    code = await finish_daily(await host.client("Bo"))
    for misses in range(9):
        await finish_daily(await host.client(f"Cy{misses}"), *[MISS] * misses, code)
    async with playing(await host.client("Ada"), finders.daily) as screen:
        await screen.shows("Turn 1 of")
        screen.type(f"{write_keys(code)}\r")
        assert await screen.shows(r"How the others did(?s:.*) 9 \| (?s:.*) 11\+ \| (?s:.*)Next code in")


async def test_a_setting_is_stepped_by_arrows_or_chosen_from_its_list(host):
    async with playing(await host.client("Ada")) as screen:
        await screen.shows("Play anyone")
        await screen.press("s down right")
        await screen.shows("Mode +Taking turns(?s:.*)Rounds +2")
        await screen.click("Clock")
        await screen.click("30s a move")
        await screen.shows("Clock +30s a move")
        await screen.press("up space down enter")
        await screen.shows("Rows +1 ")
        await screen.press("enter")
        assert await screen.shows(r"New match .*2 rounds.*1 row(?s:.*)30s a move +3\+2")


async def test_a_game_that_ends_after_midnight_says_that_a_new_code_is_out(host):
    async with playing(await host.client("Ada"), finders.daily) as screen:
        await screen.shows("Turn 1 of")
        host.clock.jump(86400)
        await resign(screen)
        assert await screen.shows("A new code is out")


async def test_play_a_bot_goes_on_with_the_game_that_was_left(host):
    client = await host.client("Ada")
    left = await client.create(bot="4")
    left.leave()
    async with playing(client) as screen:
        await screen.click("Play a bot")
        await screen.shows("Guesses by Level 4 bot")
        assert screen.match.id == left.id


async def test_todays_result_is_copied_with_a_key(host):
    client = await host.client("Ada")
    await finish_daily(client, await finish_daily(await host.client("Bo")))
    async with playing(client, finders.daily) as screen:
        await screen.shows("\nF5 Copy result  /analysis")
        screen.type(F5)
        await screen.shows("Copied")
        assert screen.app.clipboard == f"Logik 2027-01-15 1/10\n⚫⚫⚫⚫⚫\n{client.address}/#daily"


async def test_giving_up_todays_code_warns_that_there_is_one_try(host):
    async with playing(await host.client("Ada"), finders.daily) as screen:
        await screen.shows("Turn 1 of")
        screen.type("/resign\r")
        assert await screen.shows("Give up today's code\\? You have only one try")


async def test_a_game_of_todays_code_that_was_left_is_offered_once(host):
    async with playing(await host.client("Ada"), finders.daily) as screen:
        await screen.click("/quit")
        await screen.shows("> Today's code +Go on with your game")
        assert "Your matches" not in screen.text


async def test_an_open_lobby_offers_the_new_code_after_midnight(host):
    client = await host.client("Ada")
    await finish_daily(client, await finish_daily(await host.client("Bo")))
    async with playing(client) as screen:
        await screen.shows("Today's code +Cracked in 1 row. Streak: 1 day.*\n> Play a bot")
        host.clock.jump(86400)
        assert await screen.shows("Today's code +One try, the same code for everyone. Streak: 1 day")


async def test_the_replay_opens_at_the_storys_row_which_a_click_tries_again(host):
    match, ada, _bo = await wasted_second_row(host)
    async with at(await host.client(token=ada.token), match) as screen:
        await screen.click("(/analysis)  ")
        await screen.click(
            r"turn 2 \((?s:.*)Row 2: Ada made a guess that could tell nothing(?s:.*)(Try that row again)"
        )
        assert await screen.shows("coached(?s:.*)Turn 2 of 10(?s:.*)colours and slots shuffled")


async def test_the_opponents_mistake_is_not_offered(host):
    match, _ada, bo = await wasted_second_row(host)
    async with at(await host.client(token=bo.token), match) as screen:
        await screen.click("(/analysis)  ")
        await screen.shows(r"turn 2 \((?s:.*)\nBo: ")
        assert "Try that row again" not in screen.text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("/retry", "coached(?s:.*)Turn 2 of 10"),
        (" /Retry  1 ", "coached(?s:.*)Turn 1 of 10"),
        ("/retry 9", "You win(?s:.*)You played no row 9"),
        ("/retry two", "There is no such row"),
    ],
)
async def test_a_word_at_the_result_tries_a_row_again(host, typed, shown):
    match, ada, _bo = await wasted_second_row(host)
    async with at(await host.client(token=ada.token), match) as screen:
        await screen.shows("You win")
        screen.type(f"{typed}\r")
        assert await screen.shows(shown)


async def test_the_result_of_a_game_alone_names_the_row_to_try_again(host):
    client = await host.client("Ada")
    code = await finish_daily(await host.client("Bo"))
    await finish_daily(client, MISS, MISS, code)
    async with playing(client, finders.daily) as screen:
        assert await screen.shows("/retry tries row 2 again")


async def test_ones_own_profile_comes_to_show_the_skill(host):
    _match, ada, _bo = await wasted_second_row(host)
    async with playing(await host.client(token=ada.token)) as screen:
        await screen.click("Today's code(?s:.*)p (profile)")
        assert await screen.shows(r"Progress: Logik +Games +Mean rows +Skill.*\n.*Latest games +1 +3\.0 +\d+%")
