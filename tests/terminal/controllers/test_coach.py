"""The coach, in the full screen and in line mode. The server draws the code, so no test may depend on which it is."""

import asyncio
import re

from logik_protocol import Settings
from logik_protocol.messages import replies, requests
from logik_terminal.controllers import coach
from tests.support.host import until
from tests.support.programs import Program
from tests.support.terminal import terminal


def guesses(match):
    return [row.guess for row in match.state.board(0).rows]


def refuse_reviews(message):
    """The proxy turns the coach's answer into that of a busy server."""
    if "contradicts" in message:
        return [{"type": "error", "id": message["id"], "code": "server_full", "message": "Busy."}]
    return [message]


def hold(proxy, kind):
    """Keeps requests of this kind back until one of another kind comes. Gives the list of those that wait."""
    held = []

    def keep_back(message):
        held.append(message)
        return [] if message["type"] == kind else [held.pop(0) for _ in list(held)]

    proxy.up = keep_back
    return held


async def test_the_full_screen_counts_warns_and_suggests(host, proxy):
    client = await host.client("Ada", proxy.url)
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.shows("Play anyone")
        await screen.press("s up right")
        await screen.shows("Coach +on")
        await screen.press("enter")
        await screen.click("solo")
        await screen.shows("LOGIK  coached, Logik · Solo(?s:.*)32,768 left(?s:.*)type /suggest")
        match = screen.match
        await screen.press("11111 enter")
        await screen.shows("Turn 2 of")
        await screen.shows(f"Your guesses · {(await match.codes_left(1, 1))[0]:,} left")

        held = hold(proxy, "review")
        await screen.press("11111 enter enter 222")
        await until(lambda: held)
        await client.request(requests.Unfinished(), replies.MatchPage)
        await screen.shows("Coach: 11111 repeats row 1. F8 plays it anyway")
        proxy.up = lambda message: [message]
        await screen.press("22 enter enter")
        await screen.shows(r"2>( Re ){5} held.*\n.*3 ( Ye ){5} waiting(?s:.*)repeats row 1")
        assert len(guesses(match)) == 1
        await screen.click("( Ye ){5} waiting")
        await screen.press("f8")
        await screen.shows("Turn 3 of")
        assert guesses(match) == [(0,) * 5] * 2

        # A row that lacks red contradicts a hint with a black, and one that has red contradicts a hint with none.
        await screen.press("22222 enter" if match.state.board(0).rows[0].black else "12222 enter")
        await screen.shows("contradicts the hints of rows 1, 2")
        proxy.down = refuse_reviews
        await screen.press("escape 33334 enter")
        await screen.shows("The coach cannot check 33334 just now")
        assert len(guesses(match)) == 2
        screen.type("/suggest\r")
        suggested = (await screen.shows(r"The coach suggests (\d{5})\. Enter plays it"))[1]
        await screen.press("enter")
        await until(lambda: len(guesses(match)) == 3)
        assert guesses(match)[2] == tuple(int(key) - 1 for key in suggested)
        screen.type("/quit\r")
        await screen.shows("Solo .*coached, Logik · Solo")


async def test_the_coach_does_not_object_to_its_own_suggestion(host, proxy):
    """Its best guess is often a probe that cannot be the code. Here it is made to suggest the first row again."""
    client = await host.client("Ada", proxy.url)
    match = await client.create(Settings(mode="solo", variant="codebreaker-easy"), coach=True)
    await match.play(match.due, [0] * 3)
    proxy.down = lambda message: [message | {"guess": [0] * 3} if "guess" in message else message]
    async with terminal(lambda navigator: navigator.show_match(client, match)) as screen:
        await screen.shows("Turn 2")
        screen.type("/suggest\r")
        await screen.shows("The coach suggests 111")
        await screen.press("enter")
        await screen.shows("Turn 3")


async def test_line_mode_remembers_a_suggestion_while_another_row_is_tried(proxy, logik):
    proxy.down = lambda message: [message | {"guess": [0] * 5} if "guess" in message else message]
    program = await logik("solo", "--coach", "--server", proxy.url)
    program.type("11111\nsuggest\nhello\n11111\nquit\n")
    assert await program.exit_code() == 0
    assert " 2.  11111" in program.out and "repeats row" not in program.out


async def test_a_suggestion_for_a_turn_that_has_passed_is_dropped(host, proxy):
    client = await host.client("Ada", proxy.url)
    match = await client.create(Settings(mode="solo"), coach=True)
    answers = []

    def keep_back(message):
        if "guess" in message:
            answers.append(message)
            return []
        return [message, *answers] if message["type"] == "prompt" else [message]

    proxy.down = keep_back
    suggesting = asyncio.create_task(coach.Coach().suggest(match, lambda _line: None))
    await until(lambda: answers)
    await match.play(match.due, [0] * 5)
    assert await suggesting is None


async def test_the_screen_says_that_the_coach_is_thinking_until_it_suggests(host, proxy):
    client = await host.client("Ada", proxy.url)
    match = await client.create(Settings(mode="solo", variant="codebreaker-easy"), coach=True)
    async with terminal(lambda navigator: navigator.show_match(client, match)) as screen:
        await screen.shows("60 left")
        held = hold(proxy, "suggest")
        screen.type("/suggest\r")
        await screen.shows("The coach is thinking")
        await until(lambda: held)
        await client.request(requests.Unfinished(), replies.MatchPage)
        await screen.shows(r"The coach suggests \d{3}")


async def test_a_row_typed_at_a_terminal_does_not_wait_for_a_suggestion(proxy, logik):
    flags = "--coach", "--plain", "--variant", "codebreaker-easy", "--server", proxy.url
    program = await logik("solo", *flags, terminal=True)
    await program.says("60 codes are left for row 1")
    held = hold(proxy, "suggest")
    program.type("suggest\n\n")
    await program.says("The coach is thinking")
    await until(lambda: held)
    program.type("111\n")
    await program.says(r" 1\.  111(?s:.*)left for row 2")
    assert "suggests" not in program.out


async def test_at_a_terminal_only_an_answer_to_the_warning_plays_the_row(host, cleanup):
    program = await Program.start_at_terminal("play", "--bot", "easy", "--coach", "--plain", "--server", host.url)
    cleanup.push_async_callback(program.kill)
    await program.says("coached, Logik · Duel(?s:.*)Set your code")
    program.type("suggest\n")
    await program.says("only when one is due")
    program.type("random\n")
    await program.says("Coach: 32,768 codes are left for row 1")
    program.type("11111\n")
    await program.says(r"are left for row 2")
    program.type("11111\n\n11111\n23456\nyes\n")
    await program.says(r"typed early are dropped\.\s+Coach: 11111 repeats row 1. Type 'yes'")
    program.type("board\n")
    await program.says("Turn 2 of 10. Your guess")
    program.type("yes\n")
    await program.says(r" 2\.  11111(?s:.*)are left for row 3")
    program.type("yes\nsuggest\n")
    suggested = (await program.says(r"no guess to confirm(?s:.*)suggests (\d{5})"))[1]
    program.type("yes\n")
    await program.says(rf" 3\.  {suggested}")


async def test_a_script_is_warned_and_stays_in_step_with_no_server(logik):
    program = await logik("solo", "--coach", "--rows", 3, "--variant", "codebreaker-easy")
    program.type("1--\n1--\nsuggest\n222\n")
    assert await program.exit_code() == 0
    assert "Coach: 1-- repeats row 1.\n" in program.out and re.search(r"suggests [\d-]{3}\.", program.out)
    assert re.search(r"1\.  1-- .*\n +2\.  1-- .*\n +3\.  222 ", program.out)
    history = await logik("history", "--server", "local")
    assert await history.exit_code() == 0 and "coached, Code Breaker, Easy · Solo" in history.out


async def test_there_is_no_coach_against_a_person_or_unless_asked_for(host, logik):
    refused = await logik("play", "--coach", "--server", host.url)
    assert await refused.exit_code() == 2 and "Add --bot" in refused.err
    client = await host.client("Ada")
    match = await client.create(Settings(mode="solo"))
    async with terminal(lambda navigator: navigator.show_match(client, match)) as screen:
        for turn in 1, 2:
            await screen.shows(f"Turn {turn} of")
            await screen.press("11111 enter")
        await screen.shows("Turn 3 of")
        assert not re.search("(?i)coach| left", screen.text)
