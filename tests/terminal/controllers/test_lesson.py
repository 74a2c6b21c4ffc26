import re

from tests.support.host import MISS
from tests.support.terminal import terminal


async def test_line_mode_teaches_with_no_server_and_leaves_no_match_behind(logik):
    player = await logik("learn", "--server", "local")
    player.type("hint\n111\n")
    await player.says("(?s)A secret code is hidden.*There is no hint yet.*Row 1: (None of these|1 peg is the right)")
    while (await player.says("Your guess\\.|Every peg is"))[0] == "Your guess.":
        player.type("suggest\nyes\n")
    assert await player.says("(?s)You cracked it.*Now for a duel")
    player.type("quit\n")
    assert await player.exit_code() == 0 and "To return" not in player.out
    assert await (await logik("matches", "--mine", "--server", "local")).says("no unfinished matches")


async def test_the_full_screen_teaches_from_the_lobby_and_leads_to_a_real_game(host):
    client = await host.client("Ada")
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:

        async def follow_the_coach():
            turn = 1
            while "go on" not in (await screen.shows(f"Your guess. +Turn {turn} |Press Enter to go on"))[0]:
                screen.type("/suggest\r")
                await screen.shows("The coach suggests")
                await screen.press("enter")
                await screen.shows(f"Row {turn}: ")
                turn += 1
            await screen.shows("enter go on")

        await screen.click("Learn")
        await screen.shows("step 1 of 2(?s:.*)A secret code is hidden")
        await follow_the_coach()
        await screen.click("You cracked it(?s:.*)enter (go on)")
        await screen.shows("step 2 of 2(?s:.*)Now for a duel")
        await screen.press("123 enter")
        await screen.shows("Guesses by Level 1 bot")
        await follow_the_coach()
        await screen.click("That is all there is to it(?s:.*)enter (go on)")
        await screen.shows("> Play a bot +Level 1 bot")
        await screen.press("enter")
        assert await screen.shows("Logik · Duel(?s:.*)Set your code")


async def test_any_hint_is_read_in_words_by_a_word_or_a_click(host):
    match, white, black = await host.duel()
    await white.guess(match, 1, MISS)
    await black.guess(match, 1, [0, 7, 5, 5, 5])
    guest = await host.client("Cy")
    watched = await guest.watch(match)
    async with terminal(lambda navigator: navigator.show_match(guest, watched)) as screen:
        await screen.shows("/hint explains the last hint")
        screen.type("/hint\r")
        await screen.shows("Ada, row 1: ")
        await screen.shows(r"Bo, row 1: 1 peg is the right colour in the right slot \(black\). 1 peg is a\s+right")
        await screen.click("Re  Bk  Gr  Gr  Gr +(●○)")
        assert not re.search("Ada, row 1", screen.text) and "Bo, row 1" in screen.text
